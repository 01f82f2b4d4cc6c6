"""Where rooms run: all in this process, or across a cluster (`cluster.node`)."""

import asyncio
from collections.abc import Callable, Mapping

from tablee_server.rooms.model.member import Rooms
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.store import RoomStore
from tablee_server.rooms.surroundings import Surroundings
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus


class Topology:
    """A server that is alone. `host`, `join`, `leave` and `close` are called in that order."""

    def __init__(self) -> None:
        self.news = EventBus()
        self.orphans = asyncio.Event()
        """Set when rooms that never pause may have stopped."""

    def host(self, around: Surroundings, max_rooms: int | None) -> tuple[RoomRegistry, Rooms]:
        """The rooms that run here, and the way to every room."""
        directory = RoomRegistry(around, max_rooms)
        return directory, directory

    async def join(self, clock: Clock, stranded: Callable[[], None]) -> None:
        """Calls `stranded` while players are better off elsewhere. Raises `CannotStart`."""

    async def leave(self) -> None:
        """Hand the rooms over, once they have stopped."""

    async def close(self) -> None:
        """Once the last connection has gone."""

    def faults(self) -> Mapping[str, str | None]:
        return {}

    def in_charge(self) -> bool:
        """Of the chores that one server does for all."""
        return True

    async def never_pausing(self, store: RoomStore) -> list[str]:
        """The rooms that this server should see are playing on."""
        return await store.never_pausing()
