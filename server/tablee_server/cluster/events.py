"""Carries broadcast events to every node, even one whose link was broken when they were sent."""

import itertools
import time
from collections import deque
from collections.abc import Callable

from tablee_protocol.model import Model
from tablee_server.cluster.bus import EVERYONE, Bus
from tablee_server.cluster.messages import Tell
from tablee_server.runtime.events import E, EventBus, RetainedEvent

KEPT_SECONDS = 60
KEPT_EVENTS = 1000


class SharedEventBus(EventBus):
    def __init__(self, bus: Bus, me: str) -> None:
        super().__init__()
        self._bus = bus
        self._me = me
        self._kinds: dict[str, type[Model]] = {}
        self._retained: dict[str, dict[tuple[type, str], RetainedEvent]] = {me: {}}
        """By node, since for a moment both a room's old owner and its new one may speak of it."""
        self._serials = itertools.count(1)
        self._recent: deque[tuple[float, Tell]] = deque(maxlen=KEPT_EVENTS)
        self._heard: deque[tuple[str, int]] = deque(maxlen=KEPT_EVENTS)

    def subscribe(self, kind: type[E], handler: Callable[[E], object]) -> None:
        super().subscribe(kind, handler)
        if issubclass(kind, Model):
            self._kinds[kind.model_fields["type"].default] = kind

    @property
    def reaches_all(self) -> bool:
        return not self._bus.fault

    def broadcast(self, event: Model) -> None:
        message = Tell(next(self._serials), event.model_dump(mode="json"))
        self._bus.send(EVERYONE, message)
        if isinstance(event, RetainedEvent):
            self._retain(self._me, event)
        else:
            self._recent.append((time.monotonic(), message))
            self.publish(event)

    def receive(self, node: str, message: Tell) -> None:
        if (kind := self._kinds.get(message.event["type"])) is None:
            return
        event = kind.model_validate(message.event)
        if isinstance(event, RetainedEvent):
            self._retain(node, event)
        elif (node, message.serial) not in self._heard:
            self._heard.append((node, message.serial))
            self.publish(event)

    def repeat_to(self, node: str) -> None:
        """All that it may have missed of this node's events."""
        for event in self._retained[self._me].values():
            self._bus.send(node, Tell(0, event.model_dump(mode="json")))
        for sent, message in self._recent:
            if time.monotonic() - sent < KEPT_SECONDS:
                self._bus.send(node, message)

    def withdraw_those_of(self, node: str) -> None:
        for event in self._retained.pop(node, {}).values():
            self._withdraw(event)

    def _retain(self, node: str, event: RetainedEvent) -> None:
        retained, key = self._retained.setdefault(node, {}), (type(event), event.key)
        if event != event.withdrawn():
            retained[key] = event
            self.publish(event)
        elif retained.pop(key, None):
            self._withdraw(event)

    def _withdraw(self, event: RetainedEvent) -> None:
        key = type(event), event.key
        others = (retained[key] for retained in self._retained.values() if key in retained)
        self.publish(next(others, event.withdrawn()))
