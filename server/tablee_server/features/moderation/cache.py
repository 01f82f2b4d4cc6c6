"""Keeps what each node has in memory of the operator's decisions in step with the database.

Chat and the start of a match are checked against that copy, so they wait for no query.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Literal

from tablee_protocol.model import Model
from tablee_server.db.database import Statement
from tablee_server.features.moderation.store import ModerationStore
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.events import EventBus

Loader = Callable[[], Awaitable[int | None]]
"""Gives the date, if any, at which something of what it has read ends."""

RETRY_SECONDS = 2
ALONE_SECONDS, CLUSTER_SECONDS = 3600, 30
"""Between two loads. In a cluster, word of a change may be lost with the node that made it."""


class ModerationChanged(Model):
    type: Literal["moderation_changed"] = "moderation_changed"


class ModerationCache:
    def __init__(
        self, store: ModerationStore, events: EventBus, clock: Clock, in_a_cluster: bool
    ) -> None:
        self.loaders: list[Loader] = []
        self._store, self._events, self._clock = store, events, clock
        self._period = CLUSTER_SECONDS if in_a_cluster else ALONE_SECONDS
        self._loading = asyncio.Lock()
        self._stale = asyncio.Event()
        self._timer: Timer | None = None
        events.subscribe(ModerationChanged, lambda event: self._stale.set())

    async def write(self, *statements: Statement) -> None:
        """It holds here on return, and on other nodes an instant later. Raises `Unavailable`."""
        try:
            await self._store.write(*statements)
        finally:
            # A write that failed may have been stored all the same.
            self._events.broadcast(ModerationChanged())
        await self.load()

    async def load(self) -> None:
        """It sets the time of the next load, which is soon if this one fails."""
        async with self._loading:
            self._stale.clear()
            try:
                ends = [await load() for load in self.loaders]
                waits = [(end - self._clock.date()) / 1000 for end in ends if end is not None]
            except Unavailable:
                waits = [RETRY_SECONDS]
            if self._timer:
                self._timer.cancel()
            wait = max(0, min([self._period, *waits]))
            self._timer = self._clock.call_later(wait + 0.001, self._stale.set)

    async def run(self) -> None:
        """After a first `load`."""
        while True:
            await self._stale.wait()
            # The write that woke this has begun its own load, if it was made here.
            if self._stale.is_set():
                await self.load()
