"""Fits what `hard` expects of a planner to what `hard` does, and prints it for `expectations.py`.

    python -m engine.tools.forty_nine_three.fit

Each pass plays rounds between three `hard` bots, and fits the figures to the latest three quarters
of all rounds so far. Fitted to one pass alone, each side would only chase the other's last habit.
"""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from engine.tools.forty_nine_three.rounds import play_round
from tablee_engine.forty_nine_three.level import LEVELS, bounce
from tablee_engine.forty_nine_three.planning.expectations import Expectations
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SEVENTH, SIXTH
from tablee_engine.forty_nine_three.planning.hands import finishes
from tablee_engine.forty_nine_three.search import choose
from tablee_engine.forty_nine_three.state import SEATS, VALUES, State

PASSES = 12
ROUNDS = 150
FIRST_KEEPS = (
    (0.3, 0.6, 1.0, 2.0, 3.0, 1.5, 0.6, 0.4, 0.3, 0.3),
    (0.2, 0.2, 0.2, 0.2, 0.6, 2.0, 4.2, 2.0, 0.2, 0.2),
)
"""Partners need somewhere to meet. A 5 and then a 7 do best against a careless minority."""
FLOOR = 0.1
"""The least weight of any card or level, out of a mean of 1: a few rounds rule nothing out."""


def fit(mixed_signs: bool, passes: int = PASSES, rounds: int = ROUNDS) -> Expectations:
    expected = Expectations(mixed_signs, FIRST_KEEPS, (1.0,) * len(LEVELS), _safe([], mixed_signs))
    ends: list[State] = []
    for _ in range(passes):
        bots = [partial(choose, expected=expected)] * SEATS
        seeds = range(len(ends), len(ends) + rounds)
        ends += [play_round(bots, f"fit/{seed}", mixed_signs) for seed in seeds]
        latest = ends[len(ends) // 4 :]
        keeps = _keeps(latest, 0), _keeps(latest, 1)
        expected = Expectations(mixed_signs, keeps, _aims(latest), _safe(latest, mixed_signs))
    return expected


def _keeps(ends: Sequence[State], place: int) -> tuple[float, ...]:
    hands = [[abs(play.cards[0]) - 1 for play in end.plays[place::SEATS]] for end in ends]
    return weights([(hand[-1], hand) for hand in hands], len(VALUES))


def _aims(ends: Sequence[State]) -> tuple[float, ...]:
    pushes = [sign * card for card in VALUES for sign in (1, -1)]
    turns = [end.plays[SIXTH + MINORITY - 1 : SEVENTH] for end in ends]
    choices = [
        (play.level, [bounce(previous.level + push) for push in pushes])
        for previous, play in turns
        if len(play.cards) == 1
    ]
    return weights(choices, len(LEVELS))


def _safe(ends: Sequence[State], mixed_signs: bool) -> tuple[float, ...]:
    """A round counts most for the two levels that the majority's last card could reach."""
    # A first guess, worth five rounds: each value that covers a level halves its safety.
    counted = [5.0] * len(LEVELS)
    safe = [5 * 0.5 ** sum(finishes((c,), mixed_signs)[at] for c in VALUES) for at in LEVELS]
    for end in ends:
        first, second, last = end.plays[SEVENTH:]
        wins = finishes((*end.hands[MINORITY], abs(last.cards[0])), mixed_signs)
        reached = [bounce(first.level + sign * second.cards[0]) for sign in (1, -1)]
        for level in LEVELS:
            weight = 1 if level in reached else 0.02
            safe[level] += weight * (1 - wins[level])
            counted[level] += weight
    return tuple(round(max(0.0001, s / n), 4) for s, n in zip(safe, counted, strict=True))


def weights(choices: Sequence[tuple[int, Sequence[int]]], count: int) -> tuple[float, ...]:
    """The likeliest weights, if each choice was made among its options in proportion to them."""
    found = [1.0] * count
    for _ in range(20):
        chosen, offered = [0.5] * count, [0.5] * count
        for choice, options in choices:
            chosen[choice] += 1
            total = sum(found[option] for option in options)
            for option in options:
                offered[option] += 1 / total
        found = [a / b for a, b in zip(chosen, offered, strict=True)]
    return tuple(round(FLOOR + (1 - FLOOR) * weight / fmean(found), 2) for weight in found)


if __name__ == "__main__":
    for mixed in (False, True):
        print(fit(mixed), flush=True)
