"""Lists the listed rooms that have someone in them, and tells those who follow the list."""

import math
from typing import Literal, Self

from tablee_protocol.limits import LOBBY_PAGE
from tablee_protocol.messages.hall import GetLobby, Listing, Lobby, LobbyChanged
from tablee_server.rooms.events import RoomChanged, RoomUnloaded
from tablee_server.rooms.model.policy import policy_of
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.caller import Caller, Disconnected, push_to_all
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.events import EventBus, RetainedEvent
from tablee_server.runtime.player_ids import is_program

PUSH_EVERY_SECONDS = 0.5

Page = tuple[str | None, int]


class Listed(RetainedEvent):
    """How a room shows in the lobby, if it does."""

    type: Literal["listed"] = "listed"
    room: str
    listing: Listing | None

    @property
    def key(self) -> str:
        return self.room

    def withdrawn(self) -> Self:
        return self.model_copy(update={"listing": None})


class LobbyService:
    def __init__(self, events: EventBus, clock: Clock) -> None:
        self._own: dict[str, Listing] = {}
        """The rooms of this process, as last published."""
        self._all: dict[str, Listing] = {}
        self._order: dict[str | None, list[Listing]] = {}
        """By game, and under None for all; empty while it has to be worked out again."""
        self._followers: dict[Caller, Page] = {}
        self._shown: dict[Page, LobbyChanged] = {}
        self._events = events
        self._clock = clock
        self._timer: Timer | None = None
        events.subscribe(RoomChanged, lambda event: self._show(event.room.code, event.room))
        events.subscribe(RoomUnloaded, lambda event: self._show(event.code, None))
        events.subscribe(Listed, self._on_listed)
        events.subscribe(Disconnected, lambda event: self._followers.pop(event.caller, None))

    def read(self, caller: Caller, request: GetLobby) -> Lobby:
        self._followers.pop(caller, None)
        wanted = request.game, request.page
        if request.follow:
            self._followers[caller] = wanted
            self._shown.pop(wanted, None)
        page = self._page(wanted)
        return Lobby(rooms=page.rooms, page=page.page, pages=page.pages)

    def _show(self, code: str, room: Room | None) -> None:
        listing = _listing(room) if room and room.setup.listed and room.members_with_say else None
        if listing != self._own.get(code):
            _put(self._own, code, listing)
            self._events.broadcast(Listed(room=code, listing=listing))

    def _on_listed(self, event: Listed) -> None:
        _put(self._all, event.room, event.listing)
        self._order = {}
        if self._followers and self._timer is None:
            self._timer = self._clock.call_later(PUSH_EVERY_SECONDS, self._tell_followers)

    def _tell_followers(self) -> None:
        readers: dict[Page, list[Caller]] = {}
        for caller, wanted in self._followers.items():
            readers.setdefault(wanted, []).append(caller)
        # Any number of pages past the last are the same one, made and encoded once.
        pages = {real: self._page(real) for real in set(map(self._real, readers))}
        before, self._shown = self._shown, {wanted: pages[self._real(wanted)] for wanted in readers}
        self._timer = None
        told: dict[Page, list[Caller]] = {}
        for wanted, page in self._shown.items():
            if page != before.get(wanted):
                told.setdefault(self._real(wanted), []).extend(readers[wanted])
        for real, callers in told.items():
            push_to_all(callers, pages[real])

    def _real(self, wanted: Page) -> Page:
        game, page = wanted
        return game, min(page, self._pages(game) - 1)

    def _page(self, wanted: Page) -> LobbyChanged:
        game, page = self._real(wanted)
        shown = self._rooms(game)[page * LOBBY_PAGE : (page + 1) * LOBBY_PAGE]
        return LobbyChanged(rooms=tuple(shown), page=page, pages=self._pages(game))

    def _pages(self, game: str | None) -> int:
        return max(1, math.ceil(len(self._rooms(game)) / LOBBY_PAGE))

    def _rooms(self, game: str | None) -> list[Listing]:
        if not self._order:
            self._order[None] = sorted(self._all.values(), key=lambda r: r.free_seats > 0)[::-1]
            for room in self._order[None]:
                self._order.setdefault(room.game, []).append(room)
        return self._order.get(game, [])


def _put(listings: dict[str, Listing], code: str, listing: Listing | None) -> None:
    if listing is None:
        listings.pop(code, None)
    else:
        listings[code] = listing


def _listing(room: Room) -> Listing:
    setup = room.setup
    return Listing(
        room=room.code,
        game=setup.game,
        status=setup.status,
        players=tuple(seat.name for seat in setup.occupied),
        free_seats=0 if room.playing else room.game.max_seats - len(setup.occupied),
        turn_seconds=setup.turn_seconds,
        rated=room.playing and policy_of(room).rated,
        programs=tuple(at for at, seat in enumerate(setup.occupied) if is_program(seat.player)),
    )
