"""A match, from its start to its end."""

from typing import Any

from msgspec.structs import replace

from tablee_engine.game import IllegalMove
from tablee_engine.records.replay import result_of
from tablee_engine.shuffle import SEED_BYTES, Shuffler
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.play import GiveUp, Move, Start
from tablee_protocol.record import Mover, Result
from tablee_server.rooms.model.decision import (
    Decision,
    MoveMade,
    require_between_matches,
    require_host,
    require_match,
    require_seat,
    require_turn,
)
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import NOTHING, Match, Room

TIMEOUTS_BEFORE_STAND_IN = 3


def start(room: Room, member: Member, request: Start, now: float) -> Decision:
    require_host(room, member)
    require_between_matches(room)
    seats = tuple(seat for seat in room.setup.seats if seat.player not in room.setup.barred)
    if len(seats) < room.game.min_seats:
        message = f"This game needs {room.game.min_seats} players. Invite someone, or add a bot."
        raise Refusal(ErrorCode.TOO_FEW_PLAYERS, message)
    if len(seats) > room.game.max_seats:
        message = f"This game now seats {room.game.max_seats} at most. Remove someone first."
        raise Refusal(ErrorCode.ROOM_FULL, message)
    if policy_of(room).needs_ready and any(not s.ready for s in seats if s.player != member.player):
        raise Refusal(ErrorCode.NOT_READY, "Not everyone is ready. Wait, or remove them.")
    # Whoever was stood in for, and is still not back, does not hold up the next match either.
    away = room.presence.away
    seats = tuple(replace(s, ready=True, stand_in=s.stand_in and s.player in away) for s in seats)
    return deal(room.with_setup(seats=seats))


def deal(room: Room, rated: bool = False) -> Decision:
    config, setup, game, seq = room.config, room.setup, room.game, room.seq + 1
    seed, options = config.random_bytes(SEED_BYTES), game.types.read_options(setup.options)
    state, events = game.start(options, len(setup.seats), setup.next_match, Shuffler(seed))
    match = Match(config.random_bytes(12).hex(), setup.next_match, seed, seq, rated, state)
    room = room.with_setup(status="playing", next_match=setup.next_match + 1)
    room = room.with_presence(timeouts=NOTHING, giving_up=())
    room = replace(room, seq=seq, match=match, turn_began=None)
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
        room = room.with_seat(seat, stand_in=False)
    if member.player in room.presence.timeouts:
        room = room.with_presence(timeouts={**room.presence.timeouts, member.player: 0})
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
            room = room.with_seat(seat, stand_in=True)
        if _given_up(room):
            # The match is about to end, and a change takes it only one position further.
            return Decision(room)
    return _play(room, MoveMade(seat, action, by), now)


def give_up(room: Room, member: Member, request: GiveUp, now: float) -> Room:
    if member.player != room.setup.host:
        require_seat(room, member)
    require_match(room)
    others = tuple(player for player in room.presence.giving_up if player != member.player)
    return room.with_presence(giving_up=(*others, member.player) if request.agree else others)


def end_if_given_up(room: Room) -> Room:
    return abandon(room) if _given_up(room) else room


def abandon(room: Room) -> Room:
    return _finished(replace(room, seq=room.seq + 1))


def _given_up(room: Room) -> bool:
    votes = room.presence.giving_up
    return (
        room.playing and bool(votes) and all(s.stand_in or s.player in votes for s in room.people)
    )


def _play(room: Room, move: MoveMade, now: float) -> Decision:
    match = require_match(room)
    state, events = room.game.apply(match.state, move.action)
    began = None if room.turn_began is None else now
    room = replace(room, seq=room.seq + 1, match=replace(match, state=state), turn_began=began)
    over = room.game.turn(state) is None
    return Decision(_finished(room) if over else room, events=events, move=move)


def _finished(room: Room) -> Room:
    match = require_match(room)
    if match.outdated:
        # Its scores can't be worked out, and its end is no player's doing.
        result = Result(winners=(), scores=(0,) * len(room.setup.seats), ended="abandoned")
        match = replace(match, rated=False)
    else:
        result = result_of(room.game, match.state)
    seats = tuple(
        replace(seat, ready=bool(seat.bot), wins=seat.wins + (index in result.winners))
        for index, seat in enumerate(room.setup.seats)
    )
    played = room.setup.played + (result.ended == "played")
    room = room.with_setup(status="finished", seats=seats, played=played)
    room = room.with_presence(giving_up=())
    return replace(room, match=replace(match, result=result), turn_began=None)
