"""The boards that are installed on this machine, by their `tablee.terminal` entry points."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from tablee_clients.folders import by_game
from tablee_clients.sdk import Update
from tablee_clients.terminal.boards.board import Board
from tablee_clients.terminal.people import People
from tablee_clients.terminal.words import Words


def board_of(game: str) -> type[Board]:
    return installed_boards().get(game, Board)


def board_for(
    update: Update[Any, Any, Any], people: People, words: Words, options: Mapping[str, Any]
) -> Board:
    board = board_of(update.game)(update, people, words)
    board.chosen = options
    return board


@cache
def installed_boards() -> dict[str, type[Board]]:
    return by_game("tablee.terminal", _checked)


def _checked(board: Any) -> type[Board]:
    if not (isinstance(board, type) and issubclass(board, Board)):
        raise TypeError("the entry point must name a subclass of Board")
    return board
