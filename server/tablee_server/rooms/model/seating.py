"""Coming, going, and who sits where."""

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import AddBot, Join, Joined, Leave, Ready, Remove, Resume
from tablee_server.rooms.model.decision import (
    Decision,
    require_between_matches,
    require_host,
    require_seat,
    require_unlocked,
    require_welcome,
)
from tablee_server.rooms.model.hosting import next_host
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room, Seat

BOT_NAMES = ("Arsène", "Colette", "Gaspard", "Margot", "Lucien", "Odile", "Firmin", "Zélie")
BARRED_KEPT = 200


def join(room: Room, member: Member, request: Join, now: float) -> Decision:
    require_welcome(room, member)
    if not request.watch:
        if (seat := room.seat_of(member.player)) is None:
            room = _with_newcomer(room, Seat(member.player, member.name))
        else:
            room = room.with_seat(seat, ready=True)
    return resume(room, member, request, now)


def resume(room: Room, member: Member, request: Join | Resume, now: float) -> Decision:
    """Come into the room with the seat that one has, or to watch. It says ready for nobody."""
    require_welcome(room, member)
    if request.watch:
        _require_place_to_watch(room, member)
    else:
        room = room.with_seat(require_seat(room, member), name=member.name, stand_in=False)
    room = room.with_presence(
        members={**room.presence.members, member: request.watch},
        left_watching=tuple(p for p in room.presence.left_watching if p != member.player),
    )
    return Decision(room, Joined(room=room.code, seat=room.seat_shown_to(member)), newcomer=member)


def leave(room: Room, member: Member, request: Leave, now: float) -> Room:
    left = room.presence.left_watching
    watching = room.presence.members.get(member, member.player in left)
    room = disconnect(room, member)
    if watching and room.seat_of(member.player) is not None:
        return room.with_presence(left_watching=tuple({*left, member.player}))
    return _unseated(room, member.player)


def disconnect(room: Room, member: Member) -> Room:
    """A lost connection keeps its seat."""
    members = {m: watch for m, watch in room.presence.members.items() if m is not member}
    return room.with_presence(members=members)


def expel(room: Room, player: str) -> Room:
    """Take away all that a player has here: their connections, their seat and the host's role."""
    members = {m: watch for m, watch in room.presence.members.items() if m.player != player}
    return _unseated(room.with_presence(members=members), player)


def add_bot(room: Room, member: Member, request: AddBot, now: float) -> Room:
    require_host(room, member)
    return with_bot(room, request.level)


def with_bot(room: Room, level: str) -> Room:
    taken = {seat.name for seat in room.setup.seats}
    name = next((name for name in BOT_NAMES if name not in taken), f"Bot {len(taken) + 1}")
    return _with_newcomer(room, Seat(f"bot-{room.config.random_bytes(6).hex()}", name, bot=level))


def remove(room: Room, member: Member, request: Remove, now: float) -> Room:
    require_host(room, member)
    player, seat = request.player, room.seat_of(request.player)
    if player == member.player:
        raise Refusal(ErrorCode.NOT_ALLOWED, "To go yourself, send leave.", "player")
    if seat is None and not request.bar and all(m.player != player for m in room.presence.members):
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "Nobody with this id is in the room.", "player")
    bot = seat is not None and room.setup.seats[seat].bot
    if seat is not None:
        require_unlocked(room)
        if bot or not request.bar:
            require_between_matches(room)
    if request.bar and not bot and player not in room.setup.barred:
        room = _with_barred(room, player)
    return expel(room, player)


def ready(room: Room, member: Member, request: Ready, now: float) -> Room:
    seat = require_seat(room, member)
    require_between_matches(room)
    return room.with_seat(seat, ready=request.ready)


def _with_newcomer(room: Room, seat: Seat) -> Room:
    require_between_matches(room)
    if len(room.setup.seats) >= room.game.max_seats:
        raise Refusal(ErrorCode.ROOM_FULL, "Every seat is taken. You can still watch.")
    return room.rearranged(seats=(*room.setup.seats, seat))


def _with_barred(room: Room, player: str) -> Room:
    """Past the limit the oldest is let back in, but never one whose seat could then be claimed."""
    barred = [*room.setup.barred, player]
    if len(barred) > BARRED_KEPT:
        barred.remove(next(other for other in barred if room.seat_of(other) is None))
    return room.with_setup(barred=tuple(barred))


def _unseated(room: Room, player: str) -> Room:
    """The player gives up the host's role and their seat, which during a match is kept for them."""
    if room.setup.host == player:
        room = room.with_setup(host=next_host(room))
    seat = room.seat_of(player)
    if seat is None:
        return room
    if room.playing:
        return room.with_seat(seat, stand_in=True)
    return room.rearranged(seats=room.setup.seats[:seat] + room.setup.seats[seat + 1 :])


def _require_place_to_watch(room: Room, member: Member) -> None:
    members, limit = room.presence.members, room.config.watchers_per_room
    if limit is not None and member not in members and sum(members.values()) >= limit:
        message = f"This room has its {limit} watchers already. Try again later."
        raise Refusal(ErrorCode.ROOM_FULL, message, retry_ms=10_000)
