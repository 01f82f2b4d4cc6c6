"""What all screens share: the title bar, the keys at the bottom, and how refusals are shown."""

from typing import cast

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from tablee_clients.sdk import Connection, Disconnected, Refusal
from tablee_clients.terminal.api import TerminalApi
from tablee_clients.terminal.chooser import Callback, Chooser
from tablee_clients.terminal.style import BAD, FAINT, GOLD
from tablee_clients.terminal.words import Words, catalogs
from tablee_protocol.messages import AnyPush


class Page(Screen[None]):
    keys: tuple[str, ...] = ()
    """The hints at the bottom, beyond those of every page."""
    _under_way: frozenset[str] = frozenset()

    @property
    def terminal(self) -> TerminalApi:
        return cast(TerminalApi, self.app)

    @property
    def words(self) -> Words:
        return self.terminal.words

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def heading(self) -> str:
        return ""

    def draw_body(self) -> None:
        raise NotImplementedError

    @property
    def alive(self) -> bool:
        """False once the page is being taken down, when an answer may still come for it."""
        return self.is_mounted and self in self.app.screen_stack and self.app.is_running

    def draw(self) -> None:
        """Bring everything on screen up to date, in the current language."""
        if not self.alive:
            return
        self.draw_body()
        title = Text.assemble(("♠ Tablée", f"bold {GOLD}"), "  ", self.heading())
        state = Text(self.terminal.player_name, FAINT)
        if not self.terminal.online:
            state = Text(self.words("page.offline"), f"bold {BAD}")
        bar = Table.grid(expand=True, padding=(0, 1))
        bar.add_column(ratio=1, no_wrap=True)
        bar.add_column(no_wrap=True)
        bar.add_row(title, state)
        self.query_one("#title", Static).update(bar)
        hints, following = Text(), self.words.next_language
        other_language = catalogs()[following].get("language.name", following)
        for action in (*self.keys, "app.language", "app.quit"):
            name = action.partition(".")[2].partition("(")[0]
            label = self.words(f"keys.{name}", language=other_language)
            key, _, what = label.partition(" ")
            hint = Text.assemble((key, GOLD), f" {what}")
            hint.stylize(Style(meta={"@click": action}))
            hints += hint + Text("   ")
        self.query_one("#keys", Static).update(hints)

    def hear(self, push: AnyPush | Connection) -> None:
        if isinstance(push, Connection):
            self.draw()

    def compose(self) -> ComposeResult:
        yield Static(id="title")
        yield from self.body()
        yield Static(id="keys")

    def on_screen_resume(self) -> None:
        self.draw()

    def on_chooser_chosen(self, event: Chooser.Chosen) -> None:
        """A second press does nothing while the first waits for its answer."""

        async def once() -> None:
            try:
                await event.callback()
            finally:
                self._under_way -= {event.label}

        if event.label not in self._under_way:
            self._under_way |= {event.label}
            self.attempt(once)

    def attempt(self, callback: Callback) -> None:
        """Do it in the background, so that the screen stays alive while the server is away."""
        terminal = self.terminal

        async def run() -> None:
            try:
                await callback()
            except Refusal as refusal:
                terminal.warn(refusal)
            except Disconnected:
                # The visit ends too, and says why.
                pass

        self.app.run_worker(run())

    def write(self, selector: str, text: str | Text) -> None:
        if self.alive:
            self.query_one(selector, Static).update(Text(text) if isinstance(text, str) else text)
