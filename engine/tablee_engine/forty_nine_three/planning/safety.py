"""For each level, the chance that it is safe: that the minority's last play will not reach 9."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import compress
from math import comb

from tablee_engine.forty_nine_three.easy import THINKS_OF_BONUS
from tablee_engine.forty_nine_three.level import LEVELS, TARGET, bounce
from tablee_engine.forty_nine_three.planning.chances import ByLevel, blend
from tablee_engine.forty_nine_three.planning.expectations import Expectations
from tablee_engine.forty_nine_three.planning.hands import DEALT, KEPT, Cards, Hands, finishes
from tablee_engine.forty_nine_three.planning.styles import History, overlooked
from tablee_engine.forty_nine_three.state import DECK


def safe_from(hands: Hands, mixed_signs: bool) -> ByLevel:
    """If it holds one of these hands."""
    weights = list(hands.values())
    total = sum(weights)
    levels = zip(*(finishes(hand, mixed_signs) for hand in hands), strict=True)
    return [1 - sum(compress(weights, level)) / total for level in levels]


def usual_safe(unseen: Cards, expected: Expectations) -> ByLevel:
    """Against a planner. A level is safer than usual if the cards that cover it are scarce."""
    now, dealt = (_covering(cards, expected.mixed_signs) for cards in (unseen, Counter(DECK)))
    scale = len(DECK) / sum(unseen.values())
    levels = zip(expected.safe, now, dealt, strict=True)
    return [safe ** (scale * left / usual) if left else 1.0 for safe, left, usual in levels]


def careless_safe(unseen: Cards, size: int, mixed_signs: bool) -> ByLevel:
    total = sum(unseen.values())
    return [comb(total - int(n), size) / comb(total, size) for n in _covering(unseen, mixed_signs)]


def easy_safe(unseen: Cards, history: History, mixed_signs: bool) -> ByLevel:
    cards = overlooked(unseen, history, DEALT, away=False)
    plain = blend(cards.values(), map(_finishes_alone, cards))
    safes = ([(1 - p) ** KEPT for p in each] for each in (_covering(cards, mixed_signs), plain))
    return blend((THINKS_OF_BONUS, 1 - THINKS_OF_BONUS), safes)


@cache
def _finishes_alone(card: int) -> ByLevel:
    return [TARGET in (bounce(level + card), bounce(level - card)) for level in LEVELS]


def _covering(cards: Mapping[int, float], mixed_signs: bool) -> ByLevel:
    """For each level, how many of these cards cover it."""
    return blend(cards.values(), (finishes((card,), mixed_signs) for card in cards))
