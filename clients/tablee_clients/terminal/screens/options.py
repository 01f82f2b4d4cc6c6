"""The form for a new room, or for changing one."""

import json
import re
from collections.abc import Awaitable, Callable
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Checkbox, Input, Static

from tablee_clients.sdk import Refusal
from tablee_clients.terminal.boards.installed import board_of
from tablee_clients.terminal.chooser import Choice, Chooser
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.words import Words
from tablee_protocol.messages.seating import RoomPush


class Options(Page):
    keys = ("app.pop_screen", "app.focus_next")
    AUTO_FOCUS = "Chooser"
    BINDINGS = [  # noqa: RUF012
        ("escape", "app.pop_screen"),
        ("down", "app.focus_next"),
        ("up", "app.focus_previous"),
    ]

    def __init__(
        self, game: str, room: RoomPush | None, send: Callable[[dict[str, Any]], Awaitable[object]]
    ) -> None:
        super().__init__()
        self._game = game
        self._board = board_of(game)
        self._send = send
        model = self._board.options
        options = model().model_dump(mode="json") if model else {}
        if room and room.game == game:
            options = {k: v for k, v in room.options.items() if not model or k in options}
        self._options: dict[str, Any] = options if model else {"json": options}
        self._settings: dict[str, Any] = {
            "turn_seconds": room and room.turn_seconds,
            "listed": bool(room and room.listed),
            "hints": bool(room and room.hints),
            **({} if room else {"watch": False}),
        }
        self._sending = False
        self._submit = "save" if room else "create"

    def body(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            for name, value in (self._options | self._settings).items():
                with Horizontal(classes="field first" if name == "turn_seconds" else "field"):
                    if isinstance(value, bool):
                        yield Checkbox(value=value, id=name, compact=True)
                    else:
                        yield Static(id=f"label-{name}", classes="label")
                        yield Input(_typed(value), id=name, compact=True)
            yield Static(id="credit")
        yield Static(id="trouble")
        yield Chooser()

    def heading(self) -> str:
        return self.terminal.title_of(self._game)

    def draw_body(self) -> None:
        for name, value in (self._options | self._settings).items():
            own = name in self._settings or self._board.options is None
            label = (
                self.words(f"options.option_{name}")
                if own
                else option_label(self.words.of(self._game), name)
            )
            if isinstance(value, bool):
                self.query_one(f"#{name}", Checkbox).label = Text(label)
            else:
                self.write(f"#label-{name}", label)
        self.write("#credit", self.terminal.credit_of(self._game))
        choices = [Choice(self.words(f"options.{self._submit}"), self._finish)]
        self.query_one(Chooser).offer([choices])

    def on_input_submitted(self) -> None:
        self.attempt(self._finish)

    async def _finish(self) -> None:
        # A double click must not open two rooms.
        if self._sending:
            return
        self._sending = True
        try:
            options = {name: self._read(name, value) for name, value in self._options.items()}
            fields = {name: self._read(name, value) for name, value in self._settings.items()}
            await self._send({"options": options.get("json", options), **fields})
        except Refusal as refusal:
            # A fault in a list's item is told as a fault of the list.
            field = re.sub(r"\.\d+$", "", refusal.field or "")
            general = self.words.explain(refusal)
            if field == "options.json":
                general = self.words("options.bad_json")
            self.write("#trouble", self.words.of(self._game).either(f"{field}.error", general))
            self._sending = False
        else:
            if self.is_current:
                await self.app.pop_screen()

    def _read(self, name: str, was: Any) -> Any:
        if isinstance(was, bool):
            return self.query_one(f"#{name}", Checkbox).value
        text = self.query_one(f"#{name}", Input).value.strip()
        try:
            if isinstance(was, dict):
                return json.loads(text or "{}")
            if isinstance(was, list):
                return [int(word) for word in re.findall(r"[^\s,;]+", text)]
            if isinstance(was, str):
                return text
            return (float if isinstance(was, float) else int)(text) if text else None
        except (ValueError, RecursionError):
            field = name if name in self._settings else f"options.{name}"
            raise Refusal("bad_request", text, field) from None


def _typed(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value))
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def option_label(words: Words, name: str) -> str:
    """From a game's words."""
    return words.either(f"option_{name}", words.either(f"options.{name}.label", name))
