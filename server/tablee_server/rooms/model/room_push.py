"""Builds the `room` push."""

from tablee_engine.shuffle import commitment
from tablee_protocol.messages.seating import ClaimInfo, RoomPush, ScheduleInfo, SeatInfo
from tablee_server.rooms.model.match import timeouts_left
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.offers import offers
from tablee_server.rooms.model.permissions import claims_go_to, may_write
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import claimable, grace_left
from tablee_server.rooms.model.room import Room, Seat
from tablee_server.rooms.model.schedule import deal_at
from tablee_server.rooms.model.seats import is_ready, state_of
from tablee_server.runtime.player_ids import is_program


def for_everyone(room: Room, now: float) -> RoomPush:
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
        host_name=_host_name(room),
        seats=tuple(_seat_info(room, seat, now) for seat in setup.seats),
        turn_seconds=setup.turn_seconds,
        listed=setup.listed,
        hints=setup.hints,
        stand_ins=policy.stand_ins,
        pace=setup.pace,
        aid=setup.aid,
        needs_ready=policy.needs_ready,
        rated=policy.rated,
        paused=room.paused,
        played=setup.played,
        series=setup.next_match - setup.series_from,
        claims=_claims(room),
        last=room.last,
        schedule=_schedule(room, now),
        seat=None,
        free_text=False,
    )


def for_member(room: Room, member: Member, now: float) -> dict[str, object]:
    """The fields that differ from one member to another."""
    return {
        "seat": room.seat_shown_to(member),
        "may": tuple(offers(room, member, now)),
        "free_text": may_write(room, member),
        "claims_go_to": claims_go_to(room, member.player),
    }


def shown(room: Room) -> object:
    """All that the push depends on."""
    presence = room.presence
    waits = presence.away, presence.host_away, presence.idle, presence.timeouts, room.paused
    asked = presence.giving_up, _claims(room)
    return room.setup, room.last, waits, presence.pause_began, asked, _host_name(room)


def _seat_info(room: Room, seat: Seat, now: float) -> SeatInfo:
    grace, state = grace_left(room, seat.player, now), state_of(room, seat)
    grace_ms = None if grace is None else round(grace * 1000)
    return SeatInfo(
        player=seat.player,
        name=seat.name,
        bot=seat.bot,
        program=is_program(seat.player),
        invited=seat.invited,
        state=state,
        portrait=seat.portrait,
        connected=grace is None,
        stand_in=seat.stand_in,
        stand_in_ms=grace_ms if room.playing and not seat.stand_in else None,
        claim_ms=grace_ms if grace is not None and claimable(room, seat) else None,
        timeouts_left=timeouts_left(room, seat),
        # So that no client waits for a vacant seat.
        ready=is_ready(room, seat) or state == "vacant",
        gives_up=seat.player in room.presence.giving_up,
        wins=seat.wins,
    )


def _schedule(room: Room, now: float) -> ScheduleInfo | None:
    if (schedule := room.setup.schedule) is None:
        return None
    at = deal_at(room)
    return ScheduleInfo(
        part_of=schedule.part_of,
        matches=schedule.matches,
        next_ms=None if at is None else max(0, round((at - now) * 1000)),
        finished=room.setup.schedule_finished,
    )


def _claims(room: Room) -> tuple[ClaimInfo, ...]:
    claims = room.presence.claims.items()
    return tuple(ClaimInfo(player=p, name=c.member.name, owner=c.owner) for p, c in claims)


def _host_name(room: Room) -> str | None:
    if room.seat_of(host := room.setup.host) is not None:
        return None
    return next((member.name for member in room.presence.members if member.player == host), None)
