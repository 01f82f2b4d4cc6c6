"""What a room publishes, on the node that runs it, once a change is stored and sent."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from tablee_server.rooms.model.room import Match, Room


class RoomChanged(NamedTuple):
    """It has come into memory, or its setup or its members have changed. A move alone is none."""

    room: Room


class MatchFinished(NamedTuple):
    """It was played out or abandoned."""

    room: Room
    match: Match


class RoomUnloaded(NamedTuple):
    """It has left this node's memory."""

    code: str


class SeatingRefused(NamedTuple):
    """A write that gave these players a part did not hold, so one may have no right to be here."""

    players: Set[str]


def events_between(before: Room | None, room: Room) -> Iterator[RoomChanged | MatchFinished]:
    if before is None:
        yield RoomChanged(room)
    elif room.setup != before.setup or room.presence.members is not before.presence.members:
        yield RoomChanged(room)
        if (match := room.match) and match.result and room.seq != before.seq:
            yield MatchFinished(room, match)
