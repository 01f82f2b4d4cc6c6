"""Brings a new or an erased name to the rooms in this node's memory.

The others read an erased name from the store, and get a new one when its player comes back.
"""

from tablee_server.rooms.model.commands import Command, Erase, Rename
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.system_caller import SystemCaller
from tablee_server.runtime.caller import Expelled, NameChanged
from tablee_server.runtime.events import EventBus


def follow_names(registry: RoomRegistry, events: EventBus) -> None:
    def send(command: Command, player: str) -> None:
        registry.submit(SystemCaller(player), command, lambda reply: None)

    def on_name_changed(event: NameChanged) -> None:
        for code in registry.runners.keys() & event.rooms:
            send(Rename(room=code, name=event.name), event.player)

    def on_expelled(event: Expelled) -> None:
        """`PlayerRemover` finds their seats, but not the last match of a room that they left."""
        if event.why != "forgotten":
            return
        for code, runner in registry.runners.items():
            room = runner.room
            if room is None or (room.last and event.target in (s.player for s in room.last.seats)):
                send(Erase(room=code), event.target)

    events.subscribe(NameChanged, on_name_changed)
    events.subscribe(Expelled, on_expelled)
