"""Reads the summary of a finished match."""

import json

from tablee_protocol.messages.summary import MatchSummary, Participant
from tablee_protocol.record import Result
from tablee_server.db.database import Database
from tablee_server.rooms.model.room import Setup
from tablee_server.rooms.model.seating import BOT_PREFIX
from tablee_server.rooms.model.summary import counts, outcomes
from tablee_server.runtime.player_ids import is_program

_SEATS = (
    "SELECT id, number, game, options, result, rating, player, name, side, stood_in, rating_change"
    " FROM matches JOIN match_seats ON match_id = id WHERE result IS NOT NULL AND {} ORDER BY seat"
)


async def summary_by_id(database: Database, match_id: str) -> MatchSummary | None:
    return await _read(database, {}, "id = $1", match_id)


async def last_summary(database: Database, code: str, setup: Setup) -> MatchSummary | None:
    """None during a match, before the first, and once the last has expired."""
    if setup.status == "playing" or not setup.next_match:
        return None
    portraits = {former.player: former.portrait for former in setup.former}
    portraits |= {seat.player: seat.portrait for seat in setup.seats}
    return await _read(database, portraits, "room = $1 AND number = $2", code, setup.next_match - 1)


async def _read(
    database: Database, portraits: dict[str, int], where: str, *arguments: object
) -> MatchSummary | None:
    if not (rows := await database.read(_SEATS.format(where), *arguments)):
        return None
    match_id, number, game, options, text, rating = rows[0][:6]
    players, names, sides, stood_in, changes = zip(*(row[6:] for row in rows), strict=True)
    result = Result.model_validate_json(text)
    counted = outcomes(result, bool(rating), sides, stood_in)
    return MatchSummary(
        match_id=match_id,
        match=number,
        game=game,
        options=json.loads(options),
        result=result,
        rated=counts(result, bool(rating), stood_in),
        seats=tuple(
            Participant(
                player=player,
                name=names[seat],
                bot=player.startswith(BOT_PREFIX),
                program=is_program(player),
                portrait=portraits.get(player, seat),
                stand_in=bool(stood_in[seat]),
                outcome=counted[seat],
                rating_change=None if changes[seat] is None else round(changes[seat]),
                side=sides[seat] or None,
            )
            for seat, player in enumerate(players)
        ),
    )
