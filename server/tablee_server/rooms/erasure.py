"""Erases a deleted player's name from their matches: the latest at once, and the others gently."""

import asyncio

from tablee_server.db.database import Database, Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.rooms.model.room import ERASED_NAME
from tablee_server.runtime.clock import Clock, gently

AT_ONCE = 200
READ = 5000
BATCH = 40

_LATEST = "SELECT match_id, seat FROM match_seats WHERE player = $1 ORDER BY finished DESC"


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
                await name_all_seats(self._database, self._clock, player, ERASED_NAME)
                done = "DELETE FROM erasures WHERE player = $1"
                await self._database.write(Statement(done, (player,)))


async def name_all_seats(
    database: Database, clock: Clock, player: str, name: str, condition: str = "true"
) -> None:
    """In all their matches, gently, while the condition on `$1` and `$2` (those two) holds."""
    named = f"player = $1 AND name <> $2 AND {condition}"
    find = f"SELECT match_id, seat FROM match_seats WHERE {named} LIMIT {READ}"
    change = f"UPDATE match_seats SET name = $2 WHERE match_id = $3 AND seat = $4 AND {named}"
    while seats := await database.scan(find, player, name):
        for start in range(0, len(seats), BATCH):
            batch = seats[start : start + BATCH]
            async with gently(clock):
                await database.write(*(Statement(change, (player, name, *seat)) for seat in batch))


def naming_latest_seats(player: str, name: str) -> Statement:
    sql = f"UPDATE match_seats SET name = $2 WHERE (match_id, seat) IN ({_LATEST} LIMIT {AT_ONCE})"
    return Statement(sql, (player, name))


def _erasing(player: str) -> tuple[Statement, ...]:
    return (
        naming_latest_seats(player, ERASED_NAME),
        Statement(
            f"INSERT INTO erasures SELECT $1 FROM ({_LATEST} LIMIT 1 OFFSET {AT_ONCE}) AS more"
            " WHERE true ON CONFLICT DO NOTHING",
            (player,),
        ),
    )
