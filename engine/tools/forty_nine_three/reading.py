"""Asks `hard`'s own policy what it would do with each hand, and so which hands it may hold.

One plan, made from the cards on the table, serves for all hands. `hard` also counts the cards of
its own hand, which changes a few close choices; `exactly` does so too, with a plan for each hand.
"""

from functools import lru_cache
from heapq import nlargest
from itertools import combinations

from tablee_engine.forty_nine_three.habits import Hand
from tablee_engine.forty_nine_three.level import TARGET
from tablee_engine.forty_nine_three.planning.expectations import Expectations
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SIXTH
from tablee_engine.forty_nine_three.planning.hands import Hands, any_hands, unseen_cards
from tablee_engine.forty_nine_three.planning.plan import Plan
from tablee_engine.forty_nine_three.plays import signed, singles, told
from tablee_engine.forty_nine_three.search import policy
from tablee_engine.forty_nine_three.state import SEATS
from tablee_protocol.games.forty_nine_three import View

DOUBT = 0.003
"""Added to the chance of each play that was seen, so that a close choice rules out no hand."""
MOST_HANDS = 150

_plan = lru_cache(maxsize=64)(Plan)


def before(view: View, turn: int) -> View:
    """What a watcher saw before this turn: all that a plan looks at."""
    plays = view.plays[:turn]
    level = plays[-1].level if plays else TARGET
    doubled = any(len(play.cards) == 2 for play in plays)
    changes = {"plays": plays, "level": level, "double_used": doubled}
    return view.model_copy(update={**changes, "hand": None, "hand_sizes": ()})


def after(view: View, cards: tuple[int, ...]) -> View:
    """What a watcher would see after this play."""
    seat = (view.minority + 1 + len(view.plays)) % SEATS
    plays = (*view.plays, told(seat, cards, (), view.level)[1])
    return before(view.model_copy(update={"plays": plays}), len(plays))


class Choices:
    """What `hard` does at one point of a round, with whichever hand."""

    def __init__(self, view: View, expected: Expectations) -> None:
        self._view, self._expected = view, expected
        self._plan = _plan(view, expected)
        self._may_double = len(view.plays) == SIXTH + MINORITY and not view.double_used

    def __call__(self, hand: Hand, exactly: bool = False) -> dict[tuple[int, ...], float]:
        """The chance of each play, by its signed cards."""
        plan, mixed_signs = self._plan, self._expected.mixed_signs
        if exactly:
            plan = Plan(self._view.model_copy(update={"hand": hand}), self._expected)
        plays = list(singles(frozenset(hand), False, mixed_signs))
        for pair in sorted(set(combinations(hand, 2))) if self._may_double else ():
            plays += signed(pair, (), mixed_signs)
        return {p.cards: chance for p, chance in zip(plays, policy(plan, hand, plays), strict=True)}


@lru_cache(maxsize=4)
def likelihoods(view: View, place: int, size: int, expected: Expectations) -> Hands:
    """For the likeliest hands that a seat may have left, how well they explain its plays."""
    prior = any_hands(unseen_cards(view), size)
    weights, held = dict.fromkeys(prior, 1.0), {hand: hand for hand in prior}
    for turn in reversed(range(place, len(view.plays), SEATS)):
        choices, cards = Choices(before(view, turn), expected), view.plays[turn].cards
        for left in weights:
            hand = held[left] = tuple(sorted((*held[left], *map(abs, cards))))
            weights[left] *= (choices(hand).get(cards, 0) + DOUBT) / hand.count(abs(cards[0]))
        likeliest = nlargest(MOST_HANDS + 20 * turn, weights, key=lambda h: prior[h] * weights[h])
        weights = {hand: weights[hand] for hand in likeliest}
    return weights
