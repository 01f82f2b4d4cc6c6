"""What every node of a cluster must hear. A single server just tells itself."""

from collections.abc import Callable
from typing import Literal

from tablee_protocol.messages.hall import Listing
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.model import Model


class Listed(Model):
    """How a room shows in the lobby, if it does."""

    type: Literal["listed"] = "listed"
    room: str
    listing: Listing | None


class Expelled(Model):
    """Close the connections of this player or address."""

    type: Literal["expelled"] = "expelled"
    target: str
    why: Literal["banned", "forgotten"]


Item = Listed | Expelled | Announcement


class EventBus:
    def __init__(self) -> None:
        self._listeners: list[Callable[[Item], None]] = []

    def listen(self, listener: Callable[[Item], None]) -> None:
        self._listeners.append(listener)

    def publish(self, item: Item) -> None:
        for listener in self._listeners:
            listener(item)
