"""Shares a few places between addresses: each in turn, and none whose budget is spent."""

import asyncio
import bisect
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import IntEnum
from typing import NamedTuple

from tablee_server.runtime.budget import Budget
from tablee_server.runtime.clock import Clock, Timer


class Priority(IntEnum):
    URGENT = 0
    """Before the rest of its own address's work."""
    NORMAL = 1
    BACKGROUND = 2
    """After every address's other work."""


class _Waiter(NamedTuple):
    priority: Priority
    admitted: asyncio.Event


class FairQueue:
    def __init__(self, places: int, clock: Clock) -> None:
        self._places, self._clock = places, clock
        self._taken = 0
        self._lines: dict[Budget, list[_Waiter]] = {}
        """In the order of their turns."""
        self._timer: Timer | None = None

    def ahead(self, budget: Budget, priority: Priority) -> int:
        """About how many would go before a newcomer that is not in the background."""
        own = sum(waiter.priority <= priority for waiter in self._lines.get(budget, ()))
        others = sum(
            sum(waiter.priority < Priority.BACKGROUND for waiter in line[: own + 1])
            for other, line in self._lines.items()
            if other is not budget and not other.pool_wait()
        )
        return self._taken + own + others

    @asynccontextmanager
    async def place(self, budget: Budget, priority: Priority) -> AsyncIterator[None]:
        waiter, line = _Waiter(priority, asyncio.Event()), self._lines.setdefault(budget, [])
        bisect.insort(line, waiter, key=lambda one: one.priority)
        self._admit()
        try:
            await waiter.admitted.wait()
            yield
        finally:
            if waiter.admitted.is_set():
                self._taken -= 1
            else:
                line.remove(waiter)
                if not line:
                    del self._lines[budget]
            self._admit()

    def _admit(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while self._lines and self._taken < self._places:
            waits = {budget: budget.pool_wait() for budget in self._lines}
            if not (ready := [budget for budget, wait in waits.items() if not wait]):
                self._timer = self._clock.call_later(min(waits.values()), self._admit)
                return
            budget = min(ready, key=lambda one: self._lines[one][0].priority is Priority.BACKGROUND)
            line = self._lines.pop(budget)
            line.pop(0).admitted.set()
            self._taken += 1
            if line:
                self._lines[budget] = line
