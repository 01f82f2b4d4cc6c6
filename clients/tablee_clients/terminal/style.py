"""Colours, and how a card is drawn."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual.theme import Theme

FELT = "#12352b"
DARK = "#0b241d"
RAISED = "#24584a"
PAPER = "#f6efdc"
GOLD = "#f2c14e"
GOOD = "#8fe3a8"
BAD = "#ff9b8a"
FAINT = "#9db8ac"
BACK = "#a8413c"

THEME = Theme(
    name="tablee",
    primary=GOLD,
    secondary=RAISED,
    accent=GOLD,
    success=GOOD,
    warning=GOLD,
    error=BAD,
    foreground=PAPER,
    background=FELT,
    surface=DARK,
    panel=RAISED,
    variables={"faint": FAINT},
)


def card(face: str, width: int, height: int = 1, colour: str = PAPER) -> list[Text]:
    """The lines of a card: `height` whole ones, between two half lines."""
    ink = f"bold {DARK if colour == PAPER else PAPER} on {colour}"
    body = [Text((face if row == height // 2 else "").center(width), ink) for row in range(height)]
    return [Text("▄" * width, colour), *body, Text("▀" * width, colour)]


def chips(values: Iterable[object]) -> Text:
    """Cards small enough for one line."""
    return Text(" ").join(Text(f"\u00a0{value}\u00a0", f"{DARK} on {PAPER}") for value in values)


def side_by_side(blocks: Sequence[Sequence[Text]], gap: int = 1) -> Text:
    rows = (Text(" " * gap).join(row) for row in zip(*blocks, strict=True))
    return Text("\n").join(rows)
