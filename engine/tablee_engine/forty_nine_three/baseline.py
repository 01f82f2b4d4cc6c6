"""The yardsticks for 49.3's bots."""

from collections.abc import Sequence
from random import Random

from tablee_engine.forty_nine_three.habits import majority_habit, minority_habit
from tablee_engine.forty_nine_three.level import TARGET, bounce
from tablee_engine.forty_nine_three.plays import push
from tablee_engine.forty_nine_three.rules import FROM_OPPONENT, FROM_PILE
from tablee_engine.forty_nine_three.state import LAST_PLAY
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_protocol.games.forty_nine_three import Action, Play


def cover(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """The minority keeps the hand that covers most levels; the majority aims where few cards do."""
    view = known.view
    if view.phase == "king":
        return FROM_OPPONENT if FROM_OPPONENT in legal else FROM_PILE
    if len(view.plays) == LAST_PLAY:
        return max(legal, key=lambda play: level_after(known, play) == TARGET)
    habit = minority_habit if known.seat == view.minority else majority_habit
    return Play(cards=(habit(view.hand or (), view.level),))


def beginner(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """Someone with no plan, who does see a winning last play and the better king to take."""
    if known.view.phase == "king" or len(known.view.plays) == LAST_PLAY:
        return cover(known, legal, rng)
    return rng.choice(single_cards(legal))


def single_cards(legal: Sequence[Action]) -> list[Play]:
    return [play for play in legal if isinstance(play, Play) and len(play.cards) == 1]


def level_after(known: Knowledge, action: Action) -> int:
    return bounce(known.view.level + (push(action) if isinstance(action, Play) else 0))
