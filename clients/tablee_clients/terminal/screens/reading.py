"""A page of text: a game's rules, or its leaderboard."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from tablee_clients.terminal.api import TerminalApi
from tablee_clients.terminal.screens.page import Page

RULE = ("label", "help")


class Reading(Page):
    keys = ("app.pop_screen",)
    BINDINGS = [("escape,enter,f1", "app.pop_screen")]  # noqa: RUF012

    def __init__(self, heading: str, text: Callable[[], str]) -> None:
        super().__init__()
        self._heading = heading
        self._text = text

    def body(self) -> ComposeResult:
        with VerticalScroll(id="reading"):
            yield Static(id="text")

    def heading(self) -> str:
        return self._heading

    def draw_body(self) -> None:
        self.write("#text", self._text())


def rules_of(terminal: TerminalApi, game: str) -> Reading:
    def rules() -> str:
        say = terminal.words.of(game)
        steps = [
            "".join(f"{say.either(f'rules.{name}.{part}', '')}\n" for part in RULE)
            for name in say.keys("rules")
        ]
        told = "\n".join(steps) or terminal.words("room.no_rules")
        return f"{say('rules') if 'rules' in say else told}\n{terminal.credit_of(game)}"

    return Reading(terminal.title_of(game), rules)
