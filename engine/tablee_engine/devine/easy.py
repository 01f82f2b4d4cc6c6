"""The easy bot: it remembers no card, and is a little greedy."""

from collections.abc import Sequence
from random import Random

from tablee_engine.devine.baseline import rob_the_richest
from tablee_engine.devine.rules import BANK, HIGHER, LOWER, PASS
from tablee_engine.devine.view import Knowledge
from tablee_protocol.games.devine import Action

URGE_TO_BANK = 0.15
"""The chance to bank, for each face-up card."""
URGE_TO_PASS = 0.3
"""The chance to pass, when it is unsure and has nothing to bank."""
HUNCH = 5
"""The cards of the deck that it pictures before a guess, whether or not they are still there."""


def easy(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    view = known.view
    if view.phase == "steal":
        return rob_the_richest(known, legal)
    if BANK in legal and rng.random() < URGE_TO_BANK * len(view.seats[known.seat].face_up):
        return BANK
    pictured = rng.sample(known.options.deck, HUNCH)
    lean = sum((card > view.table_top) - (card < view.table_top) for card in pictured)
    if abs(lean) <= 1 and PASS in legal and BANK not in legal and rng.random() < URGE_TO_PASS:
        return PASS
    return HIGHER if lean >= 0 else LOWER
