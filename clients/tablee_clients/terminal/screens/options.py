"""The form for a new room, or for changing one."""

from collections.abc import Awaitable, Callable
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Checkbox, Input, Select, Static

from tablee_clients.sdk import Refusal
from tablee_clients.terminal.chooser import Choice, Chooser
from tablee_clients.terminal.fields import Field, fields_of
from tablee_clients.terminal.numbers import UnreadableNumbers
from tablee_clients.terminal.screens.page import Page
from tablee_clients.terminal.words import Words
from tablee_protocol.messages.seating import RoomPush
from tablee_protocol.text import clean

LONGEST_TEXT = 2000
ALL_AS_JSON = Field("json", "json", default={})
"""For a game that neither this machine nor the server can describe."""

Send = Callable[[dict[str, Any]], Awaitable[object]]


async def open_options(
    page: Page,
    game: str,
    send: Send,
    room: RoomPush | None = None,
    chosen: dict[str, Any] | None = None,
) -> None:
    """The form starts from `chosen`, or else from the options that were last chosen here."""
    settings = page.terminal.settings
    if chosen is None:
        chosen = settings.options.get(game, {})
    fields = await fields_of(game, settings.server or "")
    if page.is_current:
        await page.app.push_screen(Options(game, fields, chosen, room, send))


