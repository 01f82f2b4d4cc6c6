"""The hard bot: it reads the others' plays, plans its own hand, and picks among the best plays."""

from collections.abc import Sequence
from random import Random

from tablee_engine.forty_nine_three.baseline import cover, level_after
from tablee_engine.forty_nine_three.habits import Hand
from tablee_engine.forty_nine_three.level import TARGET
from tablee_engine.forty_nine_three.planning.expectations import MIXED_SIGNS, ONE_SIGN, Expectations
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SIXTH
from tablee_engine.forty_nine_three.planning.plan import Plan
from tablee_engine.forty_nine_three.planning.styles import steering
from tablee_engine.forty_nine_three.plays import push
from tablee_engine.forty_nine_three.state import LAST_PLAY, SEATS
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_engine.game import Estimate
from tablee_protocol.games.forty_nine_three import Action, Play

ERROR = 0.015
"""Allowed for in a value that rests on what the others are expected to do."""
SHARPNESS = 20
"""A play's weight is its odds of winning to this power. Always taking the best is easy to read."""
WIDEST_GAP = 2 * ERROR
"""A play that wins this much less than the best is never picked, so a review agrees with it."""


def hard(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    return choose(known, legal, rng, expectations(known))


def judge(known: Knowledge, legal: Sequence[Action], rng: Random) -> list[Estimate] | None:
    """None for the choice of a king: the round is over, and the other side's is never worse."""
    view = known.view
    if view.phase == "king":
        return None
    if len(view.plays) == LAST_PLAY:
        return [Estimate(float(level_after(known, play) == TARGET)) for play in legal]
    plan = Plan(view, expectations(known))
    chances = (plan.chance(view.hand or (), play) for play in legal if isinstance(play, Play))
    return [Estimate(min(1.0, max(0.0, chance)), ERROR) for chance in chances]


def expectations(known: Knowledge) -> Expectations:
    return MIXED_SIGNS if known.options.mixed_signs else ONE_SIGN


def choose(
    known: Knowledge, legal: Sequence[Action], rng: Random, expected: Expectations
) -> Action:
    view = known.view
    if view.phase == "king" or len(view.plays) == LAST_PLAY:
        return cover(known, legal, rng)
    # Before the sixth turn, a double only loses a card.
    late = len(view.plays) >= SIXTH
    plays = [play for play in legal if isinstance(play, Play) and (late or len(play.cards) == 1)]
    return rng.choices(plays, policy(Plan(view, expected), view.hand or (), plays))[0]


def policy(plan: Plan, hand: Hand, plays: Sequence[Play]) -> list[float]:
    """The chance that `hard` picks each of these plays."""
    chances = [plan.chance(hand, play) for play in plays]
    best = max(chances)
    weights = [(_odds(c) / _odds(best)) ** SHARPNESS * (c > best - WIDEST_GAP) for c in chances]
    view = plan.view
    if len(view.plays) < SIXTH and len(view.plays) % SEATS == MINORITY:
        # An early sign costs nothing, and staying near 9 makes `easy` spend its high cards.
        weights = [w * steering(view.level, push(p)) for w, p in zip(weights, plays, strict=True)]
    total = sum(weights)
    return [weight / total for weight in weights]


def _odds(chance: float) -> float:
    return (chance + 1e-6) / (1 - chance + 1e-6)
