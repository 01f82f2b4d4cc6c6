"""What comes of a request, and the checks that many requests share."""

from collections.abc import Mapping

from msgspec import Struct

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Ok, Reply
from tablee_protocol.model import Model
from tablee_protocol.record import Mover
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import NOTHING, Match, Room

OK = Ok()


class MoveMade(Struct, frozen=True):
    seat: int
    action: Model
    by: Mover


class Decision(Struct, frozen=True):
    room: Room
    reply: Reply = OK
    events: tuple[Model, ...] = ()
    move: MoveMade | None = None
    newcomer: Member | None = None
    """Is shown the whole room, and not only what has changed."""
    notice: Model | None = None
    """Is pushed to every member, after the reply."""
    answers: Mapping[str, str] = NOTHING
    """Whether a claim was granted or refused, by the player who made it."""
    dismissal: str = "removed"
    """The reason given to the members whom it sends away, unless they are barred."""


def no_such_room() -> Refusal:
    return Refusal(ErrorCode.NO_SUCH_ROOM, "No room has this code. Check it, or create a room.")


def game_failed() -> Refusal:
    return Refusal(ErrorCode.BROKEN_ROOM, "The game failed on the server. Tell its operator.")


def require_game(games: Mapping[str, AnyGame], game: str) -> AnyGame:
    if game not in games:
        message = f"This server has no such game. It has: {', '.join(games)}."
        raise Refusal(ErrorCode.UNKNOWN_GAME, message, "game")
    return games[game]


def require_host(room: Room, member: Member) -> None:
    if member.player != room.setup.host:
        raise Refusal(ErrorCode.NOT_HOST, "Only the room's host can do that.")


def require_joined(room: Room, member: Member) -> None:
    if member not in room.presence.members:
        raise Refusal(ErrorCode.NOT_JOINED, "Join the room on this connection first.")


def require_seat(room: Room, member: Member) -> int:
    if room.seat_of(member.player) is not None:
        require_welcome(room, member)
    if (seat := room.own_seat(member.player)) is None:
        raise Refusal(ErrorCode.NOT_SEATED, "You have no seat in this room. Join it first.")
    return seat


def require_welcome(room: Room, member: Member) -> None:
    if member.player in room.setup.barred:
        raise Refusal(ErrorCode.BARRED, "The host has barred you from this room.")


def require_person(room: Room, player: str, field: str = "player") -> int:
    seat = room.own_seat(player)
    if seat is None or room.setup.seats[seat].bot:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "No such person has a seat here.", field)
    return seat


def require_match(room: Room) -> Match:
    if room.match is None or not room.playing:
        raise Refusal(ErrorCode.WRONG_STATUS, "No match is being played. The host can start one.")
    return room.match


def require_turn(room: Room, seat: int) -> None:
    if room.turn != seat:
        raise Refusal(ErrorCode.NOT_YOUR_TURN, "It is not your turn. Wait for the next update.")


def require_between_matches(room: Room) -> None:
    if room.playing:
        raise Refusal(
            ErrorCode.WRONG_STATUS, "A match is being played. Wait for its end, or watch."
        )


def require_unlocked(room: Room) -> None:
    if policy_of(room).host_locked:
        raise Refusal(ErrorCode.NOT_ALLOWED, "That is not allowed during a rated match.")
