"""The plain board, which shows any game from its view and its legal actions alone."""

from collections.abc import Callable, Iterator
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
    section: ClassVar[str] = "plain"
    """Where its phrases are."""
    options: ClassVar[type[BaseModel] | None] = None

    def __init__(self, update: Update[Any, Any, Any], people: People, words: Words) -> None:
        self.update = update
        self.people = people
        self.words = words

    def draw(self) -> RenderableType:
        fields = Table.grid(padding=(0, 2))
        for name, value in self.update.view.items():
            fields.add_row(Text(_spaced(name), FAINT), Text(_plain(value), "bold"))
        seats = [
            self.people.label(seat, self.update.turn) + Text(f"  #{seat}", FAINT)
            for seat in range(len(self.people.names))
        ]
        return Group(Text(), *seats, Text(), fields)

    def choices(self, move: Callable[[Any], Callback]) -> Rows:
        return [[Choice(literal(_phrase(action)), move(action)) for action in self.update.legal]]

    def describe(self, action: dict[str, Any]) -> str:
        """One of the legal actions, in words."""
        return _phrase(action)

    def tell(self) -> Iterator[Text]:
        """Lines for the room's history."""
        for event in self.update.events:
            seat = event.get("seat")
            if type(seat) is int and 0 <= seat < len(self.people.names):
                rest = {name: value for name, value in event.items() if name != "seat"}
                yield Text.assemble((self.people.names[seat], GOLD), " ", _phrase(rest))
            else:
                yield Text(_phrase(event))

    def say(self, key: str, /, **values: object) -> str:
        return self.words(f"{self.section}.{key}", **values)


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
