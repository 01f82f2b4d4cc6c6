"""Who is away, and what the table can do about it."""

from msgspec.structs import replace

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.seating import CallStandIn, Claim, ClaimInfo, Grant
from tablee_server.rooms.model.decision import (
    require_host,
    require_joined,
    require_match,
    require_person,
    require_seat,
    require_unlocked,
)
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import NOTHING, Room
from tablee_server.runtime.errors import rate_limited

AWAY_GRACE = 15
IDLE_GRACE = 120
CLAIMS_AT_ONCE = 5


def update_presence(room: Room, now: float) -> Room:
    """Work out who is away, and so whether the match runs. This changes nothing that is stored."""
    presence, host = room.presence, room.setup.host
    here = {member.player for member in presence.members}
    at_seats = {member.player for member, watching in presence.members.items() if not watching}
    people = [seat.player for seat in room.people]
    away = {p: presence.away.get(p, now) for p in people if p not in at_seats}
    claims = {
        player: claim
        for player, claim in presence.claims.items()
        if player in here
        and player not in people
        and claim.owner in away
        and claimable(room, claim.owner)
    }
    host_away = now if presence.host_away is None else presence.host_away
    room = room.with_presence(
        away=away or NOTHING,
        claims=claims or NOTHING,
        host_away=None if host is None or host in here else host_away,
    )
    attended = len(away) < len(people) if people else bool(here)
    if not (room.playing and (attended or policy_of(room).never_pauses)):
        return replace(room, turn_began=None)
    return replace(room, turn_began=now) if room.turn_began is None else room


def fill_host_role(room: Room) -> Room:
    """A room that lost its host gets the first person at a seat or, with none, a watcher."""
    if room.setup.host is not None:
        return room
    away, people = room.presence.away, room.people
    seated = (seat.player for seat in people if seat.player not in away)
    watchers = (member.player for member in room.presence.members)
    return room.with_setup(host=next(seated if people else watchers, None))


def call_stand_in(room: Room, member: Member, request: CallStandIn, now: float) -> Room:
    player = request.player
    require_seat(room, member)
    require_match(room)
    seat = require_person(room, player)
    if player != member.player and not room.setup.seats[seat].stand_in:
        require_unlocked(room)
        _require_waited(grace_left(room, player, now), _idling_left(room, seat, now))
    return room.with_seat(seat, stand_in=True)


def grace_left(room: Room, player: str, now: float) -> float | None:
    """The seconds for which a seat is still kept for someone who is away; None if they are here."""
    since = room.presence.away.get(player)
    return None if since is None else max(0, since + AWAY_GRACE - now)


def claimable(room: Room, owner: str) -> bool:
    """Whoever grants a claim may be the claimant too, so a hand must not be theirs to free."""
    return owner not in room.setup.barred and not policy_of(room).seats_locked


def claim(room: Room, member: Member, request: Claim, now: float) -> Room:
    owner = request.player
    require_joined(room, member)
    if room.seat_of(member.player) is not None:
        raise Refusal(ErrorCode.NOT_ALLOWED, "You have a seat already. Join to take it.")
    require_person(room, owner)
    if not claimable(room, owner):
        message = "A barred player's seat can't be claimed, nor any in a match among strangers."
        raise Refusal(ErrorCode.NOT_ALLOWED, message, "player")
    _require_waited(grace_left(room, owner, now))
    claimed = ClaimInfo(player=member.player, name=member.name, owner=owner)
    claims = {**room.presence.claims, member.player: claimed}
    if len(claims) > CLAIMS_AT_ONCE:
        raise rate_limited("claims in this room", 10)
    return room.with_presence(claims=claims)


def grant(room: Room, member: Member, request: Grant, now: float) -> Room:
    claims = dict(room.presence.claims)
    claimed = claims.pop(request.player, None)
    if claimed is None:
        raise Refusal(ErrorCode.NO_SUCH_PLAYER, "That player claims no seat.", "player")
    hosts_seat = claimed.owner == room.setup.host
    if not hosts_seat:
        require_host(room, member)
    elif member.player != room.setup.host:
        require_seat(room, member)
    room = room.with_presence(claims=claims)
    if not request.allow:
        return room
    seat = require_person(room, claimed.owner)
    room = room.with_seat(seat, player=claimed.player, name=claimed.name, stand_in=False)
    members = room.presence.members.items()
    room = room.with_presence(members={m: w and m.player != claimed.player for m, w in members})
    if hosts_seat:
        room = room.with_setup(host=claimed.player)
    return room if room.playing else room.rearranged()


def _idling_left(room: Room, seat: int, now: float) -> float | None:
    if room.turn == seat and room.turn_began is not None and room.setup.turn_seconds is None:
        return room.turn_began + IDLE_GRACE - now
    return None


def _require_waited(*seconds_left: float | None) -> None:
    """Any one of these waits is enough. None is one that has not begun."""
    wait = min((seconds for seconds in seconds_left if seconds is not None), default=None)
    if wait is None:
        raise Refusal(ErrorCode.NOT_AWAY, "That player is at the table.", "player")
    if wait > 0:
        retry_ms = int(wait * 1000) + 1
        raise Refusal(ErrorCode.NOT_AWAY, "Give them a little longer.", "player", retry_ms)
