"""Finished matches, and their reviews."""

import sys
from collections.abc import AsyncIterator, Sequence
from itertools import groupby
from operator import itemgetter

import msgspec
from pydantic_core import to_json

from tablee_protocol.messages.matches import Note, PastMatch
from tablee_protocol.messages.summary import MatchSummary
from tablee_protocol.record import Record, Result
from tablee_server.db.database import Database, Row, Statement
from tablee_server.db.hooks import DataHooks, Expiry
from tablee_server.features.history.finished import MATCH_ROWS, FinishedMatch, no_such_match
from tablee_server.rooms.held_back import require_released
from tablee_server.rooms.model.summary import outcomes
from tablee_server.rooms.moves import MissingMoves, StoredMove, as_recorded, stored_moves
from tablee_server.rooms.summaries import summary_by_id
from tablee_server.runtime.clock import Clock

HISTORY = 50
UNDATED = 500
"""A seat has no `finished` while its match is in play, or if an older node saw it end."""

_NEVER = 9_000_000_000_000_000
_OWN_SEATS = "SELECT match_id, seat, rating_change FROM match_seats WHERE player = $1 AND finished"


class MatchStore:
    def __init__(self, database: Database, hooks: DataHooks, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        orphaned = (
            "SELECT match_id FROM reviews"
            " WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = match_id)"
        )
        hooks.expiries.append(Expiry("reviews", "reviews", "match_id", orphaned, _delete_review))

    async def find(self, room: str, number: int | None) -> str | None:
        """The id of this finished match of a room, or of its last."""
        first, last = (0, 2**31) if number is None else (number, number)
        rows = await self._database.read(
            "SELECT id FROM matches WHERE room = $1 AND number BETWEEN $2 AND $3"
            " AND result IS NOT NULL ORDER BY number DESC LIMIT 1",
            room,
            first,
            last,
        )
        return str(rows[0][0]) if rows else None

    async def require(self, match_id: str) -> FinishedMatch:
        """Raises `Refusal` unless the match is over and released: a seed has no other way out."""
        if not (rows := await self._database.read(MATCH_ROWS, match_id)):
            raise no_such_match()
        match = FinishedMatch.from_rows(match_id, rows)
        await require_released(self._database, match.room, self._clock.date())
        return match

    async def moves(
        self, match: FinishedMatch, start: int = 0, end: int = sys.maxsize
    ) -> AsyncIterator[StoredMove]:
        """Raises `Refusal` if the match expires meanwhile."""
        first, count = match.first_seq + start, min(end, match.moves) - start
        try:
            async for move in stored_moves(self._database, match.room, first, count):
                yield move
        except MissingMoves:
            raise no_such_match() from None

    async def record_of(self, match: FinishedMatch) -> Record:
        return match.record([as_recorded(move) async for move in self.moves(match)])

    async def summary(self, match_id: str) -> MatchSummary | None:
        return await summary_by_id(self._database, match_id)

    async def played_by(self, player: str, before: str | None = None) -> list[PastMatch]:
        """A page, the latest first, and one match more if there is another page."""
        ended, _, match_id = (before or f"{_NEVER}-").partition("-")
        rows = await self._database.read(
            "SELECT id, game, result, ended, rating, own, change, name, side, stood_in FROM ("
            " SELECT id, game, result, ended, rating, seat AS own, rating_change AS change"
            f" FROM (SELECT * FROM ({_OWN_SEATS} <= $3"
            " AND CASE WHEN finished = $3 THEN match_id < $4 ELSE true END"
            " ORDER BY finished DESC, match_id DESC LIMIT $2) AS a"
            f" UNION ALL SELECT * FROM ({_OWN_SEATS} IS NULL LIMIT {UNDATED}) AS b) AS own_seats"
            " JOIN matches ON id = match_id WHERE (ended, id) < ($3, $4)"
            " ORDER BY ended DESC, id DESC LIMIT $2"
            ") AS latest JOIN match_seats ON match_id = id ORDER BY ended DESC, id DESC, seat",
            *(player, HISTORY + 1, int(ended), match_id),
        )
        return [_past_match(list(seats)) for _, seats in groupby(rows, key=itemgetter(0))]

    async def review(
        self, match_id: str, start: int, end: int
    ) -> tuple[tuple[Note, ...], int] | None:
        """These notes of a stored review, and how many it has. The others are only skimmed."""
        rows = await self._database.read("SELECT notes FROM reviews WHERE match_id = $1", match_id)
        if not rows:
            return None
        notes = msgspec.json.decode(rows[0][0], type=list[msgspec.Raw])
        return tuple(Note.model_validate_json(bytes(n)) for n in notes[start:end]), len(notes)

    async def save_review(self, match_id: str, notes: Sequence[Note]) -> None:
        await self._database.write(
            Statement(
                "INSERT INTO reviews SELECT id, $2 FROM matches WHERE id = $1"
                " ON CONFLICT DO NOTHING",
                (match_id, to_json(notes).decode()),
            )
        )


def cursor_after(match: PastMatch) -> str:
    return f"{match.at}-{match.match_id}"


def _delete_review(match_id: str) -> tuple[Statement, ...]:
    return (Statement("DELETE FROM reviews WHERE match_id = $1", (match_id,)),)


def _past_match(seats: Sequence[Row]) -> PastMatch:
    match_id, game, text, ended, rating, seat, change = seats[0][:7]
    names, sides, stood_in = zip(*(row[7:] for row in seats), strict=True)
    result = Result.model_validate_json(text)
    return PastMatch(
        match_id=match_id,
        game=game,
        players=names,
        seat=seat,
        result=result,
        outcome=outcomes(result, bool(rating), sides, stood_in)[seat],
        stand_in=bool(stood_in[seat]),
        at=ended,
        rating_change=None if change is None else round(change),
    )
