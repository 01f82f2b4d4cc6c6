"""Runs hard bots and reviews in other processes, so that the event loop never waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import structlog

from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable

log = structlog.get_logger(__name__)

T = TypeVar("T")

QUEUED_PER_WORKER = 8
TIMEOUT_SECONDS = 20
REST_SECONDS = 5


class WorkerPool:
    """Started on first use, and again a little after it breaks."""

    def __init__(self, workers: int | None, clock: Clock) -> None:
        self._workers = workers or min(4, max(1, (os.cpu_count() or 1) - 1))
        self._clock = clock
        self._executor: ProcessPoolExecutor | None = None
        self._lifeline: tuple[Connection, ...] = ()
        self._jobs = 0
        self._rests_until = clock.now()

    @property
    def busy(self) -> bool:
        return self._jobs >= self._workers * QUEUED_PER_WORKER

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        """Raises `Unavailable` if the pool is broken, or what the work raises."""
        if self._clock.now() < self._rests_until:
            raise Unavailable("the bots' pool is resting")
        executor = self._executor
        self._jobs += 1
        try:
            executor = executor or self._start()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.wrap_future(executor.submit(work, *arguments))
        except (BrokenExecutor, OSError) as error:
            if executor is self._executor:
                log.warning("the bots' pool broke", cause=repr(error))
                self.stop()
                self._rests_until = self._clock.now() + REST_SECONDS
            raise Unavailable("the bots' pool is broken") from None
        finally:
            self._jobs -= 1

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False)
        for end in self._lifeline:
            end.close()
        self._executor, self._lifeline = None, ()

    def _start(self) -> ProcessPoolExecutor:
        context = multiprocessing.get_context("spawn")
        self._lifeline = context.Pipe(duplex=False)
        self._executor = ProcessPoolExecutor(self._workers, context, _begin, self._lifeline[:1])
        return self._executor


def _begin(lifeline: Connection) -> None:
    """A worker yields to the server, and ends when it stops or is killed, even in mid-thought."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)

    def end_with_the_server() -> None:
        try:
            lifeline.recv()
        finally:
            os._exit(0)

    threading.Thread(target=end_with_the_server, daemon=True).start()
