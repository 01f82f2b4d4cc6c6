"""What the seat to move expects of the others' last two turns.

Earlier turns need no forecast: a level that is six plays from the end tells next to nothing of
where the round will end. Turns are counted by the plays before them, from 0 to `LAST_PLAY`.
"""

from collections import Counter
from typing import NamedTuple

from tablee_engine.forty_nine_three.planning import majority, minority
from tablee_engine.forty_nine_three.planning.chances import ByLevel, Turn
from tablee_engine.forty_nine_three.planning.expectations import Expectations
from tablee_engine.forty_nine_three.planning.hands import unseen_cards
from tablee_engine.forty_nine_three.planning.safety import usual_safe
from tablee_engine.forty_nine_three.planning.styles import histories
from tablee_engine.forty_nine_three.state import LAST_PLAY, SEATS
from tablee_protocol.games.forty_nine_three import View

MINORITY = SEATS - 1
"""The minority's place in the order of play."""
SEVENTH = LAST_PLAY - MINORITY
SIXTH = SEVENTH - SEATS
"""Where the seats' sixth turns begin."""


class Forecast(NamedTuple):
    turns: dict[int, Turn]
    safe: ByLevel
    """For each level, the chance that the majority sees of the minority not finishing from it."""


def forecast(view: View, expected: Expectations) -> Forecast:
    now, unseen, plays = len(view.plays), unseen_cards(view), histories(view)
    turns: dict[int, Turn] = {}
    safe: ByLevel
    if now % SEATS == MINORITY:
        safe = usual_safe(unseen + Counter(view.hand), expected)
    elif now < SEVENTH:
        turns[SIXTH + MINORITY], safe = minority.before_sixth_play(
            plays[MINORITY], unseen, expected
        )
    else:
        safe = minority.after_sixth_play(plays[MINORITY], unseen, expected)
    if now <= SEVENTH:
        prior = expected.opponent if now % SEATS == MINORITY else expected.partner
        cards = majority.last_cards(plays, unseen, prior, expected)
        turns[SEVENTH], turns[SEVENTH + 1] = majority.last_turns(cards, safe)
        for place in range(MINORITY):
            if place != now % SEATS and now < SIXTH + place:
                turns[SIXTH + place] = majority.sixth_turn(cards[place], unseen)
    return Forecast(turns, safe)
