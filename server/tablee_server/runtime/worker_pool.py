"""Runs hard bots and reviews in other processes, so that the event loop never waits for them."""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import structlog

from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.fair_queue import FairQueue, Priority

log = structlog.get_logger(__name__)

T = TypeVar("T")

QUEUED_PER_WORKER = 8
TIMEOUT_SECONDS = 20
REST_SECONDS = 5
HAND_OVER_SECONDS = 0.001
"""What a job is charged for going to its process and back."""


class WorkerPool:
    """Started on first use, and again a little after it breaks."""

    def __init__(self, workers: int | None, clock: Clock) -> None:
        self._workers = workers or min(4, max(1, (os.cpu_count() or 1) - 1))
        self._clock = clock
        self._executor: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._queue = FairQueue(self._workers, clock)
        self._rests_until = clock.now()

    async def run(self, priority: Priority, work: Callable[..., T], *arguments: Any) -> T:
        """In the turn of the current budget, which is charged for it.

        Raises what the work raises, or `Unavailable` if the pool is broken or the wait would be
        long. Work in the background waits for as long as it takes.
        """
        budget, longest = current_budget(), self._workers * QUEUED_PER_WORKER
        if priority is not Priority.BACKGROUND and self._queue.ahead(budget, priority) >= longest:
            raise Unavailable("the bots' pool is busy")
        async with self._queue.place(budget, priority):
            result, seconds = await self._submit(work, arguments)
            budget.charge_pool(seconds + HAND_OVER_SECONDS)
            return result

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False)
        for end in self._lifeline:
            end.close()
        self._executor, self._lifeline = None, ()
        self._rests_until = self._clock.now() + REST_SECONDS

    async def _submit(self, work: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[T, float]:
        if self._clock.now() < self._rests_until:
            raise Unavailable("the bots' pool is resting")
        executor = self._executor
        try:
            executor = executor or self._start()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.wrap_future(executor.submit(_timed, work, arguments))
        except (BrokenExecutor, OSError) as error:
            if executor is self._executor:
                log.warning("the bots' pool broke", cause=repr(error))
                self.stop()
            raise Unavailable("the bots' pool is broken") from None

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self._workers, context, _begin, self._lifeline[:1])
        return self._executor


def _timed(work: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[T, float]:
    began = time.process_time()
    return work(*arguments), time.process_time() - began


def _begin(lifeline: Connection) -> None:
    """A worker yields to the server, and ends when it stops or is killed, even in mid-thought."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority()

    def end_with_the_server() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()


def _lower_priority() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll
        from subprocess import BELOW_NORMAL_PRIORITY_CLASS

        this_process = c_void_p(-1)
        windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
