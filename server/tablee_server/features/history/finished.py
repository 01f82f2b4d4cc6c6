"""A finished match as it is stored, without its moves."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Self

from tablee_engine.game import AnyGame, Step
from tablee_engine.records.replay import steps
from tablee_engine.shuffle import commitment
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.record import FORMAT, Record, RecordedMove, Result
from tablee_server.db.database import Row
from tablee_server.rooms.model.decision import require_game

MATCH_ROWS = (
    "SELECT room, number, game, rules, options, seed, first_seq, last_seq, result, name"
    " FROM matches JOIN match_seats ON match_id = id"
    " WHERE id = $1 AND result IS NOT NULL ORDER BY seat"
)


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

    @classmethod
    def from_rows(cls, match_id: str, rows: Sequence[Row]) -> Self:
        """Those of `MATCH_ROWS`."""
        room, number, game, rules, options, seed, first_seq, last_seq, text, _ = rows[0]
        result = Result.model_validate_json(text)
        return cls(
            *(match_id, room, number, game, rules, json.loads(options), bytes.fromhex(seed)),
            first_seq=first_seq,
            # Abandoning a match takes a `seq`, and is no move.
            moves=last_seq - first_seq - (result.ended == "abandoned"),
            result=result,
            names=tuple(row[-1] for row in rows),
        )

    def record(self, moves: Iterable[RecordedMove]) -> Record:
        return Record(
            format=FORMAT,
            game=self.game,
            rules=self.rules,
            options=self.options,
            match=self.number,
            players=self.names,
            commitment=commitment(self.seed),
            seed=self.seed.hex(),
            moves=tuple(moves),
            result=self.result,
        )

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
