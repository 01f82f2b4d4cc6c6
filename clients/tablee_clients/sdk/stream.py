"""Waiting: for something to change, and for things that arrive."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Generic, Self, TypeVar

T = TypeVar("T")

BACKLOG = 1024


class Changes:
    """Those of something that pushes keep up to date, until an error ends it."""

    def __init__(self) -> None:
        self.error: Exception | None = None
        self._changed = asyncio.Event()

    def notify(self) -> None:
        self._changed.set()

    def end(self, error: Exception) -> None:
        self.error = error
        self.notify()

    async def until(self, condition: Callable[[], object]) -> None:
        """Raises the error if the condition does not hold by then."""
        while not condition():
            if self.error:
                raise self.error
            self._changed.clear()
            await self._changed.wait()


class Stream(Generic[T]):
    """For one reader. One that falls `BACKLOG` items behind loses the oldest."""

    def __init__(self) -> None:
        self._items: deque[T] = deque(maxlen=BACKLOG)
        self._arrived = asyncio.Event()
        self._end: Exception | None = None

    def put(self, item: T) -> None:
        self._items.append(item)
        self._arrived.set()

    def end(self, error: Exception | None = None) -> None:
        """The reader gets what is left, and then this error or the end of its loop."""
        self._end = self._end or error or StopAsyncIteration()
        self._arrived.set()

    @property
    def exhausted(self) -> bool:
        return self._end is not None and not self._items

    def __len__(self) -> int:
        return len(self._items)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> T:
        while not self._items:
            if self._end:
                raise self._end
            self._arrived.clear()
            await self._arrived.wait()
        return self._items.popleft()
