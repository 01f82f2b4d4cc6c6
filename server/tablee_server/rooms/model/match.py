"""A match, from its start to its end."""

from typing import Any

from msgspec.structs import replace

from tablee_engine.game import IllegalMove
from tablee_engine.records.replay import result_of
from tablee_engine.shuffle import Shuffler
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.play import Move, Skip, Start
from tablee_protocol.record import Mover, Result
from tablee_server.rooms.model import permissions, seats
from tablee_server.rooms.model.decision import (
    Decision,
    MoveMade,
    require_match,
    require_seat,
    require_turn,
)
from tablee_server.rooms.model.giving_up import has_carried
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import NOTHING, Match, Room, Seat
from tablee_server.rooms.model.schedule import next_seed
from tablee_server.rooms.model.seating import with_bot
from tablee_server.rooms.model.summary import summary_of

TIMEOUTS_BEFORE_STAND_IN = 3


def start(room: Room, member: Member, request: Start, now: float) -> Decision:
    permissions.start(room, member)
    if room.setup.occupied != room.setup.seats:
        room = seats.rearrange(room)
        while len(room.setup.seats) < room.game.min_seats:
            room = with_bot(room, "normal")
    # Whoever was stood in for, and is still not back, does not hold up the next match either.
    away, seated = room.presence.away, room.setup.seats
    seated = tuple(replace(s, ready=True, stand_in=s.stand_in and s.player in away) for s in seated)
    return deal(room.with_setup(seats=seated))


def deal(room: Room, rated: bool = False) -> Decision:
    config, setup, game, seq = room.config, room.setup, room.game, room.seq + 1
    seed, options = next_seed(room), game.types.read_options(setup.options)
    state, events = game.start(options, len(setup.seats), setup.next_match, Shuffler(seed))
    match = Match(config.random_bytes(12).hex(), setup.next_match, seed, seq, rated, state)
    room = room.with_setup(status="playing", next_match=setup.next_match + 1)
    room = room.with_presence(timeouts=NOTHING, giving_up=(), skipping=False)
    room = replace(room, seq=seq, match=match, turn_began=None, last=None)
    return Decision(_finished(room) if room.turn is None else room, events=events)


def move(room: Room, member: Member, request: Move, now: float) -> Decision:
    seat = require_seat(room, member)
    if request.seq != room.seq:
        message = f"The room is at seq {room.seq}. Answer its latest update."
        raise Refusal(ErrorCode.STALE_MOVE, message)
    require_match(room)
    require_turn(room, seat)
    action = room.game.types.read_action(request.action)
    if room.setup.seats[seat].stand_in:
        room = seats.come_back(room, seat)
    if member.player in room.presence.timeouts:
        others = {p: n for p, n in room.presence.timeouts.items() if p != member.player}
        room = room.with_presence(timeouts=others or NOTHING)
    try:
        return _play(room, MoveMade(seat, action, "player"), now)
    except IllegalMove as error:
        raise Refusal(ErrorCode.ILLEGAL_MOVE, f"{error} Send an action from legal.") from None


def move_for(room: Room, seat: int, action: Any, by: Mover, now: float) -> Decision:
    """The move of a bot, a stand-in or the clock."""
    if by == "clock":
        player = room.setup.seats[seat].player
        timeouts = room.presence.timeouts.get(player, 0) + 1
        room = room.with_presence(timeouts={**room.presence.timeouts, player: timeouts})
        if timeouts >= TIMEOUTS_BEFORE_STAND_IN:
            room = seats.stand_in(room, seat)
        if has_carried(room, now):
            # The match is about to end, and a change takes it only one position further.
            return Decision(room)
    return _play(room, MoveMade(seat, action, by), now)


def skip(room: Room, member: Member, request: Skip, now: float) -> Room:
    permissions.skip(room, member)
    return room.with_presence(skipping=_bot_on_turn(room))


def abandon(room: Room) -> Room:
    match = replace(require_match(room), by=None)
    return _finished(replace(room, seq=room.seq + 1, match=match))


def timeouts_left(room: Room, seat: Seat) -> int | None:
    missed = room.presence.timeouts.get(seat.player)
    if not missed or seat.stand_in or not room.playing:
        return None
    return max(1, TIMEOUTS_BEFORE_STAND_IN - missed)


def _play(room: Room, move: MoveMade, now: float) -> Decision:
    match = require_match(room)
    state, events = room.game.apply(match.state, move.action)
    began = None if room.turn_began is None else now
    room = replace(
        room, seq=room.seq + 1, match=replace(match, state=state, by=move.by), turn_began=began
    )
    if room.presence.idle:
        room = room.with_presence(idle=False)
    if room.presence.skipping and not _bot_on_turn(room):
        room = room.with_presence(skipping=False)
    over = room.game.turn(state) is None
    return Decision(_finished(room) if over else room, events=events, move=move)


def _bot_on_turn(room: Room) -> bool:
    seat = None if room.turn is None else room.setup.seats[room.turn]
    return bool(seat and (seat.bot or seat.gone))


def _finished(room: Room) -> Room:
    match = require_match(room)
    if match.outdated:
        # Its scores can't be worked out, and its end is no player's doing.
        result = Result(winners=(), scores=(0,) * len(room.setup.seats), ended="abandoned")
        match = replace(match, rated=False)
    else:
        result = result_of(room.game, match.state)
    last = summary_of(room, match, result)
    seated = tuple(
        replace(seat, ready=bool(seat.bot), wins=seat.wins + (counted.outcome == "won"))
        for seat, counted in zip(room.setup.seats, last.seats, strict=True)
    )
    played = room.setup.played + (result.ended == "played")
    room = room.with_setup(status="finished", seats=seated, played=played, displaced=())
    room = room.with_presence(giving_up=())
    return replace(room, match=replace(match, result=result), turn_began=None, last=last)
