"""The requests by which people and bots come and go."""

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import (
    AddBot,
    CallStandIn,
    Join,
    Joined,
    Leave,
    Ready,
    Remove,
    Resume,
)
from tablee_server.rooms.model import permissions, seats
from tablee_server.rooms.model.decision import (
    Decision,
    require_person,
    require_seat,
    require_welcome,
)
from tablee_server.rooms.model.hosting import next_host
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Departure, Room, Seat

BOT_NAMES = ("Arsène", "Colette", "Gaspard", "Margot", "Lucien", "Odile", "Firmin", "Zélie")
BOT_PREFIX = "bot-"
BARRED_KEPT = 200


def join(room: Room, member: Member, request: Join, now: float) -> Decision:
    if not request.watch:
        # Released clients go on to watch after this code, and after no new one.
        _require_not_displaced(room, member, ErrorCode.WRONG_STATUS)
        permissions.join(room, member)
        if (seat := room.seat_of(member.player)) is None:
            room = seats.sit_down(room, Seat(member.player, member.name))
        else:
            room = seats.come_back(room, seat, ready=True)
    return resume(room, member, request, now)


def join_invited(room: Room, member: Member, now: float) -> Decision:
    _require_not_displaced(room, member, ErrorCode.WRONG_STATUS)
    permissions.seat_invited(room, member.player)
    if (seat := room.seat_of(member.player)) is None:
        room = seats.sit_down(room, Seat(member.player, member.name, invited=True))
    else:
        room = seats.come_back(room, seat, ready=True, invited=True)
    return resume(room, member, Resume(room=room.code), now)


def resume(room: Room, member: Member, request: Join | Resume, now: float) -> Decision:
    """Come into the room with the seat that one has, or to watch. It says ready for nobody."""
    require_welcome(room, member)
    if request.watch:
        _require_place_to_watch(room, member)
    else:
        _require_not_displaced(room, member, ErrorCode.SEAT_GRANTED)
        room = seats.come_back(room, require_seat(room, member), name=member.name)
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
    return _departed(room, member.player, "left")


def disconnect(room: Room, member: Member) -> Room:
    """A lost connection keeps its seat."""
    members = {m: watch for m, watch in room.presence.members.items() if m is not member}
    return room.with_presence(members=members)


def expel(room: Room, player: str, why: Departure) -> Room:
    """Take away all that a player has here: their connections, their seat and the host's role."""
    members = {m: watch for m, watch in room.presence.members.items() if m.player != player}
    return _departed(room.with_presence(members=members), player, why)


def add_bot(room: Room, member: Member, request: AddBot, now: float) -> Room:
    permissions.add_bot(room, member)
    return with_bot(room, request.level)


def with_bot(room: Room, level: str) -> Room:
    taken = {seat.name for seat in room.setup.seats}
    name = next((name for name in BOT_NAMES if name not in taken), f"Bot {len(taken) + 1}")
    return seats.sit_down(room, Seat(BOT_PREFIX + room.config.random_bytes(6).hex(), name, level))


def remove(room: Room, member: Member, request: Remove, now: float) -> Room:
    player, seat = request.player, room.seat_of(request.player)
    (permissions.bar if request.bar else permissions.remove)(room, member, player)
    bot = seat is not None and room.setup.seats[seat].bot
    if request.bar and not bot and player not in room.setup.barred:
        room = with_barred(room, player)
    room = expel(room, player, "barred" if request.bar else "left")
    return room if room.playing or room.seat_of(player) is None else seats.free(room, player)


def ready(room: Room, member: Member, request: Ready, now: float) -> Room:
    permissions.ready(room, member)
    return room.with_seat(require_seat(room, member), ready=request.ready)


def call_stand_in(room: Room, member: Member, request: CallStandIn, now: float) -> Room:
    permissions.stand_in(room, member, request.player, now)
    return seats.stand_in(room, require_person(room, request.player))


def with_barred(room: Room, player: str) -> Room:
    """Past the limit the oldest is let back in, but never one whose seat could then be claimed."""
    barred = [*room.setup.barred, player]
    if len(barred) > BARRED_KEPT:
        barred.remove(next(other for other in barred if room.seat_of(other) is None))
    return room.with_setup(barred=tuple(barred))


def _departed(room: Room, player: str, why: Departure) -> Room:
    if room.setup.host == player:
        room = room.with_setup(host=next_host(room))
    return seats.depart(room, player, why)


def _require_not_displaced(room: Room, member: Member, code: ErrorCode) -> None:
    if seats.displaced_from(room, member.player) is not None:
        message = "Your seat was granted to someone else. To take it back, watch and send reclaim."
        raise Refusal(code, message)


def _require_place_to_watch(room: Room, member: Member) -> None:
    """Someone who comes to take their seat back is always let in."""
    members, limit = room.presence.members, room.config.watchers_per_room
    if limit is None or member in members or sum(members.values()) < limit:
        return
    player = member.player
    if seats.displaced_from(room, player) is None or any(m.player == player for m in members):
        message = f"This room has its {limit} watchers already. Try again later."
        raise Refusal(ErrorCode.ROOM_FULL, message, retry_ms=10_000)
