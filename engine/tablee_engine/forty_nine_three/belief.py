"""What a seat may hold, judged from the cards not yet seen and from how it has played."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb, prod
from random import Random

from tablee_engine.forty_nine_three.habits import Hand, majority_habit, minority_habit
from tablee_engine.forty_nine_three.level import TARGET
from tablee_engine.forty_nine_three.state import DECK
from tablee_protocol.games.forty_nine_three import View

SAMPLES = 300
"""The hands drawn for a seat. Those of up to `LISTED` cards are all weighed instead."""
LISTED = 4
SURPRISE = 0.1
"""How much less likely a hand is for each past play that the baseline would not make with it."""
MOST_SURPRISES = 2
"""Beyond this the seat is taken to have ways of its own, and its plays tell nothing."""
KEEPS = {1: 1, 2: 1, 3: 1, 4: 3, 5: 8, 6: 12, 7: 16, 8: 12, 9: 3, 10: 2}
"""How readily a partner keeps each value for last. The majority's two last cards work best when
they are close in value, so each partner counts on the other to keep one near 7, and does so too."""

Belief = dict[Hand, float]


def belief(view: View, seat: int, rng: Random, read_plays: bool) -> Belief:
    """The hands that this seat may hold, with their chances."""
    weights = {
        hand: ways * SURPRISE ** (_surprises(view, seat, hand) if read_plays else 0)
        for hand, ways in _hands(_unseen(view), view.hand_sizes[seat], rng)
    }
    total = sum(weights.values())
    return {hand: weight / total for hand, weight in weights.items()}


def partners_last_card(view: View) -> dict[int, float]:
    """The card that a partner may keep for its last turn, with its chance."""
    weights = {card: count * KEEPS[card] for card, count in _unseen(view).items()}
    total = sum(weights.values())
    return {card: weight / total for card, weight in weights.items()}


def _unseen(view: View) -> Counter[int]:
    unseen = Counter(DECK)
    unseen.subtract(view.hand or ())
    unseen.subtract(abs(card) for play in view.plays for card in play.cards)
    return +unseen


def _hands(unseen: Counter[int], size: int, rng: Random) -> Iterator[tuple[Hand, int]]:
    if size > LISTED:
        cards = list(unseen.elements())
        yield from Counter(tuple(sorted(rng.sample(cards, size))) for _ in range(SAMPLES)).items()
        return
    for hand in combinations_with_replacement(unseen, size):
        if ways := prod([comb(unseen[card], hand.count(card)) for card in set(hand)]):
            yield hand, ways


def _surprises(view: View, seat: int, hand: Hand) -> int:
    habit = minority_habit if seat == view.minority else majority_habit
    plays, count = view.plays, 0
    for index in range(len(plays) - 1, -1, -1):
        if plays[index].seat == seat:
            cards = plays[index].cards
            hand = tuple(sorted((*hand, *map(abs, cards))))
            count += cards != (habit(hand, plays[index - 1].level if index else TARGET),)
            if count == MOST_SURPRISES:
                break
    return count
