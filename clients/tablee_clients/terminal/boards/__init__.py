"""How each game is drawn, offered and told. A board holds no rule."""

from tablee_clients.terminal.boards.board import Board
from tablee_clients.terminal.boards.devine import DevineBoard
from tablee_clients.terminal.boards.forty_nine_three import FortyNineThreeBoard

_BOARDS: dict[str, type[Board]] = {"devine": DevineBoard, "49.3": FortyNineThreeBoard}


def board_of(game: str) -> type[Board]:
    return _BOARDS.get(game, Board)
