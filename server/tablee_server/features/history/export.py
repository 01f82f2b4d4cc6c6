"""Goes through a database's finished matches, the oldest first, in constant memory."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.record import Record
from tablee_server.db.database import Row
from tablee_server.db.read_only import ReadOnly
from tablee_server.features.history.finished import MATCH_ROWS, FinishedMatch
from tablee_server.rooms.held_back import require_released
from tablee_server.rooms.moves import MissingMoves, as_recorded, stored_moves

PAGE = 200
FIRST_FORMAT_WITH_HOLDS = 5


class Exported(NamedTuple):
    match_id: str
    at: int
    record: Record | None
    """None if it is held back."""


async def finished_matches(
    database: ReadOnly, game: str | None, since: int, before: int, date: int
) -> AsyncIterator[Exported]:
    """Those that ended from `since` until just `before`. One that expires meanwhile is left out."""
    ended, match_id = since, ""
    while database.format and (
        page := await database.read(
            "SELECT id, ended, game FROM matches WHERE ended >= $1 AND ended < $2"
            f" AND (ended > $1 OR id > $3) ORDER BY ended, id LIMIT {PAGE}",
            *(ended, before, match_id),
        )
    ):
        for match_id, ended, its_game in page:
            if game in (None, its_game) and (rows := await _rows(database, match_id)):
                try:
                    record = await _record(database, FinishedMatch.from_rows(match_id, rows), date)
                except MissingMoves:
                    if await _rows(database, match_id):
                        raise MissingMoves(match_id) from None
                else:
                    yield Exported(match_id, ended, record)


async def _rows(database: ReadOnly, match_id: str) -> Sequence[Row]:
    return await database.read(MATCH_ROWS, match_id)


async def _record(database: ReadOnly, match: FinishedMatch, date: int) -> Record | None:
    try:
        if database.format >= FIRST_FORMAT_WITH_HOLDS:
            await require_released(database, match.room, date)
    except Refusal as refusal:
        if refusal.code == ErrorCode.HELD_BACK:
            return None
        raise
    moves = stored_moves(database, match.room, match.first_seq, match.moves)
    return match.record([as_recorded(move) async for move in moves])
