"""The one way to change a tournament: read it, decide, write if it is unchanged, and tell all.

No node owns a tournament. Any may change it, and one that loses a race reads it and tries again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Literal
from weakref import WeakValueDictionary

from tablee_protocol.model import Model
from tablee_server.db.database import Statement
from tablee_server.features.tournaments.lifecycle import with_deadline
from tablee_server.features.tournaments.model import Tournament
from tablee_server.features.tournaments.store import TournamentStore, changing, untitling
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus

TRIES = 20

Attempt = Callable[[Tournament], Awaitable[Tournament]]
"""Given the tournament as it is stored, it stores a change and gives the result."""


class TournamentChanged(Model):
    """It is broadcast once the change is stored."""

    type: Literal["tournament_changed"] = "tournament_changed"
    code: str
    urgent: bool
    """A stage has started, is closing or has ended."""


class TournamentChanges:
    def __init__(self, store: TournamentStore, events: EventBus, clock: Clock) -> None:
        self._store = store
        self._events = events
        self._clock = clock
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def make(self, code: str, decide: Callable[[Tournament], Tournament]) -> Tournament:
        """For a change that needs nothing but the tournament. Raises `Refusal`."""
        return await self.attempt(code, lambda before: self.save(before, decide(before)))

    async def attempt(self, code: str, attempt: Attempt) -> Tournament:
        """Raises `Refusal`."""
        async with self._locks.setdefault(code, asyncio.Lock()):
            for _ in range(TRIES):
                try:
                    after = await attempt(before := await self._store.require(code))
                except Conflict:
                    continue
                except Unavailable:
                    # It may have been stored all the same.
                    self._events.broadcast(TournamentChanged(code=code, urgent=True))
                    raise
                if after != before:
                    urgent = _outline(after) != _outline(before)
                    self._events.broadcast(TournamentChanged(code=code, urgent=urgent))
                return after
        raise Conflict

    async def remove_title(self, code: str, *also: Statement) -> None:
        """For the operator. Raises `Refusal`."""
        await self._store.require(code)
        await self._store.write([untitling(code), *also])
        self._events.broadcast(TournamentChanged(code=code, urgent=True))

    async def save(
        self, before: Tournament, after: Tournament, also: Iterable[Statement] = ()
    ) -> Tournament:
        """Within an attempt."""
        after = with_deadline(after, date := self._clock.date())
        if after != before:
            await self._store.write([*changing(before, after, date), *also])
        return after


def _outline(tournament: Tournament) -> object:
    """What changes only a few times in a stage, whatever anyone asks."""
    return tournament.status, [stage.closing for stage in tournament.stages]
