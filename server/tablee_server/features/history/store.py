"""Finished matches, and their reviews."""

import json
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from pydantic_core import to_json

from tablee_engine.shuffle import commitment
from tablee_protocol.messages.matches import Note, PastMatch
from tablee_protocol.messages.summary import MatchSummary
from tablee_protocol.record import FORMAT, Record, RecordedMove, Result
from tablee_server.db.database import Database, Row, Statement
from tablee_server.db.hooks import DataHooks, Expiry
from tablee_server.rooms.model.summary import outcomes
from tablee_server.rooms.summaries import summary_by_id
from tablee_server.runtime.tasks import cooperatively

HISTORY = 50


class MatchStore:
    def __init__(self, database: Database, hooks: DataHooks) -> None:
        self._database = database
        orphaned = (
            "SELECT match_id FROM reviews"
            " WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = match_id)"
        )
        hooks.expiries.append(Expiry("reviews", orphaned, _delete_review))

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

    async def record(self, match_id: str) -> Record | None:
        """None unless the match is over: this is the only way out for a seed."""
        rows = await self._database.read(
            "SELECT room, number, game, rules, options, seed, first_seq, last_seq, result"
            " FROM matches WHERE id = $1 AND result IS NOT NULL",
            match_id,
        )
        if not rows:
            return None
        room, number, game, rules, options, seed, first_seq, last_seq, result = rows[0]
        names = await self._database.read(
            "SELECT name FROM match_seats WHERE match_id = $1 ORDER BY seat", match_id
        )
        moves = await self._database.read(
            "SELECT seat, action, mover FROM moves"
            " WHERE room = $1 AND seq >= $2 AND seq < $3 ORDER BY seq",
            room,
            first_seq,
            last_seq,
        )
        recorded = (RecordedMove(seat=s, action=json.loads(a), by=by) for s, a, by in moves)
        return Record(
            format=FORMAT,
            game=game,
            rules=rules,
            options=json.loads(options),
            match=number,
            players=tuple(name for (name,) in names),
            commitment=commitment(bytes.fromhex(seed)),
            seed=seed,
            moves=tuple([move async for move in cooperatively(recorded)]),
            result=Result.model_validate_json(result),
        )

    async def summary(self, match_id: str) -> MatchSummary | None:
        return await summary_by_id(self._database, match_id)

    async def played_by(self, player: str) -> list[PastMatch]:
        rows = await self._database.read(
            "SELECT id, game, result, ended, rating, own, change, name, side, stood_in FROM ("
            " SELECT id, game, result, ended, rating, seat AS own, rating_change AS change"
            " FROM match_seats JOIN matches ON id = match_id"
            " WHERE player = $1 AND ended IS NOT NULL ORDER BY ended DESC LIMIT $2"
            ") AS latest JOIN match_seats ON match_id = id ORDER BY ended DESC, id, seat",
            player,
            HISTORY,
        )
        return [_past_match(list(seats)) for _, seats in groupby(rows, key=itemgetter(0))]

    async def review(self, match_id: str) -> list[dict[str, object]] | None:
        rows = await self._database.read("SELECT notes FROM reviews WHERE match_id = $1", match_id)
        return list(json.loads(rows[0][0])) if rows else None

    async def save_review(self, match_id: str, notes: Sequence[Note]) -> None:
        await self._database.write(
            Statement(
                "INSERT INTO reviews SELECT id, $2 FROM matches WHERE id = $1"
                " ON CONFLICT DO NOTHING",
                (match_id, to_json(notes).decode()),
            )
        )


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
