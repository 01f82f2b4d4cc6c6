"""What a room must next do by itself, and when."""

from typing import Literal

from msgspec import Struct

from tablee_server.rooms.model.hosting import next_host
from tablee_server.rooms.model.room import Room

HOST_GRACE = 60


class Deadline(Struct, frozen=True, order=True):
    at: float
    what: Literal["bot", "stand_in", "clock", "new_host"]


def next_deadline(room: Room) -> Deadline | None:
    move, host = _move_due(room), _host_due(room)
    return min(move, host) if move and host else move or host


def time_left(room: Room, now: float) -> int | None:
    """Milliseconds, on a clock that starts afresh after a pause."""
    seconds = room.setup.turn_seconds
    if seconds is None or not room.playing:
        return None
    spent = 0 if room.turn_began is None else now - room.turn_began
    return max(0, round((seconds - spent) * 1000))


def _move_due(room: Room) -> Deadline | None:
    if room.turn_began is None or (turn := room.turn) is None:
        return None
    seat, seconds = room.setup.seats[turn], room.setup.turn_seconds
    if seat.bot or seat.stand_in:
        return Deadline(room.turn_began + room.config.bot_delay, "bot" if seat.bot else "stand_in")
    return None if seconds is None else Deadline(room.turn_began + seconds, "clock")


def _host_due(room: Room) -> Deadline | None:
    if room.presence.host_away is None:
        return None
    heir = next_host(room)
    if heir is None or heir in room.presence.away:
        return None
    return Deadline(room.presence.host_away + HOST_GRACE, "new_host")
