"""Chances for all 20 levels at once, and how a turn carries them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from operator import itemgetter, mul
from typing import TypeVar

from tablee_engine.forty_nine_three.level import LEVELS, bounce

K = TypeVar("K")

ByLevel = Sequence[float]
Turn = Sequence[ByLevel]
"""For each level before a turn, the chance of each level after it."""
EITHER_SIGN = (0.5,) * len(LEVELS)


@cache
def before_push(push: int) -> Callable[[ByLevel], ByLevel]:
    """Turns chances by the level after a push into chances by the level before it."""
    return itemgetter(*(bounce(level + push) for level in LEVELS))


def before_turn(turn: Turn, after: ByLevel) -> ByLevel:
    """Turns chances by the level after a turn into chances by the level before it."""
    return [sum(map(mul, row, after)) for row in turn]


def blend(weights: Iterable[float], parts: Iterable[ByLevel]) -> ByLevel:
    """The weighted sum. With chances by level and a `Turn`, that is the chances after the turn."""
    listed = list(weights)
    return [sum(map(mul, listed, level)) for level in zip(*parts, strict=True)]


def turn_of(ways: Iterable[tuple[int, float, ByLevel]]) -> Turn:
    """From each way to play: a card, its chance, and by level the chance that its sign is `+`."""
    turn = [[0.0] * len(LEVELS) for _ in LEVELS]
    for card, chance, plus in filter(itemgetter(1), ways):
        for row, (up, down), share in zip(turn, _reached(card), plus, strict=True):
            row[up] += chance * share
            row[down] += chance * (1 - share)
    return turn


def shares(weights: Mapping[K, float]) -> dict[K, float]:
    """The weights above zero, scaled to add up to 1."""
    total = sum(weights.values())
    return {key: weight / total for key, weight in weights.items() if weight > 0}


@cache
def _reached(card: int) -> list[tuple[int, int]]:
    return [(bounce(level + card), bounce(level - card)) for level in LEVELS]
