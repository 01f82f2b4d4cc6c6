"""The names on screen."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from rich.text import Text

from tablee_clients.terminal.style import BAD, FAINT, GOLD
from tablee_clients.terminal.words import Words
from tablee_protocol.messages.seating import RoomPush
from tablee_protocol.text import clean

# Cyrillic and Greek letters, and under each the Latin one that it is drawn like.
_LATIN = str.maketrans(
    "АВЕКМНОРСТХЅІЈаеорсухѕіјΑΒΕΖΗΙΚΜΝΟΡΤΥΧοI",
    "ABEKMHOPCTXSlJaeopcyxsijABEZHlKMNOPTYXol",
)


def _look_of(name: str) -> str:
    """The same for two names that a reader can't tell apart."""
    letters = unicodedata.normalize("NFKD", name)
    visible = "".join(letter for letter in letters if not _invisible(letter))
    return " ".join(visible.split()).translate(_LATIN)


def _invisible(letter: str) -> bool:
    name = unicodedata.name(letter, "")
    return unicodedata.category(letter) == "Cf" or "VARIATION SELECTOR" in name or "JOINER" in name


def tell_apart(names: Sequence[str]) -> list[str]:
    """Namesakes are numbered by their place at the table."""
    counts = Counter(map(_look_of, names))
    return [
        clean(name) + (f" ({number})" if counts[_look_of(name)] > 1 else "")
        for number, name in enumerate(names, 1)
    ]


def number_namesakes(names: Mapping[str, str]) -> dict[str, str]:
    """By player, for a list whose order changes. Each keeps their number when it does."""
    looks = {player: _look_of(name) for player, name in names.items()}
    counts, seen, shown = Counter(looks.values()), Counter[str](), {}
    for player, look in sorted(looks.items()):
        seen[look] += 1
        shown[player] = clean(names[player]) + (f" ({seen[look]})" if counts[look] > 1 else "")
    return shown


class People:
    """The players of a match."""

    def __init__(self, names: Sequence[str], own_seat: int | None = None) -> None:
        self.names = tell_apart(names)
        """By seat."""
        self._own_seat = own_seat

    def label(self, number: int, turn: int | None = None) -> Text:
        pointer = Text("▶ " if number == turn else "  ", GOLD, overflow="ellipsis")
        style = f"bold {GOLD}" if number == self._own_seat else "bold"
        return Text.assemble(pointer, (self.names[number], style))


class SeatedPeople(People):
    """Those of a room, who come and go."""

    def __init__(self, state: RoomPush, words: Words) -> None:
        super().__init__([seat.name for seat in state.seats], state.seat)
        self._state = state
        self._words = words

    def name_of(self, player: str, typed: str) -> str:
        """Someone who may have no seat: a watcher must not pass for a player of the same name."""
        for name, seat in zip(self.names, self._state.seats, strict=True):
            if seat.player == player:
                return name
        return self._words("chat.watcher", name=typed)

    def label(self, number: int, turn: int | None = None) -> Text:
        seat, label = self._state.seats[number], super().label(number, turn)
        if seat.program:
            label.append(f" {self._words('room.program')}", FAINT)
        if seat.state in ("left", "barred", "expelled", "vacant"):
            label.append(f" {self._words('room.gone')}", FAINT)
        elif seat.stand_in:
            label.append(f" {self._words('room.stood_in')}", FAINT)
        elif not seat.connected:
            label.append(f" {self._words('room.away')}", BAD)
        return label
