"""How a planner plays as the minority: the hands that it keeps, and the levels that it goes to."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, compress
from math import comb, exp, prod
from operator import mul

from tablee_engine.forty_nine_three.habits import Hand
from tablee_engine.forty_nine_three.planning import majority
from tablee_engine.forty_nine_three.planning.chances import (
    EITHER_SIGN,
    ByLevel,
    Turn,
    blend,
    turn_of,
)
from tablee_engine.forty_nine_three.planning.expectations import Expectations, Styles
from tablee_engine.forty_nine_three.planning.hands import DEALT, KEPT, Hands, finishes
from tablee_engine.forty_nine_three.state import VALUES

CHOICE = 20
"""A hand that wins `1 / CHOICE` more of all rounds is kept e times as readily."""
FIT = 12
"""The same, for what a hand gains from the level that the sixth play went to."""


class Planner:
    def __init__(self, expected: Expectations) -> None:
        any_card = turn_of((card, 1, EITHER_SIGN) for card in VALUES)
        aimed = [list(map(mul, row, expected.aims)) for row in any_card]
        self.sixth_turn: Turn = [[weight / sum(row) for weight in row] for row in aimed]
        cards = [
            {
                card: Styles(planner=keep / sum(keeps))
                for card, keep in zip(VALUES, keeps, strict=True)
            }
            for keeps in expected.keeps
        ]
        first, second = majority.last_turns(cards, expected.safe)
        both = [blend(row, second) for row in first]
        self._wins: dict[Hand, ByLevel] = {
            hand: [sum(compress(row, finishes(hand, expected.mixed_signs))) for row in both]
            for size in (KEPT - 1, KEPT)
            for hand in combinations_with_replacement(VALUES, size)
        }
        aims = [aim / sum(expected.aims) for aim in expected.aims]
        self._worth = {hand: sum(map(mul, aims, wins)) for hand, wins in self._wins.items()}
        self._appeal = {hand: exp(CHOICE * worth) for hand, worth in self._worth.items()}
        self._rivals: dict[tuple[frozenset[int], int], float] = {}

    def keeping(self, hands: Hands, played: list[int]) -> Hands:
        """These chances, each times the odds that a planner kept that hand and played the rest."""
        spent, values = Counter(played), frozenset(played)
        weights = {}
        for hand, chance in hands.items():
            kept = self._appeal[hand] / self._appeal_of_all(values.union(hand), len(hand))
            copies = prod([spent[card] + 1 for card in hand])
            weights[hand] = chance * comb(DEALT, len(hand)) * kept / copies
        return weights

    def going_to(self, hands: Hands, level: int) -> Hands:
        """These weights, raised for the hands that gain from a sixth play to this level."""
        return {
            hand: weight * exp(FIT * (self._wins[hand][level] - self._worth[hand]))
            for hand, weight in hands.items()
        }

    def _appeal_of_all(self, values: frozenset[int], size: int) -> float:
        if (values, size) not in self._rivals:
            hands = combinations(sorted(values), size)
            self._rivals[values, size] = sum(self._appeal[hand] for hand in hands) or 1.0
        return self._rivals[values, size]


planner_of = lru_cache(maxsize=4)(Planner)
