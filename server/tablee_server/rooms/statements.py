"""The rows that a room is stored as, and the statements that write them."""

from collections.abc import Iterator, Sequence

from pydantic_core import to_json

from tablee_server.db.database import Statement
from tablee_server.rooms.model.decision import MoveMade
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import Room, Seat
from tablee_server.rooms.stored_setup import write_setup

INVITED = 2
"""In `room_players.seated`. Others chose such a room, so it does not count against its player."""


def opening(room: Room, date: int) -> list[Statement]:
    row = Statement(
        "INSERT INTO rooms (code, revision, seq, touched, turn, status, never_pauses, match_id,"
        " setup, extra) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)",
        (room.code, room.revision, room.seq, date, room.turn, *_columns(room)),
    )
    return [row, *_players(room, date), *_new_match(room), *_result(room, date)]


def changing(before: Room, after: Room, move: MoveMade | None, date: int) -> list[Statement]:
    fence = (
        "UPDATE rooms SET revision = $3, seq = $4, touched = $5, turn = $6"
        " WHERE code = $1 AND revision = $2"
    )
    fenced = after.code, before.revision, after.revision, after.seq, date, after.turn
    statements = [Statement(fence, fenced, required=True)]
    if move:
        player, action = before.setup.seats[move.seat].player, to_json(move.action).decode()
        row = after.code, before.seq, move.seat, player, move.by, action
        statements.append(Statement("INSERT INTO moves VALUES ($1, $2, $3, $4, $5, $6)", row))
    if after.setup is not before.setup:
        statements += _setup_changed(before, after, date)
    return statements


def closing(code: str) -> tuple[Statement, ...]:
    return (
        Statement(
            "UPDATE rooms SET revision = revision + 1, status = 'closed', never_pauses = 0,"
            " match_id = NULL, setup = NULL, extra = NULL WHERE code = $1 AND setup IS NOT NULL",
            (code,),
            required=True,
        ),
        Statement("DELETE FROM room_players WHERE room = $1", (code,)),
    )


def _columns(room: Room) -> tuple[str, int, str | None, str, str]:
    never_pauses = int(policy_of(room).never_pauses)
    match_id = room.match.id if room.match else None
    return room.setup.status, never_pauses, match_id, *write_setup(room.setup)


def _setup_changed(before: Room, after: Room, date: int) -> Iterator[Statement]:
    yield Statement(
        "UPDATE rooms SET status = $2, never_pauses = $3, match_id = $4, setup = $5, extra = $6"
        " WHERE code = $1",
        (after.code, *_columns(after)),
    )
    players = list(_players(after, date))
    if players != list(_players(before, date)) or after.setup.status != before.setup.status:
        yield Statement("DELETE FROM room_players WHERE room = $1", (after.code,))
        yield from players
    if after.match is None:
        return
    started = after.setup.next_match != before.setup.next_match
    if started:
        yield from _new_match(after)
    elif before.playing:
        yield from _reseated(after.match.id, before.setup.seats, after.setup.seats)
    if started or before.playing:
        yield from _result(after, date)


def _players(room: Room, date: int) -> Iterator[Statement]:
    seats = [seat for seat in room.setup.occupied if seat.gone != "barred"]
    holders = [seat.player for seat in seats if seat.self_seated]
    holders += sorted(room.setup.displaced_players)
    # Its seats can't be given up, so a finished schedule would stay among their rooms.
    listed = int(not room.setup.schedule_finished)
    seated = {room.setup.host: 0} | dict.fromkeys(holders, listed)
    seated |= {seat.player: INVITED for seat in seats if seat.invited}
    for player, flag in seated.items():
        if player is not None:
            yield Statement(
                "INSERT INTO room_players VALUES ($1, $2, $3, $4)", (room.code, player, flag, date)
            )


def _new_match(room: Room) -> Iterator[Statement]:
    if (match := room.match) is None:
        return
    game, options = room.game, to_json(room.setup.options).decode()
    yield Statement(
        "INSERT INTO matches (id, room, number, game, rules, options, seed, first_seq, rating)"
        " VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        (
            *(match.id, room.code, match.number, game.id, game.rules),
            *(options, match.seed.hex(), match.first_seq, int(match.rated)),
        ),
    )
    sides = game.sides(match.state)
    for index, seat in enumerate(room.setup.seats):
        side = sides[index] if sides else None
        yield Statement(
            "INSERT INTO match_seats VALUES ($1, $2, $3, $4, $5, $6, NULL, NULL)",
            (match.id, index, seat.player, seat.name, side, int(seat.stand_in)),
        )


def _result(room: Room, date: int) -> Iterator[Statement]:
    if (match := room.match) and match.result:
        yield Statement(
            "UPDATE matches SET last_seq = $2, result = $3, ended = $4, rating = $5 WHERE id = $1",
            (match.id, room.seq, match.result.model_dump_json(), date, int(match.rated)),
        )
        yield Statement(
            "UPDATE match_seats SET finished = $2 WHERE match_id = $1", (match.id, date)
        )


def _reseated(match_id: str, before: Sequence[Seat], after: Sequence[Seat]) -> Iterator[Statement]:
    for index, (old, seat) in enumerate(zip(before, after, strict=True)):
        if (old.player, old.name, old.stand_in) != (seat.player, seat.name, seat.stand_in):
            yield Statement(
                "UPDATE match_seats SET player = $3, name = $4, stood_in = $5"
                " WHERE match_id = $1 AND seat = $2",
                (match_id, index, seat.player, seat.name, int(seat.stand_in)),
            )
