"""Typed events, by which parts of the server hear of each other without importing each other."""

from collections.abc import Callable
from typing import Any, Self, TypeVar

import structlog

from tablee_protocol.model import Model

log = structlog.get_logger(__name__)

E = TypeVar("E")


class RetainedEvent(Model):
    """A broadcast that holds until its node replaces it or leaves, so that new nodes get it too."""

    @property
    def key(self) -> str:
        """What it is about."""
        raise NotImplementedError

    def withdrawn(self) -> Self:
        """The event which says that this one no longer holds."""
        raise NotImplementedError


class EventBus:
    """Events are not stored. What must outlast a crash is also looked for in the database."""

    def __init__(self) -> None:
        self._handlers: dict[type, list[Callable[[Any], object]]] = {}

    def subscribe(self, kind: type[E], handler: Callable[[E], object]) -> None:
        """The handler is called at once, so it must not wait: it spawns a task for slow work."""
        self._handlers.setdefault(kind, []).append(handler)

    def publish(self, event: object) -> None:
        """Tell the subscribers of this process. One that raises harms no other."""
        for handler in self._handlers.get(type(event), ()):
            try:
                handler(event)
            except Exception as error:
                log.error("a subscriber failed", kind=type(event).__name__, exc_info=error)

    @property
    def reaches_all(self) -> bool:
        """Whether a broadcast made now would leave for the other nodes."""
        return True

    def broadcast(self, event: Model) -> None:
        """Tell the subscribers of every node. The event's `type` field names it between them."""
        self.publish(event)
