"""What a program rebuilds from its seat's updates must be what the arena tells a bot."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

from tablee_engine.game import AnyGame, Seen, Step
from tablee_engine.testing.wire import require

MISSED = 0.3
"""The share of updates that a seat with a bad connection misses."""


def check_rebuilding(game: AnyGame, options: Any, steps: Sequence[Step[Any]], seats: int) -> None:
    """`steps` are those of one match, up to its last move."""
    rng = Random(len(steps))
    after_gaps: list[tuple[Any, Any]] = []
    for seat in range(seats):
        for state, known in rebuilt(game, options, steps, seat):
            told = game.knowledge(state, seat)
            if known != told:
                raise AssertionError(f"rebuild_knowledge gives {known!r}, and knowledge {told!r}")
        missed = {number for number in range(len(steps)) if rng.random() < MISSED}
        after_gaps += rebuilt(game, options, steps, seat, missed)
    for state, known in rng.sample(after_gaps, min(1, len(after_gaps))):
        legal = game.legal(state)
        for name, bot in game.bots.items():
            sound = bot(known, legal, rng) in legal
            require(sound, f"the bot {name} chose an illegal action after a missed update")


def rebuilt(
    game: AnyGame, options: Any, steps: Sequence[Step[Any]], seat: int, missed: Collection[int] = ()
) -> Iterator[tuple[Any, Any]]:
    """The state and the rebuilt knowledge, on each of the seat's turns that it did not miss."""
    memory, last = None, None
    for number, (state, events) in enumerate(steps):
        if number in missed:
            continue
        heard = () if number - 1 in missed else events
        moves = 0 if last is None else number - last
        seen = Seen(options, seat, game.view(state, seat), heard, moves)
        (known, memory), last = game.rebuild_knowledge(memory, seen), number
        if game.turn(state) == seat:
            yield state, known
