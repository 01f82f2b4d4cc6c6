"""The hard bot, and its judgement for reviews: both ask the search that suits the table."""

from collections.abc import Sequence
from random import Random

from tablee_engine.devine.baseline import careful
from tablee_engine.devine.general import lookahead as general
from tablee_engine.devine.two_player import lookahead as two_player
from tablee_engine.devine.view import Knowledge
from tablee_engine.game import TIE, Estimate
from tablee_protocol.games.devine import Action

PATIENCE = 300
"""Alone, nobody else ends the game: from this move on it stops holding out for a better end."""


def hard(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """Among actions that are as good as each other, it plays the one that people expect."""
    usual = careful(known, legal, rng)
    if known.moves >= PATIENCE and len(known.view.seats) == 1:
        return usual
    values = [estimate.value for estimate in _weigh(known, legal)]
    tie = two_player.TIE if _is_solved(known) else TIE
    if values[legal.index(usual)] >= max(values) - tie:
        return usual
    return legal[values.index(max(values))]


def judge(known: Knowledge, legal: Sequence[Action]) -> list[Estimate]:
    # A lone player's last bank of diamonds can take the score past the deck's size.
    return [Estimate(min(1.0, value), error) for value, error in _weigh(known, legal)]


def _weigh(known: Knowledge, legal: Sequence[Action]) -> list[Estimate]:
    estimates = two_player.estimates if _is_solved(known) else general.estimates
    return estimates(known, legal)


def _is_solved(known: Knowledge) -> bool:
    return len(known.view.seats) == 2 and not known.options.lives and not known.options.diamonds
