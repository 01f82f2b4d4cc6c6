"""Reads stored moves a page at a time and replays them, without holding up other tables."""

import json
from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from tablee_engine.game import AnyGame, Step
from tablee_protocol.record import Mover
from tablee_server.db.database import Database
from tablee_server.runtime.budget import current_budget

PAGE = 250


class MissingMoves(Exception):
    """Their match has just expired, or the database is damaged."""


class StoredMove(NamedTuple):
    seat: int
    action: Any
    by: Mover

    def applied(self, game: AnyGame, state: Any) -> Step[Any]:
        return game.apply(state, game.types.read_action(self.action))


async def stored_moves(
    database: Database, room: str, first_seq: int, count: int
) -> AsyncIterator[StoredMove]:
    """Between two moves, it may let others run and wait for its address's turn."""
    end = first_seq + count
    for start in range(first_seq, end, PAGE):
        stop = min(start + PAGE, end)
        rows = await database.read(
            "SELECT seat, action, mover FROM moves"
            " WHERE room = $1 AND seq >= $2 AND seq < $3 ORDER BY seq",
            room,
            start,
            stop,
        )
        if len(rows) != stop - start:
            raise MissingMoves
        for steps, (seat, action, mover) in enumerate(rows, 1):
            yield StoredMove(seat, json.loads(action), mover)
            if (budget := current_budget()).slice_is_over(steps):
                await budget.turn()
