"""Reads stored moves a page at a time and replays them, without holding up other tables."""

import json
from collections.abc import AsyncIterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from tablee_engine.game import AnyGame, Step
from tablee_protocol.record import Mover, RecordedMove
from tablee_server.db.database import Readable, Row
from tablee_server.runtime.budget import current_budget

PAGE = 250


class MissingMoves(Exception):
    """Their match has just expired, or the database is damaged."""


class StoredMove(NamedTuple):
    seat: int
    text: str
    """Its action, in JSON."""
    by: Mover

    def action(self, game: AnyGame) -> Any:
        return _action(game, self.text)

    def applied(self, game: AnyGame, state: Any) -> Step[Any]:
        return game.apply(state, _action(game, self.text))


# A game has few distinct actions, so most moves need be neither parsed nor validated.
@lru_cache(maxsize=2048)
def _action(game: AnyGame, text: str) -> Any:
    return game.types.read_action(json.loads(text))


@lru_cache(maxsize=2048)
def as_recorded(move: StoredMove) -> RecordedMove:
    return RecordedMove(seat=move.seat, action=json.loads(move.text), by=move.by)


async def stored_moves(
    database: Readable, room: str, first_seq: int, count: int
) -> AsyncIterator[StoredMove]:
    """Between two moves, it may let others run and wait for its address's turn."""
    async for page in _pages(database, room, first_seq, count):
        for steps, row in enumerate(page, 1):
            yield StoredMove(*row)
            if (budget := current_budget()).slice_is_over(steps):
                await budget.turn()


async def replay(
    database: Readable, room: str, first_seq: int, count: int, game: AnyGame, state: Any
) -> tuple[Any, Mover | None]:
    """The position after these moves, and who chose the last. It may wait, as `stored_moves`."""
    by, budget = None, current_budget()
    async for page in _pages(database, room, first_seq, count):
        actions, by = [_action(game, text) for _, text, _ in page], page[-1][2]
        state, skipped = game.fast_forward(state, actions)
        for steps, action in enumerate(actions[skipped:], 1):
            state = game.apply(state, action).state
            if budget.slice_is_over(steps):
                await budget.turn()
    return state, by


async def _pages(
    database: Readable, room: str, first_seq: int, count: int
) -> AsyncIterator[Sequence[Row]]:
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
        yield rows
