"""Rows of choices, taken by arrows and Enter, by their key, or by a click."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from tablee_clients.terminal.style import DARK, FAINT, GOLD, PAPER, RAISED

Callback = Callable[[], Awaitable[object]]
_ARROWS = {"left": (0, -1), "right": (0, 1), "up": (-1, 0), "down": (1, 0)}


@dataclass(frozen=True)
class Choice:
    label: str
    """An `&` comes before the letter that is its key; `&&` is an ampersand."""
    does: "Callback | Rows"
    """What taking it does, or the choices that it opens."""

    @property
    def key(self) -> str:
        return self.label.replace("&&", "").partition("&")[2][:1].lower()

    @property
    def text(self) -> Text:
        return spelled(self.label) + Text("" if callable(self.does) else "…")


Rows = Sequence[Sequence[Choice]]


def spelled(label: str) -> Text:
    text = Text()
    for index, part in enumerate(label.split("&&")):
        before, _, after = part.partition("&")
        text += Text.assemble("&" * bool(index), before, (after[:1], "underline"), after[1:])
    return text


def literal(text: str) -> str:
    """Someone's text, as a label with no key."""
    return text.replace("&", "&&")


def _place_of(key: str, grid: Rows) -> tuple[int, int] | None:
    places = ((y, x) for y, row in enumerate(grid) for x, one in enumerate(row) if one.key == key)
    return next(places, None)


class Chooser(Widget, can_focus=True):
    class Chosen(Message):
        def __init__(self, label: str, callback: Callback) -> None:
            super().__init__()
            self.label, self.callback = label, callback

    def __init__(self) -> None:
        super().__init__()
        self._top: Rows = ()
        self._path: list[str] = []
        self._cursor: tuple[int, int] | None = (0, 0)
        self._opened_at: tuple[int, int] | None = None
        self.topic: object = None

    def offer(self, rows: Rows, topic: object = None, lit: bool = True) -> None:
        """The cursor and the open choice stay where they are while the topic is the same.

        Unless a new topic is `lit`, Enter does nothing until an arrow has lit a choice.
        """
        if topic != self.topic:
            self._path, self._cursor = [], (0, 0) if lit else None
        self._top, self.topic = rows, topic
        self.refresh()

    @property
    def grid(self) -> list[Sequence[Choice]]:
        """The choices on show, with long rows wrapped."""
        rows = self._top
        for depth, label in enumerate(self._path):
            opened = next((c.does for row in rows for c in row if c.label == label), None)
            if opened is None or callable(opened):
                del self._path[depth:]
                break
            rows = opened
        if self._path:
            rows = [*rows, [Choice("←", self._back)]]
        grid: list[Sequence[Choice]] = []
        for row in filter(None, rows):
            room = 0
            for choice in row:
                width = cell_len(choice.text.plain) + 3
                if width > room:
                    line: list[Choice] = []
                    grid.append(line)
                    room = max(self.size.width + 1, width)
                line.append(choice)
                room -= width
        return grid

    def render(self) -> Text:
        grid = self.grid
        at = self._clamp(grid)
        height = max(1, self.size.height)
        first = max(0, min(at[0] - height // 2, len(grid) - height))
        lines = []
        for y, row in list(enumerate(grid))[first : first + height]:
            line = Text()
            for x, choice in enumerate(row):
                lit = self.has_focus and self._cursor and (y, x) == at
                colours = Style.parse(f"bold {DARK} on {GOLD}" if lit else f"{PAPER} on {RAISED}")
                cell = Text.assemble(" ", choice.text, " ")
                cell.stylize(colours + Style(meta={"cell": (y, x)}))
                line += cell + Text(" ")
            line.right_crop(1)
            lines.append(line)
        if first + height < len(grid):
            lines[-1].append(" ↓", FAINT)
        return Text("\n", no_wrap=True).join(lines)

    async def on_key(self, event: events.Key) -> None:
        grid = self.grid
        if not grid:
            return
        y, x = self._clamp(grid)
        typed = (event.character or "").lower()
        if event.key in _ARROWS:
            down, right = _ARROWS[event.key] if self._cursor else (0, 0)
            self._cursor = ((y + down) % len(grid), (x + right) % len(grid[y]))
        elif event.key in ("enter", "space"):
            if self._cursor:
                self._take(grid[y][x])
        elif event.key in ("escape", "backspace") and self._path:
            await self._back()
        elif typed and (keyed := _place_of(typed, grid)):
            self._cursor = keyed
            self._take(grid[keyed[0]][keyed[1]])
        else:
            return
        event.stop()
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        y, x = event.style.meta.get("cell", (-1, -1))
        grid = self.grid
        if 0 <= y < len(grid) and x < len(grid[y]):
            self._cursor = (y, x)
            self._take(grid[y][x])
            self.refresh()

    def _clamp(self, grid: Rows) -> tuple[int, int]:
        if not grid or not self._cursor:
            return 0, 0
        y = min(self._cursor[0], len(grid) - 1)
        return y, min(self._cursor[1], len(grid[y]) - 1)

    def _take(self, choice: Choice) -> None:
        if not callable(choice.does):
            self._opened_at = self._opened_at if self._path else self._cursor
            self._path.append(choice.label)
            self._cursor = (0, 0)
            return
        if self._path and choice.does != self._back:
            # So that a second Enter opens these choices again, and takes no other.
            self._path, self._cursor = [], self._opened_at
        self.post_message(self.Chosen(choice.label, choice.does))

    async def _back(self) -> None:
        del self._path[-1:]
        self._cursor = (0, 0)
        self.refresh()
