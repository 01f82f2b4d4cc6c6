"""For each level, the chance that it is safe: that the minority's last play will not reach 9."""

from collections import Counter
from itertools import compress
from math import comb

from tablee_engine.forty_nine_three.chances import ByLevel, blend
from tablee_engine.forty_nine_three.easy import THINKS_OF_BONUS
from tablee_engine.forty_nine_three.expectations import Expectations
from tablee_engine.forty_nine_three.hands import KEPT, Cards, Hands, finishes
from tablee_engine.forty_nine_three.level import LEVELS, TARGET, bounce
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
    return _none_of(unseen, size, _covering(unseen, mixed_signs))


def easy_safe(unseen: Cards, with_bonus: ByLevel) -> ByLevel:
    plain = [
        sum(n for c, n in unseen.items() if TARGET in (bounce(at + c), at - c)) for at in LEVELS
    ]
    without_bonus = _none_of(unseen, KEPT, plain)
    return blend((THINKS_OF_BONUS, 1 - THINKS_OF_BONUS), (with_bonus, without_bonus))


def _none_of(unseen: Cards, size: int, covering: ByLevel) -> ByLevel:
    total = sum(unseen.values())
    return [comb(total - int(count), size) / comb(total, size) for count in covering]


def _covering(cards: Cards, mixed_signs: bool) -> ByLevel:
    """For each level, how many of these cards cover it."""
    return blend(cards.values(), (finishes((card,), mixed_signs) for card in cards))
