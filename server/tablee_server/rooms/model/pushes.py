"""Who is sent what, when a room changes."""

from collections.abc import Collection, Iterator

from tablee_protocol.messages.seating import ClaimEnded
from tablee_protocol.model import Model
from tablee_server.rooms.model import room_push
from tablee_server.rooms.model.decision import Decision
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.offers import involved
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.model.updates import updates

Pushes = list[tuple[Member, bytes]]


def pushes(before: Room, decision: Decision, now: float) -> Pushes:
    """Each member is shown what has changed for them."""
    room, events = decision.room, decision.events
    members, moved = room.presence.members, room.seq != before.seq
    if moved and room.setup is before.setup and room.presence is before.presence:
        return _updates(room, members, events, now)

    newcomers = [decision.newcomer] if decision.newcomer else []
    changed = room_push.shown(room) != room_push.shown(before)
    rooms = [
        *_claims_ended(before, decision),
        *_rooms(room, members if changed else newcomers, now),
    ]
    clock_resumed = room.setup.turn_seconds and before.paused and not room.paused
    if room.match is None:
        return rooms
    if moved or clock_resumed or (room.playing and room.setup.aid != before.setup.aid):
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


def _rooms(room: Room, members: Collection[Member], now: float) -> Pushes:
    """Encoded once for each distinct viewer, so that mere watchers share a frame."""
    if not members:
        return []
    common, named = vars(room_push.for_everyone(room, now)), involved(room)
    frames: dict[object, bytes] = {}

    def frame(member: Member) -> bytes:
        player = member.player if member.player in named else None
        viewer = member.codec, member.local, player, room.presence.members[member]
        if viewer not in frames:
            frames[viewer] = member.codec.encode(common | room_push.for_member(room, member, now))
        return frames[viewer]

    return [(member, frame(member)) for member in members]


def _updates(
    room: Room, members: Collection[Member], events: tuple[Model, ...], now: float
) -> Pushes:
    if not members:
        return []
    viewers = {member: (member.codec, room.seat_shown_to(member)) for member in members}
    frames = updates(room, viewers.values(), events, now)
    return [(member, frames[viewer]) for member, viewer in viewers.items()]


def _claims_ended(before: Room, decision: Decision) -> Iterator[tuple[Member, bytes]]:
    room = decision.room
    for player, claim in before.presence.claims.items():
        if player in room.presence.claims or claim.member not in room.presence.members:
            continue
        outcome = decision.answers.get(player, "lapsed")
        ended = ClaimEnded(room=room.code, owner=claim.owner, outcome=outcome)
        yield claim.member, claim.member.codec.encode(ended)
