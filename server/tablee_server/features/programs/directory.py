"""What every node knows of the programs that take invitations, and of the rooms that want them."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, Self, TypeVar

from tablee_protocol.model import Many
from tablee_server.runtime.events import EventBus, RetainedEvent

LISTED = 50


class ProgramListing(RetainedEvent):
    """One connection takes invitations. Its node says so."""

    type: Literal["program_listing"] = "program_listing"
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


Entry = TypeVar("Entry", ProgramListing, Booking)


class ProgramDirectory:
    def __init__(self, events: EventBus, shared_out: bool) -> None:
        """If `shared_out`, one address gets no more than half of a program's rooms."""
        self._shared_out = shared_out
        self._listings: dict[str, dict[str, ProgramListing]] = {}
        self._latest: dict[str, dict[str, ProgramListing]] = {}
        """By player, and then by game."""
        self._bookings: dict[str, dict[str, Booking]] = {}
        events.subscribe(ProgramListing, self._on_listing)
        events.subscribe(Booking, lambda booking: _note(self._bookings, booking))

    def listing_of(self, player: str, game: str) -> ProgramListing | None:
        """The latest, since an earlier connection may have died unnoticed."""
        return self._latest.get(player, {}).get(game)

    def served(self, listing: ProgramListing) -> list[Booking]:
        """The rooms that it is in, and then those that wait for it and fit, the earliest first."""
        latest = self._latest.get(listing.player, {})
        games = {game for game, one in latest.items() if one.id == listing.id}
        theirs = self._bookings.get(listing.player, {}).values() if games else ()
        bookings = [one for one in theirs if one.game in games]
        served = [one for one in bookings if one.state == "present"]
        taken, share = Counter(one.address for one in served), self._share(listing)
        for booking in bookings:
            if len(served) >= listing.rooms:
                break
            if booking.state == "awaited" and taken[booking.address] < share:
                served.append(booking)
                taken[booking.address] += 1
        return served

    def has_room(self, listing: ProgramListing, address: str | None = None) -> bool:
        """For one more invitation: from this address or, with none, from anyone."""
        served = self.served(listing)
        taken = sum(one.address == address for one in served)
        return len(served) < listing.rooms and taken < self._share(listing)

    def available(self, game: str, address: str) -> list[ProgramListing]:
        """Those that this address can invite. Addresses take turns, so that none fills the list."""
        listings = (latest[game] for latest in self._latest.values() if game in latest)
        free = [listing for listing in listings if self.has_room(listing, address)]
        return _in_turns(sorted(free, key=lambda listing: listing.since))[:LISTED]

    def _share(self, listing: ProgramListing) -> int:
        return math.ceil(listing.rooms / 2) if self._shared_out else listing.rooms

    def _on_listing(self, listing: ProgramListing) -> None:
        _note(self._listings, listing)
        if theirs := self._listings.get(listing.player):
            in_order = sorted(theirs.values(), key=lambda one: one.since)
            self._latest[listing.player] = {game: one for one in in_order for game in one.games}
        else:
            self._latest.pop(listing.player, None)


def _note(by_player: dict[str, dict[str, Entry]], entry: Entry) -> None:
    theirs = by_player.setdefault(entry.player, {})
    theirs[entry.key] = entry
    if entry == entry.withdrawn():
        del theirs[entry.key]
    if not theirs:
        del by_player[entry.player]


def _in_turns(listings: Iterable[ProgramListing]) -> list[ProgramListing]:
    seen: Counter[str] = Counter()

    def turn(listing: ProgramListing) -> int:
        seen[listing.address] += 1
        return seen[listing.address]

    return sorted(listings, key=turn)
