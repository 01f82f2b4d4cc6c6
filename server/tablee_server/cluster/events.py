"""News that reaches every node, even one whose link was broken when it was published."""

import itertools
import time
from collections import deque
from typing import get_args

from tablee_protocol.messages.hall import Listing
from tablee_server.cluster.bus import EVERYONE, Bus
from tablee_server.cluster.messages import Tell
from tablee_server.runtime.events import EventBus, Item, Listed

KEPT_SECONDS = 60
KEPT_ITEMS = 1000

_ITEMS: dict[str, type[Item]] = {
    model.model_fields["type"].default: model for model in get_args(Item)
}


class SharedEventBus(EventBus):
    def __init__(self, bus: Bus, me: str) -> None:
        super().__init__()
        self._bus = bus
        self._me = me
        self._listings: dict[str, dict[str, Listing]] = {me: {}}
        """By node, since for a moment both a room's old owner and its new one may list it."""
        self._serials = itertools.count(1)
        self._recent: deque[tuple[float, Tell]] = deque(maxlen=KEPT_ITEMS)
        self._heard: deque[tuple[str, int]] = deque(maxlen=KEPT_ITEMS)

    def publish(self, item: Item) -> None:
        message = Tell(next(self._serials), item.model_dump(mode="json"))
        self._bus.send(EVERYONE, message)
        if isinstance(item, Listed):
            self._list(self._me, item)
        else:
            self._recent.append((time.monotonic(), message))
            super().publish(item)

    def receive(self, node: str, message: Tell) -> None:
        if (model := _ITEMS.get(message.item["type"])) is None:
            return
        item = model.model_validate(message.item)
        if isinstance(item, Listed):
            self._list(node, item)
        elif (node, message.serial) not in self._heard:
            self._heard.append((node, message.serial))
            super().publish(item)

    def repeat_to(self, node: str) -> None:
        """All that it may have missed of this node's news."""
        for code, listing in self._listings[self._me].items():
            item = Listed(room=code, listing=listing)
            self._bus.send(node, Tell(0, item.model_dump(mode="json")))
        for published, message in self._recent:
            if time.monotonic() - published < KEPT_SECONDS:
                self._bus.send(node, message)

    def unlist(self, node: str) -> None:
        for code in self._listings.pop(node, {}):
            self._show(code)

    def _list(self, node: str, item: Listed) -> None:
        listings = self._listings.setdefault(node, {})
        if item.listing:
            listings[item.room] = item.listing
            super().publish(item)
        elif listings.pop(item.room, None):
            self._show(item.room)

    def _show(self, code: str) -> None:
        left = (listings[code] for listings in self._listings.values() if code in listings)
        super().publish(Listed(room=code, listing=next(left, None)))
