"""Telling a seat's style of play from its plays in this round.

Odds say how much likelier a style makes those plays than careless play does.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import prod
from operator import mul

from tablee_engine.forty_nine_three.easy import GLANCE
from tablee_engine.forty_nine_three.habits import Hand
from tablee_engine.forty_nine_three.level import LEVELS, TARGET, bounce
from tablee_engine.forty_nine_three.planning.chances import ByLevel, shares
from tablee_engine.forty_nine_three.planning.expectations import Styles
from tablee_engine.forty_nine_three.planning.hands import Cards
from tablee_engine.forty_nine_three.state import SEATS, TURNS, VALUES
from tablee_protocol.games.forty_nine_three import View

PRETENCE = 0.15
"""The chance that a seat which has played just like `cover` is a stranger all the same."""
STEERS = 0.9
"""How often a seat that steers takes the sign that ends nearer to 9. Half of all strangers do."""

History = Sequence[tuple[int, tuple[int, ...]]]
"""One seat's plays in order, each as the level before it and its signed cards."""
Habit = Callable[[Hand, int], int]


def histories(view: View) -> list[History]:
    """Those of the majority's two seats in order, and then the minority's."""
    levels = (TARGET, *(play.level for play in view.plays))
    plays = [(levels[turn], play.cards) for turn, play in enumerate(view.plays)]
    return [plays[place::SEATS] for place in range(SEATS)]


def posterior(prior: Styles, odds: Styles) -> Styles:
    cover, easy, careless, planner, stranger = map(mul, prior, odds)
    weights = (1 - PRETENCE) * cover, easy, careless, planner, stranger + PRETENCE * cover
    total = sum(weights)
    return Styles(*[weight / total for weight in weights])


def habit_odds(habit: Habit, hand: Hand, history: History) -> float:
    """The odds of this habit, if this hand is what the plays left."""
    odds = 1.0
    for level, cards in reversed(history):
        card = abs(cards[0])
        hand = tuple(sorted((*hand, card)))
        if cards != (habit(hand, level),):
            return 0.0
        odds *= 2 * len(hand) / hand.count(card)
    return odds


def sign_odds(habit: Habit, history: History) -> float:
    """The odds of this habit, from the signs alone."""
    habitual = all(cards == (habit((abs(cards[0]),), level),) for level, cards in history)
    return 2.0 ** len(history) if habitual else 0.0


def steering(level: int, push: int) -> float:
    """The odds that a seat that steers gives this sign to its play."""
    taken, other = _distance(level + push), _distance(level - push)
    return 1.0 if taken == other else 2 * (STEERS if taken < other else 1 - STEERS)


def steering_odds(history: History) -> float:
    """From the sixth turn on, a clever seat has better reasons for its sign."""
    return prod(steering(level, sum(cards)) for level, cards in history[: TURNS - 2])


def glance_odds(history: History, away: bool) -> float:
    """The odds of `easy`, which never plays the double."""
    return prod(glance(at, away)[cards[0]] if len(cards) == 1 else 0 for at, cards in history)


def overlooked(unseen: Cards, history: History, dealt: int, away: bool) -> dict[int, float]:
    """The chance that a card which `easy` still holds has each value: seldom one that it likes."""
    weights: dict[int, float] = dict(unseen)
    for number, (level, cards) in enumerate(history):
        odds = glance(level, away)
        unnoticed = 1 - (GLANCE - 1) / (2 * (dealt - number) - 1)
        for card in weights:
            weights[card] *= unnoticed ** sum(odds[c] > odds[cards[0]] for c in (card, -card))
    return shares(weights)


@cache
def glance(level: int, away: bool) -> dict[int, float]:
    """For each signed card, the odds that it is the best of the few plays that `easy` compares."""
    cards = [sign * value for value in VALUES for sign in (1, -1)]
    merits = [_distance(level + card) * (1 if away else -1) for card in cards]
    odds = {}
    for card, merit in zip(cards, merits, strict=True):
        worse = sum(other < merit for other in merits) / len(cards)
        equal = merits.count(merit) / len(cards)
        # A hand may hold nothing better, so no play rules the style out.
        odds[card] = 0.1 + 0.9 * ((worse + equal) ** GLANCE - worse**GLANCE) / equal
    return odds


@cache
def habitual_signs(habit: Habit, card: int) -> ByLevel:
    """For each level, 1 if the habit gives this card a `+`, and else 0."""
    return [float(habit((card,), level) > 0) for level in LEVELS]


def _distance(pushed_to: int) -> int:
    return abs(bounce(pushed_to) - TARGET)
