"""The listed rooms that have someone in them."""

import math

from tablee_protocol.limits import LOBBY_PAGE
from tablee_protocol.messages.hall import GetLobby, Listing, Lobby, LobbyChanged
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.pushes import broadcast
from tablee_server.rooms.model.room import Room
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.events import EventBus, Item, Listed

PUSH_EVERY_SECONDS = 0.5

Page = tuple[str | None, int]


class LobbyService:
    def __init__(self, news: EventBus, clock: Clock) -> None:
        self._own: dict[str, Listing] = {}
        """The rooms of this process, as last published."""
        self._all: dict[str, Listing] = {}
        self._order: list[Listing] | None = None
        self._followers: dict[Member, Page] = {}
        self._shown: dict[Page, LobbyChanged] = {}
        self._news = news
        self._clock = clock
        self._timer: Timer | None = None
        news.listen(self._hear)

    def show(self, code: str, room: Room | None) -> None:
        listing = _listing(room) if room and room.setup.listed and room.presence.members else None
        if listing != self._own.get(code):
            _put(self._own, code, listing)
            self._news.publish(Listed(room=code, listing=listing))

    def read(self, member: Member, request: GetLobby) -> Lobby:
        self.unfollow(member)
        wanted = request.game, request.page
        if request.follow:
            self._followers[member] = wanted
            self._shown.pop(wanted, None)
        page = self._page(wanted)
        return Lobby(rooms=page.rooms, page=page.page, pages=page.pages)

    def unfollow(self, member: Member) -> None:
        self._followers.pop(member, None)

    def _hear(self, item: Item) -> None:
        if isinstance(item, Listed):
            _put(self._all, item.room, item.listing)
            self._order = None
            if self._followers and self._timer is None:
                self._timer = self._clock.call_later(PUSH_EVERY_SECONDS, self._tell_followers)

    def _tell_followers(self) -> None:
        readers: dict[Page, list[Member]] = {}
        for member, wanted in self._followers.items():
            readers.setdefault(wanted, []).append(member)
        before, self._shown = self._shown, {wanted: self._page(wanted) for wanted in readers}
        self._timer = None
        for wanted, page in self._shown.items():
            if page != before.get(wanted):
                broadcast(readers[wanted], page)

    def _page(self, wanted: Page) -> LobbyChanged:
        game, page = wanted
        if self._order is None:
            self._order = sorted(self._all.values(), key=lambda r: r.free_seats > 0)[::-1]
        rooms = self._order if game is None else [r for r in self._order if r.game == game]
        pages = max(1, math.ceil(len(rooms) / LOBBY_PAGE))
        page = min(page, pages - 1)
        shown = rooms[page * LOBBY_PAGE : (page + 1) * LOBBY_PAGE]
        return LobbyChanged(rooms=tuple(shown), page=page, pages=pages)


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
        players=tuple(seat.name for seat in setup.seats),
        free_seats=0 if room.playing else room.game.max_seats - len(setup.seats),
        turn_seconds=setup.turn_seconds,
        rated=room.match is not None and room.match.rated,
    )
