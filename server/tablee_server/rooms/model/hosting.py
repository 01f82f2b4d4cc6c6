"""Making a room, changing its settings, and passing the host's role on."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import Configure
from tablee_protocol.text import CODE_ALPHABET, CODE_LENGTH
from tablee_server.rooms.model import permissions
from tablee_server.rooms.model.decision import require_game
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import Room, RoomConfig, Setup
from tablee_server.rooms.model.seats import rearrange
from tablee_server.runtime.player_ids import is_program

STRANGERS_TURN_SECONDS = 30


def new_room(
    config: RoomConfig, game: str, options: Mapping[str, Any] | None = None, **setup: Any
) -> Room:
    """With a new code, and these fields of `Setup`. It exists once `RoomService.open` stores it."""
    rules = require_game(config.games, game)
    stored = Setup(game=game, options=all_options(rules, options), **setup)
    return _with_clock_if_needed(Room(new_code(config.random_bytes), config, rules, stored))


def usual_size(game: AnyGame) -> int:
    """The smallest table at which everyone has an opponent."""
    return min(max(2, game.min_seats), game.max_seats)


def configure(room: Room, member: Member, request: Configure, now: float) -> Room:
    permissions.adjust(room, member)
    changes = request.model_dump(include={"listed", "hints"}, exclude_none=True)
    if "turn_seconds" in request.model_fields_set:
        changes["turn_seconds"] = request.turn_seconds
    if changes or (request.game, request.options, request.order) != (None, None, None):
        permissions.configure(room, member)
        room = _with_order(_with_game(room, request), request.order, room)
        room = _with_clock_if_needed(room.with_setup(**changes))
    if at_any_time := request.model_dump(include={"free_text", "pace", "aid"}, exclude_none=True):
        room = room.with_setup(**at_any_time)
    if request.stand_ins is not None:
        if not request.stand_ins:
            permissions.set_stand_ins(room, member)
        room = room.with_setup(stand_ins=request.stand_ins)
    if request.host is not None:
        permissions.make_host(room, member, request.host)
        room = room.with_setup(host=request.host)
    return room


def next_host(room: Room) -> str | None:
    """The next person seated after the host, and if possible one who is there."""
    seats, at = room.setup.seats, room.seat_of(room.setup.host)
    others = seats if at is None else seats[at + 1 :] + seats[:at]
    away = room.presence.away
    eligible = (s for s in others if s.is_person and not s.gone)
    people = [s.player for s in eligible if not (s.stand_in and s.player in away)]
    return min(people, key=away.__contains__, default=None)


def fill_host_role(room: Room) -> Room:
    """A room that lost its host gets the first person at a seat or, until then, one who watches."""
    presence, host = room.presence, room.setup.host
    if (host is not None and host != presence.acting_host) or not policy_of(room).has_host:
        return room
    people = (seat.player for seat in room.setup.seats if seat.is_person and not seat.gone)
    seated = [player for player in people if player not in presence.away]
    if seated:
        host = host if host in seated else seated[0]
    elif host is None and not room.seats_with_say:
        host = next((m.player for m in presence.members if not is_program(m.player)), None)
    if host != room.setup.host:
        room = room.with_setup(host=host).with_presence(host_away=None)
    return room.with_presence(acting_host=None if seated else host)


def _with_game(room: Room, request: Configure) -> Room:
    game = room.game if request.game is None else require_game(room.config.games, request.game)
    if game is room.game and request.options is None:
        return room
    if game is not room.game:
        room = _without_invited(room)
    if len(room.setup.occupied) > game.max_seats:
        message = f"That game seats {game.max_seats} at most. Remove someone first."
        raise Refusal(ErrorCode.ROOM_FULL, message, "game")
    options = all_options(game, request.options)
    if game is room.game and options == room.setup.options:
        return room
    return replace(rearrange(room).with_setup(game=game.id, options=options), game=game)


def _without_invited(room: Room) -> Room:
    """They agreed to one game, and may not know another."""
    invited = {seat.player for seat in room.setup.seats if seat.invited}
    seats = (seat for seat in room.setup.seats if seat.player not in invited)
    members = {m: watch for m, watch in room.presence.members.items() if m.player not in invited}
    return rearrange(room.with_presence(members=members), seats)


def _with_order(room: Room, order: tuple[str, ...] | None, before: Room) -> Room:
    """It may name vacant seats, or leave them out."""
    if order is None:
        return room
    seats = {seat.player: seat for seat in room.setup.occupied}
    order = tuple(player for player in order if player in seats or before.seat_of(player) is None)
    if order == tuple(seats):
        return room
    if sorted(order) != sorted(seats):
        raise Refusal(ErrorCode.BAD_REQUEST, "order: must name everyone seated, once", "order")
    return rearrange(room, (seats[player] for player in order))


def _with_clock_if_needed(room: Room) -> Room:
    if policy_of(room).needs_clock and room.setup.turn_seconds is None:
        return room.with_setup(turn_seconds=STRANGERS_TURN_SECONDS)
    return room


def all_options(game: AnyGame, options: Mapping[str, Any] | None) -> dict[str, Any]:
    return dict(game.types.read_options(dict(options or {})).model_dump(mode="json"))


def new_code(random_bytes: Callable[[int], bytes]) -> str:
    number, base = int.from_bytes(random_bytes(16)), len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(CODE_LENGTH))