class Options(Page):
    keys = ("app.pop_screen", "app.focus_next")
    AUTO_FOCUS = "#option-0, Chooser"
    BINDINGS = [  # noqa: RUF012
        ("escape", "app.pop_screen"),
        ("down", "app.focus_next"),
        ("up", "app.focus_previous"),
    ]

    def __init__(
        self,
        game: str,
        fields: list[Field] | None,
        chosen: dict[str, Any],
        room: RoomPush | None,
        send: Send,
    ) -> None:
        super().__init__()
        self._game = game
        self._send = send
        if fields is None:
            fields, chosen = [ALL_AS_JSON], {ALL_AS_JSON.name: chosen}
        # By the id of each one's widget. An option's own name may be no valid id.
        self._options = {f"option-{index}": field for index, field in enumerate(fields)}
        self._settings = {
            "turn_seconds": Field("turn_seconds", "integer", nullable=True),
            **{
                name: Field(name, "switch")
                for name in ("listed", "hints", "watch")[: 2 if room else 3]
            },
        }
        self._first = {id: chosen.get(f.name, f.default) for id, f in self._options.items()}
        self._first |= {name: getattr(room, name, None) for name in self._settings}
        self._sending = False
        self._submit = "save" if room else "create"

    def body(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False):
            for id, field in (self._options | self._settings).items():
                value = self._first[id]
                with Horizontal(classes="field first" if id == "turn_seconds" else "field"):
                    if field.kind == "switch":
                        yield Checkbox(value=bool(value), id=id, compact=True)
                        continue
                    yield Static(id=f"label-{id}", classes="label")
                    if field.kind == "choice":
                        at = field.choices.index(value) if value in field.choices else 0
                        labelled = [(Text(self._value(v)), n) for n, v in enumerate(field.choices)]
                        yield Select(labelled, value=at, allow_blank=False, id=id, compact=True)
                    else:
                        typed = clean(field.typed(value))
                        yield Input(typed, id=id, max_length=LONGEST_TEXT, compact=True)
            yield Static(id="credit")
        yield Static(id="help")
        yield Static(id="trouble")
        yield Chooser()

    def heading(self) -> str:
        return self.terminal.title_of(self._game)

    def draw_body(self) -> None:
        for id, field in (self._options | self._settings).items():
            if field.kind == "switch":
                self.query_one(f"#{id}", Checkbox).label = Text(self._label(id, field))
            else:
                self.write(f"#label-{id}", self._label(id, field))
        self.write("#credit", self.terminal.credit_of(self._game))
        self._draw_help()
        choices = [Choice(self.words(f"options.{self._submit}"), self._finish)]
        self.query_one(Chooser).offer([choices])

    def on_descendant_focus(self) -> None:
        self._draw_help()

    def on_input_changed(self) -> None:
        self.write("#trouble", "")
        self._draw_help()

    def on_input_submitted(self) -> None:
        self.attempt(self._finish)

    def _label(self, id: str, field: Field) -> str:
        if id in self._settings or field is ALL_AS_JSON:
            return self.words(f"options.option_{field.name}")
        return option_label(self.words.of(self._game), field.name, field.title)

    def _value(self, value: object) -> str:
        if value is None or isinstance(value, bool):
            return self.words({None: "generic.none", True: "page.yes", False: "page.no"}[value])
        return self.words.of(self._game).either(f"values.{value}", str(value))

    def _draw_help(self) -> None:
        """About the field that has the focus, with the numbers that were understood in it."""
        id = (self.focused and self.focused.id) or ""
        lines = []
        if field := self._options.get(id):
            lines.append(self.words.of(self._game).either(f"options.{field.name}.help", field.help))
        if field and field.kind == "integers":
            try:
                values = self._read(id, field) or ()
                lines.append(
                    self.words("options.understood", count=len(values), values=field.typed(values))
                )
            except Refusal as refusal:
                lines.append(self._explain(refusal))
        self.write("#help", "\n".join(filter(None, lines)))

    async def _finish(self) -> None:
        # A double click must not open two rooms.
        if self._sending:
            return
        self._sending = True
        try:
            options = self._chosen()
            settings = {id: self._read(id, field) for id, field in self._settings.items()}
            terminal = self.terminal
            await self._send({"options": options, **settings})
        except Refusal as refusal:
            self.write("#help", "")
            self.write("#trouble", self._explain(refusal))
            self._sending = False
        else:
            usual = terminal.settings.options.get(self._game, {})
            terminal.remember_options(self._game, self._to_remember(options, usual))
            if self.is_current:
                await self.app.pop_screen()

    def _to_remember(self, options: dict[str, Any], usual: dict[str, Any]) -> dict[str, Any]:
        """A field that was left as it was may hold another host's choice, so the usual one stays.

        Switches are remembered together all the same, since one may need another.
        """
        untouched = {
            field.name
            for id, field in self._options.items()
            if field.kind != "switch" and options.get(field.name, field.default) == self._first[id]
        }
        kept = {name: value for name, value in usual.items() if name in untouched}
        return kept | {name: value for name, value in options.items() if name not in untouched}

    def _chosen(self) -> Any:
        """Without what is at its default, which an older server may not know."""
        values = [(field, self._read(id, field)) for id, field in self._options.items()]
        if values and values[0][0] is ALL_AS_JSON:
            return values[0][1]
        return {field.name: value for field, value in values if value != field.default}

    def _read(self, id: str, field: Field) -> Any:
        widget = self.query_one(f"#{id}")
        if isinstance(widget, Checkbox):
            return widget.value
        if isinstance(widget, Select):
            return field.choices[widget.selection or 0]
        text = self.query_one(f"#{id}", Input).value
        try:
            return field.read(text)
        except UnreadableNumbers as error:
            raise Refusal(
                "unreadable", self.words(f"numbers.{error.why}", text=error.text)
            ) from None
        except ValueError:
            label = self._label(id, field)
            raise Refusal(
                "unreadable", self.words("options.unreadable", label=label, text=text)
            ) from None

    def _explain(self, refusal: Refusal) -> str:
        # A fault in a list's item is told as a fault of the list.
        field = ".".join((refusal.field or "").split(".")[:2])
        return self.words.of(self._game).either(f"{field}.error", self.words.explain(refusal))


def option_label(words: Words, name: str, title: str = "") -> str:
    """From a game's words."""
    return words.either(f"option_{name}", words.either(f"options.{name}.label", title or name))
