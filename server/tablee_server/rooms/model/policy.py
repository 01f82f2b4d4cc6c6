"""What a room allows. Other code reads one of these fields, and never the reasons behind it."""

from msgspec import Struct

from tablee_server.rooms.model.room import ERASED_NAME, Room


class RoomPolicy(Struct, frozen=True):
    rated: bool
    """The match on show counts for ratings."""
    host_locked: bool
    """The host can't change the room or remove a player, and nobody calls another's stand-in."""
    seats_locked: bool
    """No seat can be claimed."""
    never_pauses: bool
    """The match goes on with nobody in the room."""
    needs_clock: bool
    needs_ready: bool
    """A match starts only once everyone seated has said that they are ready."""


def policy_of(room: Room) -> RoomPolicy:
    rated = room.match is not None and room.match.rated
    among_strangers = room.config.public and room.setup.listed
    contested = room.playing and (rated or among_strangers)
    return RoomPolicy(
        rated=rated,
        host_locked=room.playing and rated,
        seats_locked=contested,
        never_pauses=contested and _counts_against_someone(room),
        needs_clock=among_strangers,
        needs_ready=among_strangers,
    )


def _counts_against_someone(room: Room) -> bool:
    """Only the limit on each player's rooms bounds the matches that play on unattended."""
    return any(
        seat.player not in room.setup.barred and not (seat.stand_in and seat.name == ERASED_NAME)
        for seat in room.people
    )
