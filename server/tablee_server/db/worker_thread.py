"""A thread that makes blocking calls in their order, and hands their results back in groups."""

import asyncio
import contextlib
import threading
from collections import deque
from collections.abc import Callable
from contextvars import Context
from queue import SimpleQueue
from typing import Any, TypeVar

from tablee_server.runtime.tasks import resolve

T = TypeVar("T")

_Call = tuple[asyncio.Future[Any], Callable[..., Any], tuple[Any, ...]]


class WorkerThread:
    """An executor takes several locks and wakes the loop for each call, which costs more than a
    short query does. Here, all that has finished by the time that the loop looks shares a waking.
    """

    def __init__(self, name: str) -> None:
        self._calls: SimpleQueue[_Call | None] = SimpleQueue()
        self._finished: deque[tuple[asyncio.Future[Any], Any, Exception | None]] = deque()
        self._woken = self._stopped = False
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def run(self, work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        """A call that is cancelled before its turn is not made."""
        if self._stopped:
            raise RuntimeError(f"{self._thread.name} has stopped")
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._calls.put((future, work, arguments))
        return future

    def stop(self) -> None:
        """Wait for the calls that have been asked for."""
        self._stopped = True
        self._calls.put(None)
        self._thread.join()

    def _work(self) -> None:
        while call := self._calls.get():
            self._call(*call)
            del call

    def _call(
        self, future: asyncio.Future[Any], work: Callable[..., Any], arguments: tuple[Any, ...]
    ) -> None:
        if future.cancelled():
            return
        try:
            self._finished.append((future, work(*arguments), None))
        except Exception as error:
            self._finished.append((future, None, error))
        if not self._woken:
            self._woken = True
            # The loop may have closed, and then nobody is waiting.
            with contextlib.suppress(RuntimeError):
                future.get_loop().call_soon_threadsafe(self._deliver, context=Context())

    def _deliver(self) -> None:
        # First, so that what finishes from now on is either taken below or wakes the loop again.
        self._woken = False
        while self._finished:
            resolve(*self._finished.popleft())
