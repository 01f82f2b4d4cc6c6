"""Positions with their values, for `fit.py` to learn from."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from engine.tools.devine import solver
from tablee_engine.devine.two_player.lookahead import Lookahead
from tablee_engine.devine.two_player.network import Network
from tablee_engine.devine.two_player.position import Position, Shares

Example = tuple[Position, float]

LONGEST = 300
"""The moves after which a match is left."""
CARRY = 0.9
"""The share of a later correction that reaches the position before it, as in TD(λ)."""


def solved(rng: Random, deck: Sequence[int]) -> Iterator[Example]:
    """The positions of one match, each with another that a search would meet, and exact values."""
    for position, _, _ in _match(rng, deck, solver.shares):
        aside = _after(position, rng.choice(_actions(position)), rng)
        for met in position, aside:
            if met.settled() is None:
                yield met, max(solver.shares(met))


def self_played(rng: Random, deck: Sequence[int], network: Network) -> Iterator[Example]:
    """For a deck too large to solve: what looking ahead finds, corrected by what came later.

    A correction is the gap between a position's evaluation and its look ahead. It holds none of
    the luck of the draw, so one match teaches as much as many results would.
    """
    search = Lookahead(network)
    moves = list(_match(rng, deck, lambda position: search.shares(position, 0)))
    correction = 0.0
    for position, best, was_best in reversed(moves):
        value = best - CARRY * correction * was_best
        yield position, min(1.0, max(0.0, value))
        correction = value - search.value(position, 0)


def _match(
    rng: Random, deck: Sequence[int], shares_of: Callable[[Position], Shares]
) -> Iterator[tuple[Position, float, bool]]:
    """Each position, its best share, and whether that was played. People do make mistakes."""
    top, *pile = rng.sample(deck, len(deck))
    position = Position(tuple(sorted(pile)), top, (), (), (), 0)
    carelessness = [rng.choice((0.0, 0.05, 0.15, 0.4)) for _ in range(2)]
    for move in range(LONGEST):
        if position.settled() is not None:
            return
        shares = shares_of(position)
        best = shares.index(max(shares))
        careless = rng.random() < carelessness[move % 2]
        action = rng.choice([*_actions(position), None]) if careless else best
        yield position, shares[best], action == best
        position = position.after_pass() if action is None else _after(position, action, rng)


def _actions(position: Position) -> range:
    """As places in `Shares`."""
    return range(3 if position.mine else 2)


def _after(position: Position, action: int, rng: Random) -> Position:
    if Shares._fields[action] == "bank":
        return position.after_bank()
    card = rng.choice(position.pile)
    right, wrong = next(ends for drawn, *ends in position.draws() if drawn == card)
    return right if (card > position.top, card < position.top)[action] else wrong
