"""What a room allows. Other code reads one of these fields, and never the reasons behind it."""

from msgspec import Struct

from tablee_server.rooms.model.room import Room


class RoomPolicy(Struct, frozen=True):
    rated: bool
    """The match on show counts for ratings."""
    host_locked: bool
    """The host can't change the room or remove a player."""
    seats_locked: bool
    """No seat can be claimed."""
    stand_ins: bool
    """Players may call a stand-in for each other."""
    may_forbid_stand_ins: bool
    waits_for_all: bool
    """The host has forbidden stand-ins in this match, and keeps the role even while away."""
    absent_vote: bool
    """Giving up needs the vote of those who are away too, so that nobody dodges a loss."""
    local_grants: bool
    """With nobody seated there, someone on the server's own machine may answer claims."""
    never_pauses: bool
    """The match goes on with nobody in the room."""
    needs_clock: bool
    needs_ready: bool
    """A match starts only once everyone seated has said that they are ready."""
    has_host: bool = True
    may_give_up: bool = True


def policy_of(room: Room) -> RoomPolicy:
    setup = room.setup
    if setup.schedule:
        return _scheduled(setup.schedule.never_pauses and not setup.schedule_finished)
    rated = room.match is not None and room.match.rated and (not room.last or room.last.rated)
    among_strangers = room.config.public and (setup.listed or setup.strangers)
    at_stake = room.playing and rated
    contested = at_stake or (room.playing and among_strangers)
    return RoomPolicy(
        rated=rated,
        host_locked=at_stake,
        seats_locked=contested,
        stand_ins=not at_stake and (setup.stand_ins or among_strangers),
        may_forbid_stand_ins=not (at_stake or among_strangers),
        waits_for_all=room.playing and not (contested or setup.stand_ins),
        absent_vote=at_stake,
        local_grants=not room.config.public,
        never_pauses=contested and _counts_against_someone(room),
        needs_clock=among_strangers,
        needs_ready=among_strangers,
    )


def _scheduled(never_pauses: bool) -> RoomPolicy:
    return RoomPolicy(
        rated=False,
        host_locked=False,
        seats_locked=True,
        stand_ins=True,
        may_forbid_stand_ins=False,
        waits_for_all=False,
        absent_vote=True,
        local_grants=False,
        never_pauses=never_pauses,
        needs_clock=never_pauses,
        needs_ready=False,
        has_host=False,
        may_give_up=False,
    )


def _counts_against_someone(room: Room) -> bool:
    """Only the limit on each player's rooms bounds the matches that play on unattended."""
    return any(seat.may_return for seat in room.seats_with_say)
