"""Where another seat's turn may take the level, given the hands that it may hold."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from tablee_engine.forty_nine_three.belief import Belief
from tablee_engine.forty_nine_three.habits import (
    covered,
    majority_habit,
    minority_habit,
    spare_card,
    without,
)
from tablee_engine.forty_nine_three.level import LEVELS, bounce
from tablee_engine.forty_nine_three.state import VALUES

WHIM = 0.3
"""The chance that a seat plays any card at all, rather than the one that the baseline would."""


class Forecast(NamedTuple):
    moves: list[list[float]]
    """For each level before the turn, the chance of each level after it."""
    hands: Belief
    """What the seat may hold afterwards."""


def forecast(hands: Belief, minority: bool) -> Forecast:
    # Hands with the same cards to choose from play alike, and there are far fewer of those.
    choices: Belief = defaultdict(float)
    after: Belief = defaultdict(float)
    for hand, chance in hands.items():
        playable = (spare_card(hand),) if minority else tuple(dict.fromkeys(hand))
        choices[playable] += chance
        for card in playable:
            after[without(hand, card)] += chance / len(playable)
    moves = [list(row) for row in _whims()]
    for playable, chance in choices.items():
        for row, level in zip(moves, _habitual_levels(playable, minority), strict=True):
            row[level] += chance * (1 - WHIM)
    return Forecast(moves, after)


def uncovered(hands: Belief, mixed_signs: bool) -> list[float]:
    """For each level, the chance that the minority's last play cannot bring it to 9."""
    covers = [(covered(hand, mixed_signs), chance) for hand, chance in hands.items()]
    return [sum([p for levels, p in covers if not levels >> level & 1]) for level in LEVELS]


@cache
def _habitual_levels(cards: tuple[int, ...], minority: bool) -> list[int]:
    habit = minority_habit if minority else majority_habit
    return [bounce(level + habit(cards, level)) for level in LEVELS]


@cache
def _whims() -> list[list[float]]:
    cards = [sign * value for value in VALUES for sign in (1, -1)]
    reached = ([bounce(level + card) for card in cards] for level in LEVELS)
    return [[WHIM * levels.count(to) / len(cards) for to in LEVELS] for levels in reached]
