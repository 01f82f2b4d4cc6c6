"""A two-player position as its mover sees it, and what each action leads to."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tablee_engine.devine.rules import BANK, HIGHER, LOWER, PASS
from tablee_engine.devine.view import Knowledge
from tablee_protocol.games.devine import Action

Cards = tuple[int, ...]
"""Ascending."""


class Position(NamedTuple):
    """Banked cards never come back, so all that is left of them is the `lead` in points."""

    pile: Cards
    top: int
    covered: Cards
    mine: Cards
    theirs: Cards
    lead: int

    def draws(self) -> Iterator[tuple[int, "Position", "Position"]]:
        """Each value in the pile, with the other's position if it was called right, and if not."""
        pile, top, covered, mine, theirs, lead = self
        table = tuple(sorted((*covered, top)))
        taken = tuple(sorted(mine + table))
        for card in dict.fromkeys(pile):
            index = pile.index(card)
            left = pile[:index] + pile[index + 1 :]
            refilled = tuple(sorted(left + mine)) if mine else left
            right = Position(left, card, (), theirs, taken, -lead)
            yield card, right, Position(refilled, card, table, theirs, (), -lead)

    def after_bank(self) -> "Position":
        lead = self.lead + len(self.mine)
        return Position(self.pile, self.top, self.covered, self.theirs, (), -lead)

    def after_pass(self) -> "Position":
        return self._replace(mine=self.theirs, theirs=self.mine, lead=-self.lead)

    def settled(self) -> float | None:
        """The mover's share of the win, if play has ended or nothing can change who wins."""
        pile, _, covered, mine, theirs, lead = self
        # The table's top card can never be banked, nor can the last one taken.
        if pile and abs(lead) < len(pile) + len(covered) + len(mine) + len(theirs):
            return None
        return float(lead > 0) if lead else 0.5


class Shares(NamedTuple):
    """The mover's share of the win after each action. A bank with no card to bank is worth 0."""

    higher: float
    lower: float
    bank: float


def position_of(known: Knowledge) -> Position:
    me, other = known.view.seats[known.seat], known.view.seats[1 - known.seat]
    covered, lead = tuple(sorted(known.table[:-1])), me.score - other.score
    return Position(known.pile, known.view.table_top, covered, me.face_up, other.face_up, lead)


def action_values(
    known: Knowledge, legal: Sequence[Action], shares_of: Callable[[Position], Shares]
) -> list[float]:
    """What each legal action is worth, given what guesses and banks are."""
    position = position_of(known)
    mine = shares_of(position)
    values: dict[Action, float] = {HIGHER: mine.higher, LOWER: mine.lower, BANK: mine.bank}
    if PASS in legal:
        theirs = shares_of(position.after_pass())
        if known.view.passes:
            values[PASS] = 1 - max(theirs.higher, theirs.lower)
        else:
            # They may pass back, and then we must guess.
            values[PASS] = min(1 - max(theirs), max(mine.higher, mine.lower))
    return [values[action] for action in legal]
