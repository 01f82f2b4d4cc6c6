"""A match is its seed and its moves: every position comes from playing them again."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tablee_engine.game import AnyGame, Step
from tablee_engine.shuffle import Shuffler
from tablee_protocol.record import Record, Result


def steps(
    game: AnyGame,
    options: Mapping[str, Any],
    seats: int,
    match: int,
    seed: bytes,
    actions: Iterable[Mapping[str, Any]],
) -> Iterator[Step[Any]]:
    """Each position in turn, from the deal on. Raises `Refusal` or `IllegalMove`."""
    step = game.start(game.types.read_options(options), seats, match, Shuffler(seed))
    yield step
    for action in actions:
        step = game.apply(step.state, game.types.read_action(action))
        yield step


def steps_of(game: AnyGame, record: Record) -> Iterator[Step[Any]]:
    actions = (move.action for move in record.moves)
    seed = bytes.fromhex(record.seed)
    return steps(game, record.options, len(record.players), record.match, seed, actions)


def result_of(game: AnyGame, state: Any) -> Result:
    """The result of a match that stops here: abandoned, unless it is over."""
    if game.turn(state) is None:
        return Result(winners=game.winners(state), scores=game.scores(state), ended="played")
    return Result(winners=(), scores=game.scores(state), ended="abandoned")
