"""The two yardsticks for Devine's bots."""

from collections.abc import Sequence
from random import Random

from tablee_engine.devine.rules import BANK, HIGHER, LOWER, is_right
from tablee_engine.devine.view import Knowledge
from tablee_protocol.games.devine import Action, Guess, Steal


def banker(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """Bank whenever that is allowed."""
    if known.view.phase == "steal":
        return rob_the_richest(known, legal)
    return BANK if BANK in legal else likelier_guess(known)


def careful(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """Guess when the table is worth twice the risk, and bank before the pile runs out."""
    if known.view.phase == "steal":
        return rob_the_richest(known, legal)
    guess = likelier_guess(known)
    if BANK not in legal:
        return guess
    view, right = known.view, cards_for(known, guess)
    stake = len(view.seats[known.seat].face_up)
    return guess if dares(right, len(known.pile), view.table_size, stake, len(view.seats)) else BANK


def dares(right: int, pile: int, table: int, stake: int, seats: int) -> bool:
    """Whether a careful player risks `stake` cards on a guess that `right` cards make good."""
    return pile > seats and right * table >= 2 * (pile - right) * stake


def cards_for(known: Knowledge, guess: Guess) -> int:
    """How many cards of the pile make this guess right."""
    return sum(is_right(guess.call, known.view.table_top, card) for card in known.pile)


def likelier_guess(known: Knowledge) -> Guess:
    return max(HIGHER, LOWER, key=lambda guess: cards_for(known, guess))


def rob_the_richest(known: Knowledge, legal: Sequence[Action]) -> Steal:
    steals = (action for action in legal if isinstance(action, Steal))
    return max(steals, key=lambda steal: known.view.seats[steal.seat].score)
