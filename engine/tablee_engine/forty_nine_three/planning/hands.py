"""The hands that unseen cards can make, and the levels that those hands can finish from."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import comb

from tablee_engine.forty_nine_three.habits import Hand, covered
from tablee_engine.forty_nine_three.level import LEVELS
from tablee_engine.forty_nine_three.planning.chances import ByLevel
from tablee_engine.forty_nine_three.state import DECK, TURNS
from tablee_protocol.games.forty_nine_three import View

DEALT = 9
"""To the minority."""
KEPT = DEALT - (TURNS - 1)
"""The cards that the minority has for its last turn, unless it has played the double."""

Cards = Mapping[int, int]
"""How many there are of each value."""
Hands = Mapping[Hand, float]
"""A weight for each hand."""


def unseen_cards(view: View) -> Counter[int]:
    unseen = Counter(DECK)
    unseen.subtract(view.hand or ())
    unseen.subtract([abs(card) for play in view.plays for card in play.cards])
    return +unseen


def any_hands(cards: Cards, size: int) -> Hands:
    """Every hand of this size, with its chance of being drawn from these cards."""
    hands: dict[Hand, float] = {(): 1 / comb(sum(cards.values()), size)}
    for card, count in sorted(cards.items()):
        for hand, chance in list(hands.items()):
            for copies in range(1, min(count, size - len(hand)) + 1):
                hands[hand + (card,) * copies] = chance * comb(count, copies)
    return {hand: chance for hand, chance in hands.items() if len(hand) == size}


@cache
def finishes(hand: Hand, mixed_signs: bool) -> ByLevel:
    """For each level, 1 if a last play from this hand can bring it to 9, and else 0."""
    levels = covered(hand, mixed_signs)
    return [levels >> level & 1 for level in LEVELS]
