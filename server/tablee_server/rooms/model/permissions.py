"""Who may do what in a room. Each function raises the `Refusal` that its request would get.

The handlers call them before they act, and `offers.py` to tell each member what they may do.
"""

from typing import Literal

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_server.rooms.model.decision import (
    require_between_matches,
    require_host,
    require_joined,
    require_match,
    require_person,
    require_seat,
    require_unlocked,
    require_welcome,
)
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import claimable, grace_left, idling_left
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.model.seats import displaced_from, is_ready
from tablee_server.runtime.player_ids import is_program


def join(room: Room, member: Member) -> None:
    require_welcome(room, member)
    if room.own_seat(member.player) is None:
        _require_free_seat(room)


def may_write(room: Room, member: Member) -> bool:
    """Free text, in the chat. Where no host can remove a watcher, watchers only react."""
    welcome = policy_of(room).has_host or room.own_seat(member.player) is not None
    return welcome and room.config.free_text and room.setup.free_text


def ready(room: Room, member: Member) -> None:
    require_seat(room, member)
    require_between_matches(room)
    if room.setup.schedule_finished:
        raise Refusal(ErrorCode.WRONG_STATUS, "This room has played all its matches.")


def add_bot(room: Room, member: Member) -> None:
    require_host(room, member)
    _require_free_seat(room)


def invite(room: Room, member: Member, player: str) -> None:
    require_host(room, member)
    seat_invited(room, player)


def seat_invited(room: Room, player: str) -> None:
    """During a match, a program can only be asked back to the seat to which it was invited."""
    setup, seat = room.setup, room.own_seat(player)
    if player in setup.barred:
        raise Refusal(ErrorCode.NOT_ALLOWED, "That player is barred from this room.", "player")
    if player == setup.host or (seat is not None and not setup.seats[seat].invited):
        raise Refusal(ErrorCode.NOT_ALLOWED, "That player is in this room already.", "player")
    if seat is None:
        _require_free_seat(room)


def start(room: Room, member: Member) -> None:
    require_host(room, member)
    require_between_matches(room)
    seats, game = room.setup.occupied, room.game
    # Bots take the vacant seats that the game can't do without.
    if not seats or len(room.setup.seats) < game.min_seats:
        message = f"This game needs {game.min_seats} players. Invite someone, or add a bot."
        raise Refusal(ErrorCode.TOO_FEW_PLAYERS, message)
    if len(seats) > game.max_seats:
        message = f"This game now seats {game.max_seats} at most. Remove someone first."
        raise Refusal(ErrorCode.ROOM_FULL, message)
    others = (seat for seat in seats if seat.player != member.player)
    if policy_of(room).needs_ready and not all(is_ready(room, seat) for seat in others):
        raise Refusal(ErrorCode.NOT_READY, "Not everyone is ready. Wait, or remove them.")


def configure(room: Room, member: Member) -> None:
    adjust(room, member)
    require_between_matches(room)


def adjust(room: Room, member: Member) -> None:
    """For the settings that can change during a match."""
    require_host(room, member)
    require_unlocked(room)


def set_stand_ins(room: Room, member: Member) -> None:
    require_host(room, member)
    if not policy_of(room).may_forbid_stand_ins:
        message = "Only a room among friends can forbid stand-ins."
        raise Refusal(ErrorCode.NOT_ALLOWED, message, "stand_ins")


def make_host(room: Room, member: Member, player: str) -> None:
    adjust(room, member)
    seat = room.setup.seats[require_person(room, player, "host")]
    if seat.invited:
        raise Refusal(ErrorCode.NOT_ALLOWED, "An invited program can't be the host.", "host")
    if seat.stand_in:
        raise Refusal(ErrorCode.NOT_ALLOWED, "That player has left the match.", "host")


def remove(room: Room, member: Member, player: str) -> None:
    bar(room, member, player)
    if room.seat_of(player) is not None:
        require_between_matches(room)
    elif all(other.player != player for other in room.presence.members):
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "Nobody with this id is in the room.", "player")


def bar(room: Room, member: Member, player: str) -> None:
    require_host(room, member)
    if player == member.player:
        raise Refusal(ErrorCode.NOT_ALLOWED, "To go yourself, send leave.", "player")
    if (was := displaced_from(room, player)) and was.seat == room.seat_of(member.player):
        message = "You have that player's seat, so you can't keep them from it."
        raise Refusal(ErrorCode.NOT_ALLOWED, message, "player")
    if (seat := room.seat_of(player)) is not None:
        require_unlocked(room)
        if room.setup.seats[seat].bot:
            require_between_matches(room)


