"""Who is sent what, when a room changes."""

from collections.abc import Collection
from functools import cache

from msgspec.structs import asdict

from tablee_engine.shuffle import commitment
from tablee_protocol.codecs import Codec
from tablee_protocol.messages.seating import RoomPush, SeatInfo
from tablee_protocol.model import Model
from tablee_server.rooms.model.decision import Decision
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import claimable, grace_left
from tablee_server.rooms.model.room import Room, Seat
from tablee_server.rooms.model.updates import updates

Pushes = list[tuple[Member, bytes]]


def pushes(before: Room, decision: Decision, now: float) -> Pushes:
    """Each member is shown what has changed for them."""
    room, events = decision.room, decision.events
    members, moved = room.presence.members, room.seq != before.seq
    if moved and room.setup is before.setup and room.presence is before.presence:
        return _updates(room, members, events, now)

    newcomers = [decision.newcomer] if decision.newcomer else []
    rooms = _rooms(room, members if _shown(room) != _shown(before) else newcomers, now)
    clock_resumed = room.setup.turn_seconds and _paused(before) and not _paused(room)
    if room.match is None:
        return rooms
    if moved or clock_resumed:
        shown = _updates(room, members, events, now)
    else:
        reseated = [m for m in members if room.seat_shown_to(m) != before.seat_shown_to(m)]
        shown = _updates(room, dict.fromkeys([*newcomers, *reseated]), (), now)
    # The last update leads, so that a client which stops at `finished` has seen the result.
    return shown + rooms if moved and before.playing and not room.playing else rooms + shown


def whole_room(room: Room, now: float) -> Pushes:
    """Each member is shown everything anew."""
    members = room.presence.members
    return _rooms(room, members, now) + (_updates(room, members, (), now) if room.match else [])


def room_push(room: Room, seat: int | None, now: float) -> RoomPush:
    setup, match, policy = room.setup, room.match, policy_of(room)
    return RoomPush(
        room=room.code,
        game=setup.game,
        options=dict(setup.options),
        status=setup.status,
        match=match.number if match else setup.next_match,
        match_id=match.id if match else None,
        commitment=commitment(match.seed) if match else None,
        host=setup.host,
        seats=tuple(_seat_info(room, seat, now) for seat in setup.seats),
        turn_seconds=setup.turn_seconds,
        listed=setup.listed,
        hints=setup.hints,
        free_text=setup.free_text and room.config.free_text,
        needs_ready=policy.needs_ready,
        rated=policy.rated,
        paused=_paused(room),
        played=setup.played,
        claims=tuple(room.presence.claims.values()),
        seat=seat,
    )


def _rooms(room: Room, members: Collection[Member], now: float) -> Pushes:
    @cache
    def frame(codec: Codec, seat: int | None) -> bytes:
        return codec.encode(room_push(room, seat, now))

    return [(member, frame(member.codec, room.seat_shown_to(member))) for member in members]


def _updates(
    room: Room, members: Collection[Member], events: tuple[Model, ...], now: float
) -> Pushes:
    if not members:
        return []
    viewers = {member: (member.codec, room.seat_shown_to(member)) for member in members}
    frames = updates(room, viewers.values(), events, now)
    return [(member, frames[viewer]) for member, viewer in viewers.items()]


def _seat_info(room: Room, seat: Seat, now: float) -> SeatInfo:
    grace = grace_left(room, seat.player, now)
    grace_ms = None if grace is None else round(grace * 1000)
    return SeatInfo(
        **asdict(seat),
        connected=grace is None,
        stand_in_ms=grace_ms if room.playing and not seat.stand_in else None,
        claim_ms=grace_ms if claimable(room, seat.player) else None,
        gives_up=seat.player in room.presence.giving_up,
    )


def _paused(room: Room) -> bool:
    return room.playing and room.turn_began is None


def _shown(room: Room) -> object:
    """All that a `room` push depends on."""
    presence = room.presence
    return room.setup, presence.away, presence.claims, presence.giving_up, _paused(room)
