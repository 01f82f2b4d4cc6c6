"""Where rooms run: all in this process, or across a cluster (`cluster.node`)."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from tablee_server.rooms.interfaces import Dispatcher, Store
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

Fields = dict[str, Any]
ALONE = ""
"""The id of a server that is no node."""


class Topology:
    """A server that is alone. Its first five methods are called once each, in their order."""

    def __init__(self) -> None:
        self.events = EventBus()
        self.orphans = asyncio.Event()
        """Set when rooms that never pause may have stopped."""
        self.answer: Callable[[Fields], Fields | None] = lambda question: None
        """What this server says to `ask_all`."""

    def own_rooms(self, store: Store) -> Store:
        """The store, as the rooms that run here are to see it."""
        return store

    def dispatcher(self, registry: RoomRegistry, budgets: Budgets, tasks: Tasks) -> Dispatcher:
        """The way to every room, given those that run here."""
        return registry

    async def join(self, clock: Clock, stranded: Callable[[], None]) -> None:
        """Calls `stranded` while players are better off elsewhere. Raises `CannotStart`."""

    async def leave(self) -> None:
        """Hand the rooms over, once they have stopped."""

    async def close(self) -> None:
        """Once the last connection has gone."""

    def faults(self) -> Mapping[str, str | None]:
        return {}

    async def ask_all(self, question: Fields) -> dict[str, Fields | None]:
        """Each server's `answer` by its id, or None if it gave none in time."""
        return {ALONE: self.answer(question)}

    def in_charge(self) -> bool:
        """Of the chores that one server does for all."""
        return True

    async def never_pausing(self, store: RoomStore) -> list[str]:
        """The rooms that this server should see are playing on."""
        return await store.never_pausing()
