"""What a room must next do by itself, and when."""

from typing import Literal

from msgspec import Struct

from tablee_server.rooms.model.giving_up import carries_at
from tablee_server.rooms.model.hosting import next_host
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.presence import idle_at
from tablee_server.rooms.model.room import Room
from tablee_server.rooms.model.schedule import deal_at

HOST_GRACE = 60
PACES = {"slow": 2.5, "normal": 1, "fast": 0.4}
"""How many times the server's `bot_delay` a bot waits."""


class Deadline(Struct, frozen=True, order=True):
    at: float
    what: Literal["bot", "stand_in", "clock", "deal", "new_host", "settle"]
    """`settle` is for what `settle.py` finds by itself, once the time has come."""


def next_deadline(room: Room) -> Deadline | None:
    move = _move_due(room)
    if room.presence.host_away is None and not room.presence.giving_up:
        return move
    return min(filter(None, (move, _host_due(room), _vote_due(room))), default=None)


def time_left(room: Room, now: float) -> int | None:
    """Milliseconds, on a clock that starts afresh after a pause."""
    seconds = room.setup.turn_seconds
    if seconds is None or not room.playing:
        return None
    spent = 0 if room.turn_began is None else now - room.turn_began
    return max(0, round((seconds - spent) * 1000))


def _move_due(room: Room) -> Deadline | None:
    if room.turn_began is None or (turn := room.turn) is None:
        return None if (at := deal_at(room)) is None else Deadline(at, "deal")
    seat, seconds = room.setup.seats[turn], room.setup.turn_seconds
    if room.setup.schedule and room.setup.schedule.hurried:
        return Deadline(room.turn_began, "bot" if seat.bot else "stand_in")
    if seat.bot or seat.stand_in:
        delay = 0 if room.presence.skipping else room.config.bot_delay * PACES[room.setup.pace]
        return Deadline(room.turn_began + delay, "bot" if seat.bot else "stand_in")
    if seconds is not None:
        return Deadline(room.turn_began + seconds, "clock")
    return None if room.presence.idle or (at := idle_at(room)) is None else Deadline(at, "settle")


def _vote_due(room: Room) -> Deadline | None:
    return None if (at := carries_at(room)) is None else Deadline(at, "settle")


def _host_due(room: Room) -> Deadline | None:
    if room.presence.host_away is None or policy_of(room).waits_for_all:
        return None
    heir = next_host(room)
    if heir is None or heir in room.presence.away:
        return None
    return Deadline(room.presence.host_away + HOST_GRACE, "new_host")
