"""Weighs every draw for a few moves, and evaluates the positions where it stops."""

from collections.abc import Sequence

from tablee_engine.devine.two_player.evaluation import evaluate, fitted
from tablee_engine.devine.two_player.network import Network
from tablee_engine.devine.two_player.position import Position, Shares, action_values
from tablee_engine.devine.view import Knowledge
from tablee_engine.game import Estimate
from tablee_protocol.games.devine import Action

EFFORT = 400
"""The most positions that are evaluated to weigh one position's guesses and bank."""
ERROR = 0.005
"""Allowed for in each value."""
TIE = 0.0001
"""Actions this close are equally good. A wider gap would add up over a long match."""


def estimates(known: Knowledge, legal: Sequence[Action], effort: int = EFFORT) -> list[Estimate]:
    """The mover's share of the win after each legal action, if both play perfectly from there."""
    search = Lookahead(fitted())
    values = action_values(known, legal, lambda position: search.shares(position, effort))
    return [Estimate(value, ERROR) for value in values]


class Lookahead:
    """One search. It remembers what it has evaluated, since lines of play often meet."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._evaluated: dict[Position, float] = {}

    def shares(self, position: Position, effort: int) -> Shares:
        """Looks one move ahead, and further while that takes at most `effort` evaluations.

        The likelier a card is, the more of the effort it gets.
        """
        pile, top = position.pile, position.top
        for_bank = effort // _outcomes(position) if position.mine else 0
        higher = lower = 0.0
        for card, right, wrong in position.draws():
            copies = pile.count(card)
            for_card = (effort - for_bank - 1) * copies // len(pile)
            if card == top:
                # An equal card can only be missed.
                missed = called = self.value(wrong, for_card)
            else:
                missed, called = self.value(wrong, for_card // 2), self.value(right, for_card // 2)
            higher += copies * (called if card > top else missed)
            lower += copies * (called if card < top else missed)
        bank = 1 - self.value(position.after_bank(), for_bank) if position.mine else 0.0
        return Shares(1 - higher / len(pile), 1 - lower / len(pile), bank)

    def value(self, position: Position, effort: int) -> float:
        if (settled := position.settled()) is not None:
            return settled
        if effort >= _outcomes(position):
            return max(self.shares(position, effort))
        if position not in self._evaluated:
            self._evaluated[position] = evaluate(self._network, position)
        return self._evaluated[position]


def _outcomes(position: Position) -> int:
    return 2 * len(set(position.pile)) - (position.top in position.pile) + bool(position.mine)
