"""All that a game's board for the terminal may use. A board holds no rule."""

from tablee_clients.terminal.boards.board import Board
from tablee_clients.terminal.chooser import Callback, Choice, Rows, literal, spelled
from tablee_clients.terminal.style import (
    BACK,
    BAD,
    DARK,
    FAINT,
    GOLD,
    GOOD,
    card,
    chips,
    side_by_side,
)

__all__ = [
    "BACK",
    "BAD",
    "DARK",
    "FAINT",
    "GOLD",
    "GOOD",
    "Board",
    "Callback",
    "Choice",
    "Rows",
    "card",
    "chips",
    "literal",
    "side_by_side",
    "spelled",
]
