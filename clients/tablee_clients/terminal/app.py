"""The application: it holds the connection, and decides which screen is on show."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from textual.app import App
from textual.binding import Binding

from tablee_clients.sdk import Client, Connection, Refusal, Room, connect
from tablee_clients.sdk.address import Address
from tablee_clients.sdk.files import Tokens
from tablee_clients.sdk.links import Target
from tablee_clients.terminal import discovery
from tablee_clients.terminal.api import TerminalApi
from tablee_clients.terminal.chooser import Callback
from tablee_clients.terminal.countdown import Countdown
from tablee_clients.terminal.entry import Entry
from tablee_clients.terminal.finished_match import FinishedMatch
from tablee_clients.terminal.screens.daily import DailyPage
from tablee_clients.terminal.screens.home import Home
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.replay import ReplayPage
from tablee_clients.terminal.screens.room import RoomPage
from tablee_clients.terminal.screens.servers import Servers
from tablee_clients.terminal.screens.tournament import TournamentPage
from tablee_clients.terminal.settings import Settings
from tablee_clients.terminal.style import THEME
from tablee_clients.terminal.words import Words, system_language
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages import AnyPush
from tablee_protocol.messages.identity import GameInfo, Renamed
from tablee_protocol.messages.seating import Removed, ScheduleInfo
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.messages.tournaments import TournamentPush
from tablee_protocol.text import clean


class Terminal(App[None]):
    TITLE = "Tablée"
    CSS_PATH = "style.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS = [Binding("f2", "language"), Binding("ctrl+c", "quit")]  # noqa: RUF012

    def __init__(
        self,
        folder: Path,
        address: str | None = None,
        name: str | None = None,
        language: str | None = None,
        discover: Callable[[discovery.Report], Awaitable[None]] = discovery.discover,
    ) -> None:
        """Raises `ValueError` or `OSError` if the settings in `folder` can't be read."""
        super().__init__()
        self._folder = folder
        self.settings = Settings.load(folder / "settings.json")
        self.settings.name = name or self.settings.name
        self.settings.language = language or self.settings.language
        self.words = Words(self.settings.language or system_language())
        self.given_address, self._given_name = address, name
        self.discover = discover
        self.online = True
        self._client: Client | None = None
        self._entries: dict[str, Entry] = {}
        self._room: Room | None = None
        self._opening = asyncio.Lock()
        self.register_theme(THEME)
        self.theme = THEME.name

    @property
    def player_name(self) -> str:
        return clean(self._client.welcome.name) if self._client else ""

    def title_of(self, game: str) -> str:
        return self.words.of(game).either(
            "title", info.title if (info := self._info(game)) else game
        )

    def credit_of(self, game: str) -> str:
        return clean(((info := self._info(game)) and info.credit) or "")

    async def on_mount(self) -> None:
        address = self.given_address or self.settings.server
        await self.push_screen(Servers(address))
        last = self.settings.room or self.settings.tournament
        if address and self.settings.name and (self.given_address or last):
            self.visit(address, self._given_name, None)

    def visit(self, address: str, name: str | None, password: str | None) -> None:
        """With no name, as whoever this server knows: they may have been renamed, or deleted."""
        self.run_worker(self._visit(address, name, password), group="visit", exclusive=True)

    async def go_to_servers(self) -> None:
        self.workers.cancel_group(self, "visit")
        self.given_address = None
        await self._open(Servers(None))

    async def enter(self, code: str, watch: bool = False) -> None:
        """Go into a room: as a watcher if there is no seat to be had. Raises `Refusal`."""
        assert self._client
        try:
            room = await self._client.join(code, watch=watch)
        except Refusal as refusal:
            if refusal.code not in (ErrorCode.ROOM_FULL, ErrorCode.WRONG_STATUS):
                raise
            room = await self._client.join(code, watch=True)
            if not room.may("reclaim"):
                self.notify(self.words("room.watching"), markup=False)
        await self.show(room)

    async def follow(self, target: Target, watch: bool = False) -> bool:
        """Open what a link leads to, unless that is the home screen. Raises `Refusal`."""
        if target.screen in ("home", "quick"):
            return False
        if target.screen == "replay" and target.argument:
            await self.show_replay(target.argument)
        elif target.screen == "daily":
            await self._show_daily(target.argument)
        elif target.tournament:
            await self.show_tournament(target.tournament, watch or target.watch)
        elif target.room:
            await self._enter_either(target.room, watch or target.watch)
        else:
            named = "me" if target.screen == "me" else "no_code"
            cause = named if target.argument else "page"
            raise Refusal("link", self.words(f"links.{cause}", code=target.argument))
        return True

    async def show(self, room: Room | None, quick_match: str | None = None) -> None:
        """This room, or the home screen, which may start by waiting for a match of a game."""
        assert self._client
        self._remember(room, _part_of(room).tournament)
        await self._open(RoomPage(self._client, room) if room else Home(self._client, quick_match))

    async def show_tournament(self, code: str, watch: bool | None) -> None:
        """Its standings, and then the player's table if it is in play. See `Entry.open`."""
        entry = await Entry.open(self._offering("join_tournament"), code, watch)
        self._entries[code] = entry
        await self._show_standings(entry)
        self._call_to_table(entry)

    async def go_back(self, schedule: ScheduleInfo) -> None:
        """From a room to what it is part of. It enters nobody in a tournament."""
        target = Target.parse(schedule.part_of)
        if entry := self._entries.get(target.tournament or ""):
            await self._show_standings(entry)
        elif target.tournament:
            await self.show_tournament(target.tournament, watch=None)
        elif target.screen == "daily":
            await self._show_daily(target.argument)
        else:
            await self.show(None)

    async def show_replay(self, match_id: str) -> None:
        """Over the screen on show. Raises `Refusal`."""
        assert self._client
        match = await FinishedMatch.open(self._client, match_id)
        if isinstance(self.screen, Servers):
            await self.show(None)
        if not isinstance(self.screen, ReplayPage):
            await self.push_screen(ReplayPage(match))

    def remember_options(self, game: str, options: dict[str, Any]) -> None:
        self.settings.options[game] = options
        self._save()

    def warn(self, error: Exception) -> None:
        self.notify(self.words.explain(error), severity="error", markup=False)

    def action_language(self) -> None:
        self.settings.language = self.words.next_language
        self.words = Words(self.settings.language)
        self._save()
        if isinstance(self.screen, Page):
            self.screen.draw()

    async def _visit(self, address: str, name: str | None, password: str | None) -> None:
        tokens = self._folder / "tokens.json"
        self.settings.name = name or self.settings.name
        try:
            where = Address.parse(address)
            if where.page not in Tokens.load(tokens).tokens:
                name = self.settings.name
            async with connect(address, name, token_file=tokens, password=password) as client:
                self._client, pushes = client, client.pushes()
                self.settings.name = client.welcome.name
                early = client.announcements
                await self._arrive(client, where)
                if client.welcome.name_refused:
                    self.warn(Refusal(ErrorCode.NAME_REFUSED, ""))
                for announcement in early:
                    await self._hear(announcement)
                async for push in pushes:
                    await self._hear(push)
        except (Refusal, OSError, ValueError) as trouble:
            await self._open(Servers(address, trouble))

    async def _arrive(self, client: Client, where: Address) -> None:
        settings, target = self.settings, where.target
        resuming = target.screen == "home" and settings.server == where.page
        settings.server, self._entries = where.page, {}
        try:
            if resuming and settings.tournament:
                await self.show_tournament(settings.tournament, watch=None)
                return
            if resuming and settings.room in client.welcome.rooms:
                target = Target("room", settings.room or "")
            if await self.follow(target):
                return
        except Refusal as refusal:
            self.warn(refusal)
        await self.show(None, quick_match=target.argument if target.screen == "quick" else None)

    async def _hear(self, push: AnyPush | Connection) -> None:
        match push:
            case Connection():
                self.online = push.online
            case Announcement():
                told = self.words.announcement(push)
                self.notify(told, severity="warning", timeout=30, markup=False)
            case Renamed():
                self.settings.name = push.name
                self._save()
            case TournamentPush() if entry := self._entries.get(push.tournament):
                entry.next = Countdown(push.next_ms)
                self._call_to_table(entry)
            case Removed() if (
                (room := self._room) and room.code == push.room and room.state.schedule
            ):
                if push.reason == "closed":
                    self.warn(Refusal(push.reason, ""))
                self._attempt(partial(self._leave_ended, room))
            case Removed(reason=ErrorCode.SEAT_GRANTED) if push.room == self.settings.room:
                self._attempt(partial(self.enter, push.room, watch=True))
            case Removed() if push.room == self.settings.room:
                self.warn(Refusal(push.reason, self.words("errors.removed")))
                await self.show(None)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.hear(push)

    async def _enter_either(self, code: str, watch: bool) -> None:
        """A code alone does not say whether it is a room's or a tournament's."""
        try:
            await self.enter(code, watch)
        except Refusal as no_room:
            if no_room.code != ErrorCode.NO_SUCH_ROOM:
                raise
            try:
                await self.show_tournament(code, watch)
            except Refusal as refusal:
                neither = refusal.code in (ErrorCode.NO_SUCH_TOURNAMENT, "not_offered")
                raise no_room if neither else refusal from None

    async def _show_daily(self, game: str) -> None:
        client = self._offering("daily")
        game = game or client.welcome.games[0].id
        if not self._info(game):
            raise Refusal(ErrorCode.UNKNOWN_GAME, game)
        self._remember(None, None)
        await self._open(DailyPage(client, game))

    async def _show_standings(self, entry: Entry) -> None:
        assert self._client
        self._remember(None, entry.tournament.code)
        await self._open(TournamentPage(self._client, entry))

    def _call_to_table(self, entry: Entry) -> None:
        """Someone who is in the middle of another match is only told."""
        if table := entry.new_table():
            room = self._room
            busy = room and room.state.status == "playing" and room.state.seat is not None
            if busy and _part_of(room).tournament != entry.tournament.code:
                self.notify(self.words("tournament.called"), timeout=30, markup=False)
            else:
                self._attempt(partial(self.enter, table))

    async def _leave_ended(self, room: Room) -> None:
        """The next table may have been opened meanwhile."""
        if room is self._room and room.state.schedule:
            await self.go_back(room.state.schedule)

    def _offering(self, request: str) -> Client:
        """The client, unless its server is too old for this request."""
        assert self._client
        if request not in self._client.welcome.features:
            raise Refusal("not_offered", request)
        return self._client

    def _attempt(self, callback: Callback) -> None:
        if isinstance(self.screen, Page):
            self.screen.attempt(callback)

    async def _open(self, page: Page) -> None:
        if isinstance(page, Servers):
            self._client, self._room, self.online = None, None, True
        # Pushes change the screen too, whatever the player is doing.
        async with self._opening:
            # The first of the stack is Textual's own blank screen.
            while len(self.screen_stack) > 2:
                await self.pop_screen()
            await self.switch_screen(page)

    def _remember(self, room: Room | None, tournament: str | None) -> None:
        self._room = room
        self.settings.room, self.settings.tournament = room.code if room else None, tournament
        self._save()

    def _info(self, game: str) -> GameInfo | None:
        games = self._client.welcome.games if self._client else ()
        return next((info for info in games if info.id == game), None)

    def _save(self) -> None:
        try:
            self.settings.save(self._folder / "settings.json")
        except OSError as error:
            self.warn(error)


def _part_of(room: Room | None) -> Target:
    return Target.parse(room.state.schedule.part_of) if room and room.state.schedule else Target()


_CHECKED: type[TerminalApi] = Terminal
"""So that mypy holds it to what the screens expect."""
