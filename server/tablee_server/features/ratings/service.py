"""Counting rated matches, each once: the write that counts a match also marks it."""

import asyncio
import contextlib

from tablee_server.features.ratings import elo
from tablee_server.features.ratings.store import RatingStore
from tablee_server.rooms.model.room import RoomConfig
from tablee_server.runtime.errors import Conflict, Unavailable


class RatingService:
    def __init__(self, store: RatingStore, config: RoomConfig) -> None:
        self._store = store
        self._config = config
        self._counting = asyncio.Lock()

    async def catch_up(self) -> None:
        """Count what has ended. What a fault leaves uncounted waits for the next call."""
        async with self._counting:
            with contextlib.suppress(Unavailable):
                while match := await self._store.next_to_count():
                    game = self._config.games.get(match.game)
                    seats, sides = elo.changes(match, game.advantages if game else {})
                    with contextlib.suppress(Conflict):
                        await self._store.count(match, seats, sides)
