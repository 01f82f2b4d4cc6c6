"""Counting rated matches, each once: the write that counts a match also marks it."""

import asyncio
import contextlib

from tablee_server.faults import Conflict, Unavailable
from tablee_server.rooms.room import House
from tablee_server.services import elo
from tablee_server.storage.ratings import RatingStore


class Ratings:
    def __init__(self, store: RatingStore, house: House) -> None:
        self._store = store
        self._house = house
        self._counting = asyncio.Lock()

    async def catch_up(self) -> None:
        """Count what has ended. What a fault leaves uncounted waits for the next call."""
        async with self._counting:
            with contextlib.suppress(Unavailable):
                while match := await self._store.next_to_count():
                    game = self._house.games.get(match.game)
                    seats, sides = elo.changes(match, game.advantages if game else {})
                    with contextlib.suppress(Conflict):
                        await self._store.count(match, seats, sides)
