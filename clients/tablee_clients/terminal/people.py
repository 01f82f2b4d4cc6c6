"""The names on screen."""

from collections import Counter

from rich.text import Text

from tablee_clients.terminal.style import BAD, FAINT, GOLD
from tablee_clients.terminal.words import Words
from tablee_protocol.messages.seating import RoomPush
from tablee_protocol.text import clean


class People:
    def __init__(self, state: RoomPush, words: Words) -> None:
        self._state = state
        self._words = words
        counts = Counter(seat.name for seat in state.seats)
        self.names = [
            clean(seat.name) + (f" ({number})" if counts[seat.name] > 1 else "")
            for number, seat in enumerate(state.seats, 1)
        ]
        """By seat. Namesakes are told apart by their place at the table."""

    def name_of(self, player: str, typed: str) -> str:
        """Someone who may have no seat: a watcher must not pass for a player of the same name."""
        for name, seat in zip(self.names, self._state.seats, strict=True):
            if seat.player == player:
                return name
        return self._words("chat.watcher", name=typed)

    def label(self, number: int, turn: int | None = None) -> Text:
        seat = self._state.seats[number]
        mine = number == self._state.seat
        label = Text("▶ " if number == turn else "  ", GOLD, overflow="ellipsis")
        label = Text.assemble(label, (self.names[number], f"bold {GOLD}" if mine else "bold"))
        if seat.stand_in:
            label.append(f" {self._words('room.stood_in')}", FAINT)
        elif not seat.connected:
            label.append(f" {self._words('room.away')}", BAD)
        return label