def skip(room: Room, member: Member) -> None:
    seat = require_seat(room, member)
    _require_say(room, member)
    require_match(room)
    seats = room.setup.seats
    if sum(not (other.bot or other.gone) for other in seats) > 1 or seats[seat].stand_in:
        raise Refusal(ErrorCode.NOT_ALLOWED, "Only someone who plays alone with bots can skip.")


def give_up(room: Room, member: Member) -> None:
    if member.player != room.setup.host:
        require_seat(room, member)
        _require_say(room, member)
    require_match(room)
    if not policy_of(room).may_give_up:
        raise Refusal(ErrorCode.NOT_ALLOWED, "This match is played to its end. You can leave it.")


def stand_in(room: Room, member: Member, player: str, now: float) -> None:
    require_seat(room, member)
    require_match(room)
    seat = require_person(room, player)
    if player != member.player and not room.setup.seats[seat].stand_in:
        _require_say(room, member)
        require_unlocked(room)
        if not policy_of(room).stand_ins:
            raise Refusal(ErrorCode.NOT_ALLOWED, "The host has chosen to wait for every player.")
        idling = idling_left(room, now) if room.turn == seat else None
        _require_waited(grace_left(room, player, now), idling)


def claim(room: Room, member: Member, owner: str, now: float) -> None:
    require_joined(room, member)
    if is_program(member.player):
        # The host's role can go with a seat.
        raise Refusal(ErrorCode.NOT_ALLOWED, "A program can't claim a seat. Take a free one.")
    if owner == member.player or (room.playing and room.seat_of(member.player) is not None):
        raise Refusal(ErrorCode.NOT_ALLOWED, "You have a seat already. Join to take it.")
    if not claimable(room, room.setup.seats[require_person(room, owner)]):
        message = (
            "The seat of a barred player or an invited program can't be claimed,"
            " nor any in a match among strangers."
        )
        raise Refusal(ErrorCode.NOT_ALLOWED, message, "player")
    _require_waited(grace_left(room, owner, now))


def grant(room: Room, member: Member, player: str) -> None:
    if (claimed := room.presence.claims.get(player)) is None:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That player claims no seat.", "player")
    _require_say(room, member)
    host, alone = room.setup.host, not _someone_seated(room, player)
    if member.player == host and (player != host or alone):
        return
    if member.local and member in room.presence.members and _falls_to_server(room, player):
        return
    if host not in (claimed.owner, player, None) and room.presence.host_away is None:
        require_host(room, member)
    if room.setup.seats[require_seat(room, member)].gone:
        raise Refusal(ErrorCode.NOT_SEATED, "You have left this match. Join it first.")
    if member.player == player:
        raise Refusal(ErrorCode.NOT_ALLOWED, "Someone else must answer your claim.", "player")


def reclaim(room: Room, member: Member) -> None:
    require_joined(room, member)
    if displaced_from(room, member.player) is None:
        raise Refusal(ErrorCode.NOT_SEATED, "No seat of yours was granted during this match.")


def claims_go_to(room: Room, player: str) -> Literal["table", "server"] | None:
    """Who is there that `grant` would let answer this player's claim."""
    if (room.setup.host and room.presence.host_away is None) or _someone_seated(room, player):
        return "table"
    return "server" if _falls_to_server(room, player) else None


def _falls_to_server(room: Room, claimant: str) -> bool:
    return policy_of(room).local_grants and not _someone_seated(room, claimant)


def _someone_seated(room: Room, but: str) -> bool:
    others = (seat.player for seat in room.seats_with_say if seat.player != but and not seat.gone)
    return any(player not in room.presence.away for player in others)


def _require_say(room: Room, member: Member) -> None:
    if not room.has_say(member.player):
        raise Refusal(ErrorCode.NOT_ALLOWED, "A program has no say in that here.")


def _require_free_seat(room: Room) -> None:
    if room.setup.schedule:
        raise Refusal(ErrorCode.WRONG_STATUS, "This room's seats were given out by the server.")
    require_between_matches(room)
    if len(room.setup.occupied) >= room.game.max_seats:
        raise Refusal(ErrorCode.ROOM_FULL, "Every seat is taken. You can still watch.")


def _require_waited(*seconds_left: float | None) -> None:
    """Any one of these waits is enough. None is one that has not begun."""
    wait = min((seconds for seconds in seconds_left if seconds is not None), default=None)
    if wait is None:
        raise Refusal(ErrorCode.NOT_AWAY, "That player is at the table.", "player")
    if wait > 0:
        retry_ms = int(wait * 1000) + 1
        raise Refusal(ErrorCode.NOT_AWAY, "Give them a little longer.", "player", retry_ms)
