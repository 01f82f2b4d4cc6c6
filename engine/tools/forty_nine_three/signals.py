"""How two partners tell each other their last two cards, with the signs of their first five plays.

A sign spells 0 if it leads away from 9. The commonest pairs have the most zeros, so that `hard`
tends to take the two for `easy` bots.
"""

from functools import reduce
from itertools import combinations

from tablee_engine.forty_nine_three.habits import Hand, away_habit, without
from tablee_engine.forty_nine_three.planning.styles import History

SIGNS = 5
FAVOURITES = (3, 4, 2, 5, 1, 6, 7, 8, 9, 10)
"""Against `hard`, which hardly expects it, cards near 3 do better than those near 5 or 7."""
PAIRS = sorted(combinations(FAVOURITES, 2), key=lambda pair: FAVOURITES.index(pair[1]))
CODES = sorted(range(2**SIGNS), key=int.bit_count)
"""For the first 32 pairs. A hand that holds none of those is very rare, and is misunderstood."""


def signal(hand: Hand, level: int) -> int:
    """The signed card to play from a hand of three or more."""
    index, pair = next((i, pair) for i, pair in enumerate(PAIRS) if set(pair) <= set(hand))
    card = away_habit(reduce(without, pair, hand), level)
    return -card if CODES[index % len(CODES)] >> (len(hand) - 3) & 1 else card


def signalled(history: History) -> Hand:
    """What a partner has left, once it has made these five or more plays."""
    code = 0
    for level, (card,) in history[:SIGNS]:
        code = 2 * code + (card != away_habit((abs(card),), level))
    left: Hand = PAIRS[CODES.index(code)]
    for _, (card,) in history[SIGNS:]:
        left = without(left, abs(card)) if abs(card) in left else left[1:]
    return left
