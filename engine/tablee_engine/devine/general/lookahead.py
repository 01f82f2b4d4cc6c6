"""Weighs every draw for as far ahead as its budget goes.

It expects the others to play like the careful baseline. Misses bring positions back, so they form
a graph with cycles, and values are swept through it until they stop changing.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import mul

from tablee_engine.devine.baseline import dares
from tablee_engine.devine.general.foresight import Foresight, Outcomes, Position, position_of
from tablee_engine.devine.general.prospects import robbed, roughly, settled, share_of_win
from tablee_engine.devine.view import Knowledge
from tablee_engine.game import Estimate
from tablee_protocol.games.devine import Action, Bank, Guess, Steal

SAMPLES = 4000
"""The outcomes that one search looks at."""
EXACT_CARDS = 6
"""With no more cards in play than this, none is blurred."""
SWEEPS = 12
ROUGH_ERROR = 0.01
"""Allowed for in a value that rests on blurred cards or on rough estimates."""


def estimates(known: Knowledge, legal: Sequence[Action]) -> list[Estimate]:
    if known.view.phase == "steal":
        scores = [thief.score for thief in known.view.seats]
        ends = (robbed(scores, known.seat, a.seat) for a in legal if isinstance(a, Steal))
        return [Estimate(share_of_win(end, known.seat)) for end in ends]
    return _Search(known).estimates(legal)


_Choice = tuple[list[int], list[float]]
"""The numbers of the positions that an action may lead to, and their chances."""


class _Search:
    def __init__(self, known: Knowledge) -> None:
        self.seat, self.options = known.seat, known.options
        self.root = position_of(known)
        pile, _, table = self.root
        held = sum(len(thief.face_up + thief.banked) for thief in table.thieves)
        in_play = len(pile) + len(known.table) + held
        self.foresight = Foresight(known.options, blurred=in_play > EXACT_CARDS)
        self.numbers: dict[Position, int] = {}
        self.values: list[float] = []
        self.open: list[tuple[int, Position]] = []
        self.samples = 0

    def estimates(self, legal: Sequence[Action]) -> list[Estimate]:
        first = [self._choice(self._outcomes(action)) for action in legal]
        graph = []
        # Nearest first: the list grows as it is read.
        for number, position in self.open:
            if self.samples < SAMPLES:
                graph.append((number, [self._choice(way) for way in self._ways(position)]))
            else:
                self.values[number] = roughly(position, self.options, self.seat)
        self._sweep(graph[::-1])
        exact = len(graph) == len(self.open) and not self.foresight.blurred
        values = (sum(map(mul, chances, map(self.values.__getitem__, to))) for to, chances in first)
        return [Estimate(value, 0.0 if exact else ROUGH_ERROR) for value in values]

    def _outcomes(self, action: Action) -> Outcomes:
        """The first step is taken with the true cards, however many there are."""
        foresight = self.foresight
        if isinstance(action, Guess):
            outcomes = foresight.guess(self.root, action.call)
        else:
            way = foresight.bank if isinstance(action, Bank) else foresight.let_pass
            outcomes = way(self.root)
        return [(foresight.forget(position), chance) for position, chance in outcomes]

    def _ways(self, position: Position) -> list[Outcomes]:
        """All our own actions, or the one that another seat is expected to take."""
        (pile, top, table), foresight = position, self.foresight
        seats, stake = len(table.thieves), len(table.thieves[table.turn].face_up)
        free = table.passes < seats
        if table.turn != self.seat:
            lower, higher = bisect_left(pile, top), len(pile) - bisect_right(pile, top)
            right, prize = max(lower, higher), len(table.covered) + 1
            if free and stake and not dares(right, len(pile), prize, stake, seats):
                return [foresight.bank(position)]
            return [foresight.guess(position, "higher" if higher >= lower else "lower")]
        ways = [foresight.guess(position, "higher"), foresight.guess(position, "lower")]
        if free and stake:
            ways.append(foresight.bank(position))
        if free and seats > 1:
            ways.append(foresight.let_pass(position))
        return ways

    def _choice(self, outcomes: Outcomes) -> _Choice:
        self.samples += len(outcomes)
        to = []
        for position, _ in outcomes:
            number = self.numbers.setdefault(position, len(self.values))
            if number == len(self.values):
                value = settled(position, self.options, self.seat)
                # Values rise from 0, so that going round in circles earns nothing.
                self.values.append(value or 0.0)
                if value is None:
                    self.open.append((number, position))
            to.append(number)
        return to, [chance for _, chance in outcomes]

    def _sweep(self, graph: list[tuple[int, list[_Choice]]]) -> None:
        values, value_of = self.values, self.values.__getitem__
        for _ in range(SWEEPS * SAMPLES // self.samples):
            before = sum(values)
            for number, choices in graph:
                values[number] = max([sum(map(mul, p, map(value_of, to))) for to, p in choices])
            if sum(values) - before < 1e-6:
                return
