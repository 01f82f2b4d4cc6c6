"""A finished match as it is stored, without its moves."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tablee_engine.game import AnyGame, Step
from tablee_engine.records.replay import steps
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.record import Result
from tablee_server.rooms.model.decision import require_game


class FinishedMatch(NamedTuple):
    id: str
    room: str
    number: int
    game: str
    rules: int
    options: dict[str, Any]
    seed: bytes
    first_seq: int
    moves: int
    result: Result
    names: tuple[str, ...]

    def game_among(self, games: Mapping[str, AnyGame]) -> AnyGame:
        """Raises `Refusal` if none of them can replay it."""
        game = require_game(games, self.game)
        if self.rules != game.rules:
            message = f"This server no longer has version {self.rules} of that game's rules."
            raise Refusal(ErrorCode.UNKNOWN_GAME, message)
        return game

    def deal(self, game: AnyGame) -> Step[Any]:
        return next(steps(game, self.options, len(self.names), self.number, self.seed, ()))


def no_such_match() -> Refusal:
    message = "No finished match has this id. It may be in play, or have expired."
    return Refusal(ErrorCode.NO_SUCH_MATCH, message, "match_id")
