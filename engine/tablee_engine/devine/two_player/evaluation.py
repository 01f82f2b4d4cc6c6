"""Estimates the mover's share of the win without looking ahead.

The weights come from `engine/tools/devine/fit.py`, which must be run again if `features` changes.
"""

import json
import math
from bisect import bisect_left, bisect_right
from functools import cache, lru_cache
from importlib.resources import files

from tablee_engine.devine.two_player.network import ONE, Network
from tablee_engine.devine.two_player.position import Cards, Position


@cache
def fitted() -> Network:
    return Network(json.loads(files(__package__).joinpath("weights.json").read_bytes()))


def evaluate(network: Network, position: Position) -> float:
    return (1 + math.tanh(network(features(position)))) / 2


def features(position: Position) -> list[int]:
    """Counts and ranks, since the cards' values matter only by their order."""
    pile, top, covered, mine, theirs, lead = position
    size = len(pile)
    below, above = bisect_left(pile, top), size - bisect_right(pile, top)
    if below > above:
        # Higher and lower are mirror images, so there is only one of them to learn.
        pile, covered, mine, theirs = map(_mirrored, (pile, covered, mine, theirs))
        top, below, above = -top, above, below
    cards = tuple(sorted((*pile, top, *covered, *mine, *theirs)))
    in_play, sure = len(cards), ONE * above // size
    # A lead or a stake counts for less when many cards are still to be won.
    point = ONE * 16 // math.isqrt(256 * in_play)
    found = [
        sure,
        ONE * below // size,
        ONE // size,
        point,
        ONE * size // in_play,
        ONE * lead // in_play,
        point * lead,
        point * (len(covered) + 1) * (2 * sure - ONE) // ONE,
        point * len(mine) * (ONE - sure) // ONE,
        *_repeats(pile),
        *_repeats(tuple(sorted(pile + mine))),
        *_repeats(tuple(sorted(pile + theirs))),
        *_repeats(cards),
        ONE * (size % 2),
        ONE * ((in_play + lead) % 2),
        *_one_of(size - 1, 9),
        *_one_of(in_play - 2, 9),
        *_one_of(below, 3),
        *_one_of(lead + 4, 9),
        *_one_of(lead + len(mine) - len(theirs) + 4, 9),
    ]
    # A miss puts cards back, and where they fall in the pile decides how sure later guesses are.
    cuts = pile[0], pile[size // 2], pile[-1], top
    for held in mine, theirs, covered:
        found += _one_of(len(held), 4)
        found.append(point * len(held))
        found.append(point * held.count(top))
        found += [point * (bisect_left(held, c) + bisect_right(held, c) - len(held)) for c in cuts]
    return found + _exceptions(cards, (pile, (top,), mine, theirs, covered))


def _exceptions(cards: Cards, places: tuple[Cards, ...]) -> list[int]:
    """If most cards are equal, few guesses can be right, and all hangs on where the others are."""
    usual = cards[len(cards) // 2]
    if 2 * cards.count(usual) <= len(cards):
        return [0] * (2 * len(places))
    counts = (len(place) - place.count(usual) for place in places)
    return [feature for count in counts for feature in (ONE * (count > 0), ONE // (1 + count))]


@lru_cache(maxsize=1024)
def _repeats(cards: Cards) -> tuple[int, int]:
    """With two of these cards drawn, the chance of a tie, and how much less sure the guess is."""
    size, ties, lost = len(cards), 0, 0
    if len(set(cards)) < size:
        for rank, card in enumerate(cards):
            below, above = bisect_left(cards, card), size - bisect_right(cards, card)
            ties += size - 1 - below - above
            lost += max(rank, size - 1 - rank) - max(below, above)
    pairs = max(1, size * (size - 1))
    return 2 * ONE * ties // pairs, 4 * ONE * lost // pairs


def _mirrored(cards: Cards) -> Cards:
    return tuple([-card for card in reversed(cards)])


@cache
def _one_of(index: int, count: int) -> tuple[int, ...]:
    """All 0 if the index is out of range."""
    return tuple(ONE * (place == index) for place in range(count))
