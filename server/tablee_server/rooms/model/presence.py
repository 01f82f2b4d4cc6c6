"""Who is there, who is away, and for how long."""

from collections.abc import Container

from msgspec.structs import replace

from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import NOTHING, Room, Seat
from tablee_server.rooms.model.seats import state_of

AWAY_GRACE = 15
IDLE_GRACE = 120


def update_presence(room: Room, now: float) -> Room:
    """Work out who is away, and so whether the match runs. This changes nothing that is stored."""
    presence, host = room.presence, room.setup.host
    here = {member.player for member in presence.members}
    at_seats = {member.player for member, watching in presence.members.items() if not watching}
    players = [seat for seat in room.setup.seats if not seat.bot]
    away = {s.player: presence.away.get(s.player, now) for s in players if s.player not in at_seats}
    open_seats = {s.player for s in players if s.player in away and claimable(room, s)}
    claims = {
        player: claim
        for player, claim in presence.claims.items()
        if claim.member in presence.members
        and claim.owner in open_seats
        and not (room.playing and room.seat_of(player) is not None)
    }
    with_say = room.seats_with_say
    voters: set[str | None] = {seat.player for seat in with_say if not seat.gone}
    if all(seat.stand_in or seat.player in away for seat in with_say):
        # No seat shows this vote, so it must not lie in wait while people play.
        voters.add(host)
    giving_up = tuple(player for player in presence.giving_up if player in voters)
    host_away = now if presence.host_away is None else presence.host_away
    runs = is_awake(room, away)
    pause_began = now if presence.pause_began is None else presence.pause_began
    if not (room.playing and runs):
        room = replace(room, turn_began=None)
    elif room.turn_began is None:
        room = replace(room, turn_began=now)
    return room.with_presence(
        away=away or NOTHING,
        claims=claims or NOTHING,
        giving_up=giving_up,
        playing_on=presence.playing_on if giving_up else (),
        host_away=None if host is None or host in here else host_away,
        pause_began=pause_began if runs and room.setup.deals_again and not room.playing else None,
        idle=idling_left(room, now) == 0,
    )


def is_awake(room: Room, away: Container[str]) -> bool:
    """Whether a match would run: someone with a say is at their seat or, if none sits, watches."""
    seated = [s.player for s in room.setup.seats if not s.bot and room.has_say(s.player)]
    attended = any(p not in away for p in seated) if seated else bool(room.members_with_say)
    return attended or policy_of(room).never_pauses


def grace_left(room: Room, player: str, now: float) -> float | None:
    """The seconds for which a seat is still kept for someone who is away; None if they are here."""
    return max(0, grace_ends(room, player) - now) if player in room.presence.away else None


def grace_ends(room: Room, absentee: str) -> float:
    return room.presence.away[absentee] + AWAY_GRACE


def idle_at(room: Room) -> float | None:
    """With no clock, when whoever is on turn will have kept the table waiting for too long."""
    if room.turn_began is None or room.setup.turn_seconds is not None:
        return None
    return room.turn_began + IDLE_GRACE


def idling_left(room: Room, now: float) -> float | None:
    return None if (at := idle_at(room)) is None else max(0, at - now)


def claimable(room: Room, seat: Seat) -> bool:
    """Whoever grants a claim may be the claimant too, so a hand must not be theirs to free."""
    locked = seat.invited or policy_of(room).seats_locked
    return not locked and state_of(room, seat) not in ("barred", "vacant")
