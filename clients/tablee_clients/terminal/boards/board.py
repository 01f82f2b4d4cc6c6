"""The plain board, which shows any game from its view and its legal actions alone."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, ClassVar

from pydantic import BaseModel
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from tablee_clients.sdk import Update
from tablee_clients.terminal.chooser import Callback, Choice, Rows, literal
from tablee_clients.terminal.people import People
from tablee_clients.terminal.style import FAINT, GOLD
from tablee_clients.terminal.words import Words
from tablee_protocol.text import clean


class Board:
    """One position. A game's own board overrides what it does better."""

    options: ClassVar[type[BaseModel] | None] = None
    """The model of its options. Without it, their form comes from the server's description."""
    chosen: Mapping[str, Any] = MappingProxyType({})
    """The match's options."""

    def __init__(self, update: Update[Any, Any, Any], people: People, words: Words) -> None:
        self.update = update
        self.people = people
        self.say = words.of(update.game)
        """Gives a phrase of the game's catalogue: `self.say("kings", count=2)`."""

    def draw(self) -> RenderableType:
        fields = Table.grid(padding=(0, 2))
        for name, value in self.update.view.items():
            label = self.say.either(f"view.{name}", _spaced(name))
            fields.add_row(Text(label, FAINT), Text(str(self._shown(name, value)), "bold"))
        seats = [
            self.people.label(seat, self.update.turn) + Text(f"  #{seat}", FAINT)
            for seat in range(len(self.people.names))
        ]
        return Group(Text(), *seats, Text(), fields)

    def choices(self, move: Callable[[Any], Callback]) -> Rows:
        return [[Choice(literal(self.describe(a)), move(a)) for a in self.update.legal]]

    def describe(self, action: dict[str, Any]) -> str:
        """One of the legal actions, in words."""
        return self._in_words("actions", action) or _phrase(action)

    def tell(self) -> Iterator[Text]:
        """Lines for the room's history."""
        for event in self.update.events:
            if line := self._in_words("events", event):
                yield Text(line)
            elif name := self._name(event.get("seat")):
                rest = {field: value for field, value in event.items() if field != "seat"}
                yield Text.assemble((name, GOLD), " ", _phrase(rest))
            else:
                yield Text(_phrase(event))

    def _name(self, seat: object) -> str | None:
        names = self.people.names
        return names[seat] if type(seat) is int and 0 <= seat < len(names) else None

    def _shown(self, field: str, value: Any) -> object:
        if isinstance(value, str):
            return self.say.either(f"values.{value}", value)
        name = f"_{field}".endswith("_seat") and self._name(value)
        return name or (value if type(value) is int else _plain(value))

    def _in_words(self, section: str, tagged: dict[str, Any]) -> str | None:
        key = f"{section}.{tagged.get('kind')}"
        values = {field: self._shown(field, value) for field, value in tagged.items()}
        return self.say(key, **values) if key in self.say else None


def _spaced(name: object) -> str:
    return clean(str(name)).replace("_", " ")


def _phrase(value: dict[str, Any]) -> str:
    rest = {name: item for name, item in value.items() if name != "kind"}
    kind = _spaced(value.get("kind", ""))
    return f"{kind} {_plain(rest)}" if rest else kind


def _plain(value: Any) -> str:
    match value:
        case None | []:
            return "–"
        case bool():
            return "✓" if value else "✗"
        case dict():
            return "(" + ", ".join(f"{_spaced(k)} {_plain(v)}" for k, v in value.items()) + ")"
        case list():
            return " ".join(f"[{_plain(v)}]" if isinstance(v, list) else _plain(v) for v in value)
        case _:
            return clean(str(value))
