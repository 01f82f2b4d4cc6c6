"""Work that goes on in the background."""

import asyncio
from collections.abc import AsyncIterator, Coroutine, Iterable
from typing import Any, TypeVar

import structlog

from tablee_server.runtime import metrics

log = structlog.get_logger(__name__)

T = TypeVar("T")


class Tasks:
    """Keeps tasks from being collected, logs their faults, and ends them all at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        metrics.TASKS.set_function(self._running.__len__)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("background task failed", exc_info=error)


async def cooperatively(work: Iterable[T]) -> AsyncIterator[T]:
    """Go through a long computation, such as a replay, and let other rooms run in between."""
    for count, item in enumerate(work, 1):
        yield item
        if count % 32 == 0:
            await asyncio.sleep(0)
