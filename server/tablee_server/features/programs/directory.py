"""What every node knows of the programs that take invitations, and of the rooms that want them."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self, TypeVar

from tablee_protocol.model import Many
from tablee_server.runtime.events import EventBus, RetainedEvent

LISTED = 50


class Offer(RetainedEvent):
    """One connection takes invitations. Its node says so."""

    type: Literal["program_offer"] = "program_offer"
    id: str
    player: str
    name: str
    address: str
    games: Many[str]
    rooms: int
    since: int

    @property
    def key(self) -> str:
        return self.id

    def withdrawn(self) -> Self:
        return self.model_copy(update={"games": ()})


class Booking(RetainedEvent):
    """A room has a program, or waits for it. The room's owner says so."""

    type: Literal["program_booking"] = "program_booking"
    room: str
    player: str
    game: str
    address: str
    """Of whoever asked for it."""
    state: Literal["awaited", "present"] | None

    @property
    def key(self) -> str:
        return f"{self.room} {self.player}"

    def withdrawn(self) -> Self:
        return self.model_copy(update={"state": None})


Entry = TypeVar("Entry", Offer, Booking)


class ProgramDirectory:
    def __init__(self, events: EventBus, shared_out: bool) -> None:
        """If `shared_out`, one address gets no more than half of a program's rooms."""
        self._shared_out = shared_out
        self._offers: dict[str, dict[str, Offer]] = {}
        self._bookings: dict[str, dict[str, Booking]] = {}
        events.subscribe(Offer, lambda offer: _note(self._offers, offer))
        events.subscribe(Booking, lambda booking: _note(self._bookings, booking))

    def offer_of(self, player: str, game: str) -> Offer | None:
        """The latest, since an earlier connection may have died unnoticed."""
        offers = [offer for offer in self._offers.get(player, {}).values() if game in offer.games]
        return max(reversed(offers), key=lambda offer: offer.since, default=None)

    def served(self, offer: Offer) -> list[Booking]:
        """The rooms that it is in, and then those that wait for it and fit, the earliest first."""
        theirs = self._bookings.get(offer.player, {}).values()
        bookings = [one for one in theirs if self.offer_of(one.player, one.game) == offer]
        served = [one for one in bookings if one.state == "present"]
        for booking in bookings:
            if booking.state == "awaited" and self._fits(offer, served, booking.address):
                served.append(booking)
        return served

    def has_room(self, offer: Offer, address: str | None = None) -> bool:
        """For one more invitation: from this address or, with none, from anyone."""
        return self._fits(offer, self.served(offer), address)

    def available(self, game: str, address: str) -> list[Offer]:
        """Those that this address can invite. Addresses take turns, so that none fills the list."""
        offers = filter(None, (self.offer_of(player, game) for player in self._offers))
        free = [offer for offer in offers if self.has_room(offer, address)]
        return _in_turns(sorted(free, key=lambda offer: offer.since))[:LISTED]

    def _fits(self, offer: Offer, served: list[Booking], address: str | None) -> bool:
        share = math.ceil(offer.rooms / 2) if self._shared_out else offer.rooms
        return len(served) < offer.rooms and sum(one.address == address for one in served) < share


def _note(by_player: dict[str, dict[str, Entry]], entry: Entry) -> None:
    theirs = by_player.setdefault(entry.player, {})
    theirs[entry.key] = entry
    if entry == entry.withdrawn():
        del theirs[entry.key]
    if not theirs:
        del by_player[entry.player]


def _in_turns(offers: Iterable[Offer]) -> list[Offer]:
    seen: Counter[str] = Counter()

    def turn(offer: Offer) -> int:
        seen[offer.address] += 1
        return seen[offer.address]

    return sorted(offers, key=turn)
