"""Work that goes on in the background."""

import asyncio
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

import structlog

from tablee_server.runtime import metrics
from tablee_server.runtime.budget import UNLIMITED, Budget

log = structlog.get_logger(__name__)


class Tasks:
    """Keeps tasks from being collected, logs their faults, and ends them all at shutdown."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        metrics.TASKS.set_function(self._running.__len__)

    def spawn(
        self, work: Coroutine[Any, Any, None], budget: Budget = UNLIMITED, in_turns: bool = False
    ) -> None:
        """It is charged to this budget, and never to that of whoever spawns it."""
        if budget is not UNLIMITED:
            work = _metered(work, budget, in_turns)
        task = asyncio.create_task(work, context=Context())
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


def resolve(future: asyncio.Future[Any], result: object, error: Exception | None) -> None:
    """With the error if there is one, and otherwise the result; unless it has been cancelled."""
    if future.cancelled():
        return
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)


async def _metered(work: Coroutine[Any, Any, None], budget: Budget, in_turns: bool) -> None:
    await budget.metered(work, in_turns)
