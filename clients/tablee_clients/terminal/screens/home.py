"""A server's home screen: your rooms and tournaments, the lobby, and the ways into a match."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Input, OptionList, Static
from textual.widgets.option_list import Option

from tablee_clients.sdk import Client, Connection, Disconnected, Refusal
from tablee_clients.sdk.address import Address
from tablee_clients.sdk.links import Target, split_link
from tablee_clients.terminal.chooser import Choice, Chooser, Rows, literal
from tablee_clients.terminal.screens.options import open_options
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.screens.reading import Reading
from tablee_clients.terminal.style import FAINT, GOLD
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages import AnyPush
from tablee_protocol.messages.hall import Listing, LobbyPage, Queue
from tablee_protocol.messages.matches import OwnRoom, PastMatch
from tablee_protocol.messages.tournaments import OwnTournament
from tablee_protocol.text import clean

_BEFORE_CODE = re.compile(r"^.*\W(?=\w{6}\W*$)")
"""What comes before a code that is pasted with its sentence."""
_NOT_HERE = (ErrorCode.NO_SUCH_ROOM, ErrorCode.NO_SUCH_MATCH, ErrorCode.NO_SUCH_TOURNAMENT)


class Home(Page):
    keys = ("app.focus_next",)
    AUTO_FOCUS = "Chooser"

    def __init__(self, client: Client, quick_match: str | None = None) -> None:
        super().__init__()
        self._wanted = quick_match
        self._client = client
        self._own: tuple[OwnRoom, ...] = ()
        self._matches: tuple[PastMatch, ...] = ()
        self._tournaments: tuple[OwnTournament, ...] = ()
        self._lobby = LobbyPage(rooms=(), page=0, pages=1)
        self._queue: Queue | None = None
        self._watch = False

    def body(self) -> ComposeResult:
        yield Static(id="prompt")
        yield Chooser()
        yield Input(max_length=200, id="code")
        yield OptionList(id="rooms")

    def heading(self) -> str:
        return self.terminal.settings.server or ""

    def on_mount(self) -> None:
        self._turn_to(0)
        if self._wanted:
            self.attempt(partial(self._quick_match, self._wanted))

    def hear(self, push: AnyPush | Connection) -> None:
        if isinstance(push, Queue) and self._queue:
            self._queue = push
        self.draw()

    def draw_body(self) -> None:
        say, queue = self.words, self._queue
        waiting = queue and say("home.waiting", count=queue.waiting, needed=queue.needed or "…")
        self.write("#prompt", waiting or say("home.prompt"))
        self.query_one(Chooser).offer(self._choices(), topic=queue is None)
        self.query_one("#code").border_title = say("home.code")
        rooms = self.query_one(OptionList)
        rooms.border_title = say("home.rooms")
        was = rooms.highlighted_option
        options = list(self._rooms())
        rooms.set_options(options or [Option(Text(say("home.empty"), FAINT), disabled=True)])
        ids = [option.id for option in options]
        if ids:
            rooms.highlighted = ids.index(was.id) if was and was.id in ids else 0

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.attempt(partial(self._join, self._watch))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_id == "more":
            self._turn_to((self._lobby.page + 1) % self._lobby.pages)
        elif (target := Target.parse(event.option_id or "")).tournament:
            self.attempt(partial(self.terminal.show_tournament, target.tournament, watch=None))
        else:
            self.attempt(partial(self.terminal.follow, target))

    def _choices(self) -> Rows:
        say = self.words
        if self._queue:
            with_bots = partial(self._quick_match, self._queue.game, bots=True)
            bots = [Choice(say("home.bots"), with_bots)] * self._queue.offer_bots
            return [[*bots, Choice(say("home.cancel"), self._stop_waiting)]]

        def for_a_game(callback: Callable[[str], Awaitable[object]]) -> Rows:
            games = self._client.welcome.games
            return [
                [
                    Choice(literal(self.terminal.title_of(game.id)), partial(callback, game.id))
                    for game in games
                ]
            ]

        daily = Choice(say("menu.daily"), for_a_game(self._daily))
        return [
            [
                Choice(say("home.create"), for_a_game(self._create)),
                Choice(say("home.quick"), for_a_game(self._quick_match)),
                *[daily] * ("daily" in self._client.welcome.features),
                Choice(say("home.join"), partial(self._join, watch=False)),
                Choice(say("home.watch"), partial(self._join, watch=True)),
                Choice(say("home.leaderboard"), for_a_game(self._leaderboard)),
                Choice(say("home.server"), self.terminal.go_to_servers),
            ]
        ]

    def _rooms(self) -> Iterator[Option]:
        yield from (self._tournament(own) for own in self._tournaments if own.status != "finished")
        own = {room.room for room in self._own}
        listed = [room for room in self._lobby.rooms if room.room not in own]
        rooms: list[OwnRoom | Listing] = [*self._own, *listed]
        for room in rooms:
            free = getattr(room, "free_seats", 0)
            state = "yours" if room.room in own else "free" if free else "watchable"
            state = "your_turn" if getattr(room, "your_turn", False) else state
            line = Text.assemble(
                (clean(room.room), f"bold {GOLD}"),
                f"  {self.terminal.title_of(room.game):8}  ",
                (f"{self.words(f'home.{state}', count=free):23}", FAINT),
                clean(", ".join(room.players)),
            )
            if programs := len(getattr(room, "programs", ())):
                line.append(f"  {self.words('room.programs', count=programs)}", FAINT)
            yield Option(line, room.room)
        if self._lobby.pages > 1:
            more = self.words("home.more", page=self._lobby.page + 1, pages=self._lobby.pages)
            yield Option(Text(more), "more")
        yield from (self._tournament(own) for own in self._tournaments if own.status == "finished")
        for match in self._matches:
            outcome = self.words.either(f"profile.outcomes.{match.outcome}", "")
            line = Text.assemble(
                (f"{self.words('home.replay'):6}", FAINT),
                f"  {self.terminal.title_of(match.game):8}  ",
                (f"{outcome:23}", FAINT),
                clean(", ".join(match.players)),
            )
            yield Option(line, f"replay/{match.match_id}")

    def _tournament(self, own: OwnTournament) -> Option:
        say, over = self.words, own.status == "finished"
        game, state = self.terminal.title_of(own.game), say(f"home.tournamentStatus.{own.status}")
        if own.rank and own.players:
            state = say.place(own.rank, own.players)
        line = Text.assemble(
            (clean(own.tournament), FAINT if over else f"bold {GOLD}"),
            f"  {game:8}  ",
            (f"{state:23}", FAINT),
            clean(own.title or say("tournament.untitled", game=game)),
        )
        return Option(line, f"tournament/{own.tournament}")

    def _turn_to(self, page: int) -> None:
        async def follow() -> None:
            with suppress(Disconnected, Refusal):
                history = await self._client.history()
                self._own, self._matches = history.rooms, history.matches
                self._tournaments = history.tournaments
                async for lobby in self._client.follow_lobby(page=page):
                    self._lobby = lobby
                    self.draw()

        self.run_worker(follow(), group="lobby", exclusive=True)

    async def _join(self, watch: bool) -> None:
        field = self.query_one("#code", Input)
        typed, terminal = field.value, self.terminal
        is_link = "#" in typed or "%23" in typed or "://" in typed
        target = (
            split_link(typed)[1] if is_link else Target.parse(_BEFORE_CODE.sub("", typed.upper()))
        )
        elsewhere = "://" in typed and _page_of(typed) not in (None, terminal.settings.server)
        try:
            if target.screen == "quick":
                await self._quick_match(target.argument)
            elif target.screen == "daily" and elsewhere:
                # Each server has its own deal.
                terminal.visit(typed, terminal.player_name, None)
            elif not await terminal.follow(target, watch):
                field.focus()
                self._watch = watch
        except Refusal as refusal:
            # This server is asked first, since it may have several addresses.
            if not (elsewhere and refusal.code in _NOT_HERE):
                raise
            terminal.visit(typed, terminal.player_name, None)

    async def _create(self, game: str) -> None:
        async def create(fields: dict[str, object]) -> None:
            joined = await self._client.request("create", game=game, **fields)
            await self.terminal.enter(joined["room"], watch=joined["seat"] is None)

        await open_options(self, game, create)

    async def _daily(self, game: str) -> None:
        await self.terminal.follow(Target("daily", game))

    async def _quick_match(self, game: str, bots: bool = False) -> None:
        if bots:
            # The wait that is under way gets the `matched`.
            try:
                await self._client.request("quick_match", game=game, bots=True, resume=True)
            except Refusal as refusal:
                # An older server does not know it.
                if refusal.field != "resume":
                    raise
                await self._client.request("quick_match", game=game, bots=True)
            return

        async def wait() -> None:
            try:
                room = await self._client.quick_match(game, resume=True)
                self.attempt(partial(self.terminal.show, room))
            except (Refusal, Disconnected) as error:
                self.terminal.warn(error)
                self._queue = None
                self.draw()

        self._queue = Queue(game=game, waiting=1, needed=0, offer_bots=False)
        self.run_worker(wait(), group="queue", exclusive=True)
        self.draw()

    async def _stop_waiting(self) -> None:
        self.workers.cancel_group(self, "queue")
        self._queue = None
        self.draw()

    async def _leaderboard(self, game: str) -> None:
        standings = (await self._client.leaderboard(game)).standings
        lines = [
            f"{rank:3}. {line.rating:5}  {clean(line.name)}"
            f"  ({self.words('home.matches', count=line.matches)})"
            for rank, line in enumerate(standings, 1)
        ]
        text = "\n".join(lines) or self.words("home.unrated")
        await self.app.push_screen(Reading(self.terminal.title_of(game), lambda: text))


def _page_of(link: str) -> str | None:
    try:
        return Address.parse(link).page
    except ValueError:
        return None
