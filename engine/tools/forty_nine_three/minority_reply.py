"""The minority's best reply to two `hard` bots, from what its seat sees."""

from collections.abc import Sequence
from functools import reduce
from random import Random

from engine.tools.forty_nine_three.reading import Choices, after, before, likelihoods
from tablee_engine.forty_nine_three import search
from tablee_engine.forty_nine_three.baseline import cover, single_cards
from tablee_engine.forty_nine_three.habits import without
from tablee_engine.forty_nine_three.level import bounce
from tablee_engine.forty_nine_three.planning.chances import shares
from tablee_engine.forty_nine_three.planning.expectations import Expectations, Styles
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SIXTH
from tablee_engine.forty_nine_three.planning.hands import finishes, unseen_cards
from tablee_engine.forty_nine_three.planning.plan import Plan
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_protocol.games.forty_nine_three import Action, Play, View


def planning(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """Until its sixth turn, it keeps the cards that do best against two planners."""
    view = known.view
    if len(view.plays) >= SIXTH:
        return pretending(known, legal, rng)
    plan = Plan(view, search.expectations(known)._replace(opponent=Styles(planner=1)))
    plays = single_cards(legal)
    rng.shuffle(plays)
    return max(plays, key=lambda play: plan.chance(view.hand or (), play))


def pretending(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """Until its sixth turn it plays as `cover` does, so as to be taken for it."""
    if len(known.view.plays) != SIXTH + MINORITY:
        return cover(known, legal, rng)
    plays = [play for play in legal if isinstance(play, Play)]
    wins = chances(known, plays)
    return plays[wins.index(max(wins))]


def chances(known: Knowledge, plays: Sequence[Play]) -> list[float]:
    """What each sixth play wins, over every two last cards and all that `hard` does with them."""
    view, expected = known.view, search.expectations(known)
    first, second = (_last_card(view, place, expected) for place in (0, 1))

    def chance(play: Play) -> float:
        wins = finishes(
            reduce(without, map(abs, play.cards), view.hand or ()), expected.mixed_signs
        )
        table = after(view, play.cards)
        return sum(
            p * q * wins[bounce(then.level + last)]
            for card, p in _last_plays(table, first, expected).items()
            for then in [after(table, (card,))]
            for last, q in _last_plays(then, second, expected).items()
        )

    return [chance(play) for play in plays]


def _last_card(view: View, place: int, expected: Expectations) -> dict[int, float]:
    fits = likelihoods(before(view, len(view.plays)), place, 1, expected)
    return shares({card: count * fits[(card,)] for card, count in unseen_cards(view).items()})


def _last_plays(view: View, cards: dict[int, float], expected: Expectations) -> dict[int, float]:
    choices = Choices(view, expected)
    plays = {s: p * q for card, p in cards.items() for (s,), q in choices((card,)).items()}
    return shares({card: chance for card, chance in plays.items() if chance > 0.005})
