"""The easy bot: it looks no further than this turn, and often forgets its bonus cards."""

from collections.abc import Sequence
from random import Random

from tablee_engine.forty_nine_three.baseline import cover, level_after, single_cards
from tablee_engine.forty_nine_three.level import TARGET
from tablee_engine.forty_nine_three.state import LAST_PLAY
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_protocol.games.forty_nine_three import Action

THINKS_OF_BONUS = 0.3
GLANCE = 3
"""The plays that it compares, on all turns but the last."""


def easy(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """As the minority it heads for 9, and as the majority away from it."""
    view = known.view
    if view.phase == "king":
        return cover(known, legal, rng)
    plays = single_cards(legal)
    if len(view.plays) < LAST_PLAY:
        plays = rng.sample(plays, min(GLANCE, len(plays)))
    elif rng.random() >= THINKS_OF_BONUS:
        plays = [play for play in plays if not play.bonus]
    pick = min if known.seat == view.minority else max
    return pick(plays, key=lambda play: abs(level_after(known, play) - TARGET))
