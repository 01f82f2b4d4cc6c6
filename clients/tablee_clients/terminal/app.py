"""The application: it holds the connection, and decides which screen is on show."""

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
from tablee_clients.terminal.finished_match import FinishedMatch
from tablee_clients.terminal.screens.home import Home
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.replay import ReplayPage
from tablee_clients.terminal.screens.room import RoomPage
from tablee_clients.terminal.screens.servers import Servers
from tablee_clients.terminal.settings import Settings
from tablee_clients.terminal.style import THEME
from tablee_clients.terminal.words import Words, system_language
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages import AnyPush
from tablee_protocol.messages.identity import GameInfo, Renamed
from tablee_protocol.messages.seating import Removed
from tablee_protocol.messages.talk import Announcement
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
        if address and self.settings.name and (self.given_address or self.settings.room):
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
        """Open a link's room or replay, if it has one. Raises `Refusal` if it leads elsewhere."""
        if target.screen == "replay" and target.argument:
            await self.show_replay(target.argument)
            return True
        if target.room:
            await self.enter(target.room, watch or target.watch)
        elif target.screen not in ("home", "quick"):
            named = "me" if target.screen == "me" else "no_code"
            cause = named if target.argument else "page"
            raise Refusal("link", self.words(f"links.{cause}", code=target.argument))
        return target.room is not None

    async def show(self, room: Room | None, quick_match: str | None = None) -> None:
        """This room, or the home screen, which may start by waiting for a match of a game."""
        assert self._client
        self.settings.room = room.code if room else None
        self._save()
        await self._open(RoomPage(self._client, room) if room else Home(self._client, quick_match))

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
                await self._arrive(client, where)
                async for push in pushes:
                    await self._hear(push)
        except (Refusal, OSError, ValueError) as trouble:
            await self._open(Servers(address, trouble))

    async def _arrive(self, client: Client, where: Address) -> None:
        last = self.settings.room if self.settings.server == where.page else None
        self.settings.server = where.page
        target = where.target
        if target.screen == "home" and last in client.welcome.rooms:
            target = Target("room", last or "")
        try:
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
                self.notify(clean(push.text), severity="warning", timeout=30, markup=False)
            case Renamed():
                self.settings.name = push.name
                self._save()
            case Removed(reason=ErrorCode.SEAT_GRANTED) if push.room == self.settings.room:
                if isinstance(self.screen, Page):
                    self.screen.attempt(partial(self.enter, push.room, watch=True))
            case Removed() if push.room == self.settings.room:
                self.warn(Refusal(push.reason, self.words("errors.removed")))
                await self.show(None)
        for screen in self.screen_stack:
            if isinstance(screen, Page):
                screen.hear(push)

    async def _open(self, page: Page) -> None:
        if isinstance(page, Servers):
            self._client, self.online = None, True
        # The first of the stack is Textual's own blank screen.
        while len(self.screen_stack) > 2:
            await self.pop_screen()
        await self.switch_screen(page)

    def _info(self, game: str) -> GameInfo | None:
        games = self._client.welcome.games if self._client else ()
        return next((info for info in games if info.id == game), None)

    def _save(self) -> None:
        try:
            self.settings.save(self._folder / "settings.json")
        except OSError as error:
            self.warn(error)


_CHECKED: type[TerminalApi] = Terminal
"""So that mypy holds it to what the screens expect."""
