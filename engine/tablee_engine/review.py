"""Judging a move by what its seat could know."""

import math
from collections.abc import Sequence
from random import Random
from typing import Any

from tablee_engine.game import TIE, AnyGame, bot_of
from tablee_protocol.messages.matches import Note

NOISE = 2.5
"""A gap counts from this many standard errors, since the best of many estimates is flattered."""
SMALLEST_GAP = 0.02


def note(game: AnyGame, knowledge: Any, legal: Sequence[Any], played: Any, rng: Random) -> Note:
    odds = game.odds(knowledge, played)
    estimates = game.judge(knowledge, legal, rng)
    if estimates is None:
        best = bot_of(game, "hard")(knowledge, legal, rng)
        return Note(best=best.model_dump(mode="json"), chance=None, thrown_away=None, odds=odds)
    mine = estimates[legal.index(played)]
    top = max(estimates, key=lambda estimate: estimate.value)
    gap = top.value - mine.value
    as_good = gap <= max(TIE, top.error + mine.error)
    best = played if as_good else legal[estimates.index(top)]
    clear = gap >= max(SMALLEST_GAP, NOISE * math.hypot(top.error, mine.error))
    return Note(
        best=best.model_dump(mode="json"),
        chance=round(mine.value, 3),
        thrown_away=round(gap, 3) if clear else None,
        odds=odds,
    )
