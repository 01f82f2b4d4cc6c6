"""Erases a deleted player's name from their matches: the latest at once, and the others gently."""

import asyncio

from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.rooms.model.room import ERASED_NAME
from tablee_server.runtime.clock import Clock, gently

AT_ONCE = 200
READ = 5000
BATCH = 40


class NameEraser:
    """Each method may raise `Unavailable`."""

    def __init__(self, database: Database, hooks: DataHooks, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._working = asyncio.Lock()
        hooks.on_forget.append(_erasing)
        hooks.repairs.append(self.finish)

    async def begin(self, player: str) -> None:
        """As the write that deletes them does."""
        await self._database.write(*_erasing(player))

    async def finish(self) -> None:
        """For all who had more matches than one write erases."""
        async with self._working:
            for (player,) in await self._database.scan("SELECT player FROM erasures"):
                await self._erase_all(player)
                done = "DELETE FROM erasures WHERE player = $1"
                await self._database.write(Statement(done, (player,)))

    async def _erase_all(self, player: str) -> None:
        named = (
            f"SELECT match_id, seat FROM match_seats WHERE player = $1 AND name <> $2 LIMIT {READ}"
        )
        erase = "UPDATE match_seats SET name = $3 WHERE match_id = $1 AND seat = $2"
        while seats := await self._database.scan(named, player, ERASED_NAME):
            for start in range(0, len(seats), BATCH):
                batch = seats[start : start + BATCH]
                async with gently(self._clock):
                    await self._database.write(
                        *(Statement(erase, (*seat, ERASED_NAME)) for seat in batch)
                    )


def _erasing(player: str) -> tuple[Statement, ...]:
    latest = "SELECT match_id, seat FROM match_seats WHERE player = $1 ORDER BY finished DESC"
    return (
        Statement(
            "UPDATE match_seats SET name = $2"
            f" WHERE (match_id, seat) IN ({latest} LIMIT {AT_ONCE})",
            (player, ERASED_NAME),
        ),
        Statement(
            f"INSERT INTO erasures SELECT $1 FROM ({latest} LIMIT 1 OFFSET {AT_ONCE}) AS more"
            " WHERE true ON CONFLICT DO NOTHING",
            (player,),
        ),
    )
