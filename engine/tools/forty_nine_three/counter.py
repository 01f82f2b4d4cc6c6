"""A sensible player that counts cards. `hard` can at best take it for a stranger."""

from collections.abc import Sequence
from functools import reduce
from random import Random

from tablee_engine.forty_nine_three.baseline import cover, level_after
from tablee_engine.forty_nine_three.habits import covered, spare_card, without
from tablee_engine.forty_nine_three.level import TARGET, bounce
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SEVENTH, SIXTH
from tablee_engine.forty_nine_three.planning.hands import unseen_cards
from tablee_engine.forty_nine_three.state import LAST_PLAY, SEATS
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_protocol.games.forty_nine_three import Action, Play

FAVOURITE = 5


def counter(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    view, hand = known.view, known.view.hand or ()
    turn = len(view.plays)
    if turn >= LAST_PLAY:
        return cover(known, legal, rng)
    plays = [play for play in legal if isinstance(play, Play)]
    if turn >= SEVENTH:
        return min(plays, key=lambda play: _danger(known, level_after(known, play)))
    if turn == SIXTH + MINORITY:
        return max(plays, key=lambda play: _sure_wins(known, play))
    if turn % SEATS == MINORITY:
        return Play(cards=(rng.choice((1, -1)) * spare_card(hand),))
    card = max(hand, key=lambda card: (abs(card - FAVOURITE), card))
    return Play(cards=(min(card, -card, key=lambda c: abs(bounce(view.level + c) - TARGET)),))


def _danger(known: Knowledge, level: int) -> int:
    """How many unseen cards cover the last level, summed over those that a partner may yet play."""
    unseen, mixed_signs = unseen_cards(known.view).items(), known.options.mixed_signs

    def covering(level: int) -> int:
        return sum(n for card, n in unseen if covered((card,), mixed_signs) >> level & 1)

    if len(known.view.plays) > SEVENTH:
        return covering(level)
    return sum(n * min(covering(bounce(level + c)), covering(bounce(level - c))) for c, n in unseen)


def _sure_wins(known: Knowledge, play: Play) -> int:
    """How many pairs of unseen last cards lose to this play, whatever their signs."""
    left = reduce(without, map(abs, play.cards), known.view.hand or ())
    levels, unseen = covered(left, known.options.mixed_signs), unseen_cards(known.view).items()
    level = level_after(known, play)
    return sum(
        m * n
        for a, m in unseen
        for b, n in unseen
        if all(levels >> bounce(bounce(level + x) + y) & 1 for x in (a, -a) for y in (b, -b))
    )
