"""The boards that are installed on this machine, by their `tablee.terminal` entry points."""

from functools import cache
from typing import Any

from tablee_clients.folders import by_game
from tablee_clients.terminal.boards.board import Board


def board_of(game: str) -> type[Board]:
    return installed_boards().get(game, Board)


@cache
def installed_boards() -> dict[str, type[Board]]:
    return by_game("tablee.terminal", _checked)


def _checked(board: Any) -> type[Board]:
    if not (isinstance(board, type) and issubclass(board, Board)):
        raise TypeError("the entry point must name a subclass of Board")
    return board
