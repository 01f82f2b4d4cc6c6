"""A table of standings that scrolls, and keeps the reader's own line in sight."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.table import Table
from rich.text import Text
from textual import events
from textual.widget import Widget

from tablee_clients.terminal.style import FAINT, GOLD, RAISED


@dataclass(frozen=True)
class Line:
    rank: str
    name: Text
    figures: Sequence[str]
    own: bool


class Ranking(Widget):
    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._headings: Sequence[str] = ()
        self._lines: Sequence[Line] = ()
        self._first = 0

    def show(self, headings: Sequence[str], lines: Sequence[Line]) -> None:
        """The first heading is that of the names, and the others are those of the figures."""
        self._headings, self._lines = headings, lines
        self.refresh()

    def turn(self, pages: int) -> None:
        # Pages overlap, since the reader's own line may cover one at either edge.
        self._move(pages * max(1, self._height - 2))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._move(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._move(-1)

    def render(self) -> Table | Text:
        if not self._headings:
            return Text()
        first = self._clamped(self._first)
        end = first + self._height
        shown = list(self._lines[first:end])
        own = next((place for place, line in enumerate(self._lines) if line.own), first)
        if not first <= own < end:
            shown[0 if own < first else -1] = self._lines[own]
        table = Table(box=None, expand=True, header_style=FAINT, padding=(0, 1, 0, 1))
        more = "↑" * (first > 0) + "↓" * (end < len(self._lines))
        table.add_column(more, justify="right", width=3)
        table.add_column(Text(self._headings[0]), ratio=1, no_wrap=True)
        for heading in self._headings[1:]:
            table.add_column(Text(heading), justify="right", no_wrap=True)
        for line in shown:
            style = f"bold {GOLD} on {RAISED}" if line.own else None
            table.add_row(line.rank, line.name, *map(Text, line.figures), style=style)
        return table

    @property
    def _height(self) -> int:
        return max(1, self.size.height - 1)

    def _clamped(self, first: int) -> int:
        return max(0, min(first, len(self._lines) - self._height))

    def _move(self, lines: int) -> None:
        self._first = self._clamped(self._clamped(self._first) + lines)
        self.refresh()
