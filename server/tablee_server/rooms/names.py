"""Brings a new or an erased name to the rooms in this node's memory.

The others read an erased name from the store, and get a new one when its player comes back.
"""

from tablee_server.rooms.model.commands import Command, Erase, Rename, ReplaceName
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.system_caller import SystemCaller
from tablee_server.runtime.caller import Expelled, NameChanged
from tablee_server.runtime.events import EventBus


def follow_names(registry: RoomRegistry, events: EventBus) -> None:
    def send(command: Command, player: str) -> None:
        registry.submit(SystemCaller(player), command, lambda reply: None)

    def showing_in_last_match(player: str) -> list[str]:
        """The database leads to their seats, but not to the last match of a room that they left."""
        rooms = {code: runner.room for code, runner in registry.runners.items()}
        return [
            code
            for code, room in rooms.items()
            if room is None or (room.last and player in (seat.player for seat in room.last.seats))
        ]

    def on_name_changed(event: NameChanged) -> None:
        for code in registry.runners.keys() & event.rooms:
            send(Rename(room=code, name=event.name), event.player)
        for code in showing_in_last_match(event.player) if event.imposed else ():
            send(ReplaceName(room=code, name=event.name), event.player)

    def on_expelled(event: Expelled) -> None:
        for code in showing_in_last_match(event.target) if event.why == "forgotten" else ():
            send(Erase(room=code), event.target)

    events.subscribe(NameChanged, on_name_changed)
    events.subscribe(Expelled, on_expelled)
