"""Devine as numbers. The layout is the same for every deck, variant and number of seats."""

from bisect import bisect_left, bisect_right

import numpy as np
from numpy.typing import NDArray

from tablee_engine.devine.rules import MOVE_LIMIT
from tablee_engine.devine.state import LIVES
from tablee_engine.devine.view import Knowledge
from tablee_engine.pettingzoo.encoding import Encoding
from tablee_protocol.games.devine import Action, Guess, Steal

SEATS = 5
CARDS = 40
"""In the largest deck."""

TABLE_FEATURES = 13
SEAT_FEATURES = 5
SUMMARY = TABLE_FEATURES + SEATS * SEAT_FEATURES
ROWS = 5 + 2 * SEATS

NUMBERS = {"higher": 0, "lower": 1, "bank": 2, "pass": 3}


class DevineEncoding(Encoding):
    feature_count = SUMMARY + ROWS * CARDS
    action_count = len(NUMBERS) + SEATS - 1

    def features(self, knowledge: Knowledge) -> NDArray[np.float32]:
        seats = len(knowledge.view.seats)
        from_me = [(knowledge.seat + step) % seats for step in range(seats)]
        summary = _table(knowledge) + [x for seat in from_me for x in _seat(knowledge, seat)]
        features = np.zeros(self.feature_count, np.float32)
        features[: len(summary)] = summary
        rows = enumerate(_rows(knowledge, from_me))
        features[[SUMMARY + row * CARDS + place for row, places in rows for place in places]] = 1
        return features

    def number(self, knowledge: Knowledge, action: Action) -> int:
        if isinstance(action, Steal):
            return len(NUMBERS) + (action.seat - knowledge.seat - 1) % len(knowledge.view.seats)
        return NUMBERS[action.call if isinstance(action, Guess) else action.kind]


def _table(known: Knowledge) -> list[float]:
    options, view, pile = known.options, known.view, known.pile
    lower, not_higher = bisect_left(pile, view.table_top), bisect_right(pile, view.table_top)
    deck, draws = len(options.deck), max(1, len(pile))
    return [
        (len(pile) - not_higher) / draws,
        lower / draws,
        (not_higher - lower) / draws,
        view.pile_size / deck,
        view.table_size / deck,
        view.passes / len(view.seats),
        known.moves / MOVE_LIMIT,
        (view.diamonds_left or 0) / deck,
        view.phase == "steal",
        view.phase == "over",
        options.lives,
        options.diamonds,
        options.revolver,
    ]


def _seat(known: Knowledge, seat: int) -> list[float]:
    thief, deck = known.view.seats[seat], len(known.options.deck)
    # The last bank of diamonds can take a score past the deck's size, but not to twice that.
    score = thief.score / (2 * deck)
    lives = (thief.lives or 0) / LIVES
    return [1, len(thief.face_up) / deck, score, lives, known.view.revolver == seat]


def _rows(known: Knowledge, seats: list[int]) -> list[list[int]]:
    """For each row, the places that it marks in the sorted deck."""
    deck, view = sorted(known.options.deck), known.view
    repeats = [place for place in range(1, len(deck)) if deck[place] == deck[place - 1]]
    groups = [known.pile, known.table, (view.table_top,)]
    for seat in seats:
        groups += view.seats[seat].face_up, known.banked[seat]
    return [list(range(len(deck))), repeats, *(_places(deck, cards) for cards in groups)]


def _places(deck: list[int], cards: tuple[int, ...]) -> list[int]:
    """Equal cards can't be told apart, so they take the first places that have their value."""
    places, place = [], -1
    for card in sorted(cards):
        place = bisect_left(deck, card, place + 1)
        places.append(place)
    return places
