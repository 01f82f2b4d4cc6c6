"""49.3 as numbers. The layout is the same for every variant."""

from collections import Counter
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from tablee_engine.forty_nine_three.level import LEVELS
from tablee_engine.forty_nine_three.rules import FROM_OPPONENT, FROM_PILE, KINGS, LAST_ROUND
from tablee_engine.forty_nine_three.state import DECK, SEATS, TURNS, VALUES
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_engine.pettingzoo.encoding import Encoding
from tablee_protocol.games.forty_nine_three import Action, Play, View

COPIES = 4
LARGEST_HAND = 9
MOST_ROUNDS = 20
PLAYS = SEATS * TURNS

SIGNED = (*VALUES, *(-value for value in VALUES))
BONUSES = ((), (3,), (-3,), (4,), (3, 4), (-3, 4), (-4,), (3, -4), (-3, -4))
ACTIONS: tuple[Action, ...] = (
    *(Play(cards=(card,), bonus=bonus) for bonus, card in product(BONUSES, SIGNED)),
    *(Play(cards=pair) for pair in combinations_with_replacement(SIGNED, 2)),
    FROM_PILE,
    FROM_OPPONENT,
)
NUMBERS = {action: number for number, action in enumerate(ACTIONS)}

SUMMARY = len(LEVELS) + 2 * len(VALUES) + 2 * SEATS + 10
PLAY_FEATURES = len(SIGNED) + 1


class FortyNineThreeEncoding(Encoding):
    feature_count = SUMMARY + PLAYS * PLAY_FEATURES
    action_count = len(ACTIONS)

    def features(self, knowledge: Knowledge) -> NDArray[np.float32]:
        summary = np.array(_round(knowledge) + _match(knowledge), np.float32)
        return np.concatenate([summary, _history(knowledge.view).ravel()])

    def number(self, knowledge: Knowledge, action: Action) -> int:
        return NUMBERS[action]


def _round(known: Knowledge) -> list[float]:
    view = known.view
    hand = Counter(view.hand)
    played = Counter(abs(card) for play in view.plays for card in play.cards)
    unseen = Counter(DECK) - hand - played
    in_order = [(view.minority + 1 + step) % SEATS for step in range(SEATS)]
    return [
        *(level == view.level for level in LEVELS),
        *(hand[value] / COPIES for value in VALUES),
        *(unseen[value] / COPIES for value in VALUES),
        *(seat == known.seat for seat in in_order),
        *(view.hand_sizes[seat] / LARGEST_HAND for seat in in_order),
        len(view.plays) / PLAYS,
        view.double_used,
    ]


def _match(known: Knowledge) -> list[float]:
    options, view = known.options, known.view
    kings = options.rounds or KINGS
    return [
        view.phase == "king",
        view.phase == "over",
        view.kings.minority / kings,
        view.kings.majority / kings,
        view.kings.pile / kings,
        view.round / LAST_ROUND,
        options.mixed_signs,
        (options.rounds or 0) / MOST_ROUNDS,
    ]


def _history(view: View) -> NDArray[np.float32]:
    history = np.zeros((PLAYS, PLAY_FEATURES), np.float32)
    for row, play in zip(history, view.plays, strict=False):
        for card in play.cards:
            row[SIGNED.index(card)] += 0.5
        row[-1] = play.level / max(LEVELS)
    return history
