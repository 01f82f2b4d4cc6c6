"""Making a room, changing its settings, and passing the host's role on."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import Configure
from tablee_protocol.text import CODE_ALPHABET, CODE_LENGTH
from tablee_server.rooms.model.decision import (
    require_between_matches,
    require_game,
    require_host,
    require_person,
    require_unlocked,
)
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import Room, RoomConfig, Setup

STRANGERS_TURN_SECONDS = 30


def new_room(
    config: RoomConfig, game: str, options: Mapping[str, Any] | None = None, **setup: Any
) -> Room:
    """With a new code, and these fields of `Setup`. It exists once `RoomService.open` stores it."""
    rules = require_game(config.games, game)
    stored = Setup(game=game, options=_all_options(rules, options), **setup)
    return _with_clock_if_needed(Room(_new_code(config), config, rules, stored))


def configure(room: Room, member: Member, request: Configure, now: float) -> Room:
    require_host(room, member)
    require_unlocked(room)
    changes = request.model_dump(include={"listed", "hints"}, exclude_none=True)
    if "turn_seconds" in request.model_fields_set:
        changes["turn_seconds"] = request.turn_seconds
    if changes or (request.game, request.options, request.order) != (None, None, None):
        require_between_matches(room)
        room = _with_order(_with_game(room, request), request.order)
        room = _with_clock_if_needed(room.with_setup(**changes))
    if request.free_text is not None:
        room = room.with_setup(free_text=request.free_text)
    if request.host is not None:
        if room.setup.seats[require_person(room, request.host, "host")].stand_in:
            raise Refusal(ErrorCode.NOT_ALLOWED, "That player has left the match.", "host")
        room = room.with_setup(host=request.host)
    return room


def next_host(room: Room) -> str | None:
    """The next person seated after the host, and if possible one who is there."""
    seats, at = room.setup.seats, room.seat_of(room.setup.host)
    others = seats if at is None else seats[at + 1 :] + seats[:at]
    away = room.presence.away
    people = [s.player for s in others if not s.bot and not (s.stand_in and s.player in away)]
    return min(people, key=away.__contains__, default=None)


def _with_game(room: Room, request: Configure) -> Room:
    game = room.game if request.game is None else require_game(room.config.games, request.game)
    if game is room.game and request.options is None:
        return room
    if len(room.setup.seats) > game.max_seats:
        message = f"That game seats {game.max_seats} at most. Remove someone first."
        raise Refusal(ErrorCode.ROOM_FULL, message, "game")
    options = _all_options(game, request.options)
    if game is room.game and options == room.setup.options:
        return room
    return replace(room.rearranged(game=game.id, options=options), game=game)


def _with_order(room: Room, order: tuple[str, ...] | None) -> Room:
    seats = {seat.player: seat for seat in room.setup.seats}
    if order is None or order == tuple(seats):
        return room
    if sorted(order) != sorted(seats):
        raise Refusal(ErrorCode.BAD_REQUEST, "order: must name everyone seated, once", "order")
    return room.rearranged(seats=tuple(seats[player] for player in order))


def _with_clock_if_needed(room: Room) -> Room:
    if policy_of(room).needs_clock and room.setup.turn_seconds is None:
        return room.with_setup(turn_seconds=STRANGERS_TURN_SECONDS)
    return room


def _all_options(game: AnyGame, options: Mapping[str, Any] | None) -> dict[str, Any]:
    return dict(game.types.read_options(options or {}).model_dump(mode="json"))


def _new_code(config: RoomConfig) -> str:
    number, base = int.from_bytes(config.random_bytes(16)), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
