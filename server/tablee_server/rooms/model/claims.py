"""Asking for the seat of someone who is away, answering that, and taking a seat back."""

from tablee_protocol.messages.seating import Claim, Grant, Reclaim
from tablee_server.rooms.model import permissions, seats
from tablee_server.rooms.model.decision import Decision, require_person
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import PendingClaim, Room
from tablee_server.runtime.errors import rate_limited

CLAIMS_AT_ONCE = 5


def claim(room: Room, member: Member, request: Claim, now: float) -> Room:
    permissions.claim(room, member, request.player, now)
    claims = {**room.presence.claims, member.player: PendingClaim(member, request.player)}
    if len(claims) > CLAIMS_AT_ONCE:
        raise rate_limited("claims in this room", 10)
    return room.with_presence(claims=claims)


def grant(room: Room, member: Member, request: Grant, now: float) -> Decision:
    permissions.grant(room, member, request.player)
    claims = dict(room.presence.claims)
    claimed = claims.pop(request.player)
    room = room.with_presence(claims=claims)
    if not request.allow:
        return Decision(room, answers={request.player: "refused"})
    heir, seat = claimed.member, require_person(room, claimed.owner)
    room = _seat_connection(
        seats.hand_over(room, seat, heir.player, heir.name), heir, claimed.owner
    )
    return Decision(room, answers={request.player: "granted"})


def reclaim(room: Room, member: Member, request: Reclaim, now: float) -> Room:
    if room.own_seat(member.player) is not None:
        return room
    permissions.reclaim(room, member)
    was = seats.displaced_from(room, member.player)
    assert was is not None
    holder = room.setup.seats[was.seat].player
    return _seat_connection(seats.take_back(room, was, member.name), member, holder)


def _seat_connection(room: Room, heir: Member, unseated: str) -> Room:
    """Of the heir's watching connections, only this one sits: another may be a shared screen."""
    members = {m: watching or m.player == unseated for m, watching in room.presence.members.items()}
    return room.with_presence(members=members | {heir: False})
