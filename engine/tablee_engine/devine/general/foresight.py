"""Devine as a bot can foresee it: no order in the pile, so a guess has several outcomes.

A position is `(pile, top, table)`. Far from the end there are too many, so they are *blurred*:
only the top card's rank in the pile is kept, and all other cards become `FORGOTTEN`.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from tablee_engine.devine.rules import is_right
from tablee_engine.devine.state import Thief
from tablee_engine.devine.view import Knowledge
from tablee_protocol.games.devine import Call, Options

FORGOTTEN = -1

Cards = tuple[int, ...]


class Table(NamedTuple):
    """All of a position that does not depend on which card was drawn last."""

    covered: Cards
    thieves: tuple[Thief, ...]
    turn: int
    passes: int
    revolver: int | None
    diamonds_left: int


Position = tuple[Cards, int, Table]
Outcomes = list[tuple[Position, float]]


def position_of(known: Knowledge) -> Position:
    view, options = known.view, known.options
    # Banked cards matter only where a third miss can bring them back.
    thieves = tuple(
        Thief(seat.face_up, banked, seat.score, seat.lives)
        if seat.lives
        else Thief(seat.face_up, score=seat.score)
        for seat, banked in zip(view.seats, known.banked, strict=True)
    )
    left = len(options.deck) if view.diamonds_left is None else view.diamonds_left
    covered = tuple(sorted(known.table[:-1]))
    table = Table(covered, thieves, known.seat, view.passes, view.revolver, left)
    return known.pile, view.table_top, table


class Foresight(NamedTuple):
    """What each action may lead to, with its chance."""

    options: Options
    blurred: bool

    def guess(self, position: Position, call: Call) -> Outcomes:
        pile, top, table = position
        thief, options = table.thieves[table.turn], self.options
        face_up, banked, score, lives = thief
        cards = (*table.covered, top)
        taken = self._next(table, Thief(self._kept(face_up + cards), banked, score, lives), ())

        lives -= options.lives
        returned = () if options.diamonds else face_up if lives else face_up + banked
        loser = Thief((), banked, score, lives) if lives else Thief()
        missed = self._next(table, loser, self._kept(cards))
        if options.revolver and not lives:
            missed = missed._replace(revolver=table.turn)
        return [
            ((left, card, taken if right else missed), chance)
            for right, left, card, chance in _draws(pile, top, call, returned, self.blurred)
        ]

    def bank(self, position: Position) -> Outcomes:
        pile, top, table = position
        cards, banked, score, lives = table.thieves[table.turn]
        if self.options.diamonds:
            table = table._replace(diamonds_left=max(0, table.diamonds_left - len(cards)))
            pile, top = _refilled(pile, top, cards, self.blurred)
        elif self.options.lives:
            banked = self._kept(banked + cards)
        after = self._next(table, Thief((), banked, score + len(cards), lives), table.covered)
        return [((pile, top, after), 1.0)]

    def let_pass(self, position: Position) -> Outcomes:
        pile, top, table = position
        after = self._next(table, table.thieves[table.turn], table.covered, table.passes + 1)
        return [((pile, top, after), 1.0)]

    def forget(self, position: Position) -> Position:
        """Blur the cards that are held or covered, to be mixed with a blurred pile later."""
        pile, top, table = position
        thieves = tuple(
            Thief(self._kept(face_up), self._kept(banked), score, lives)
            for face_up, banked, score, lives in table.thieves
        )
        return pile, top, table._replace(covered=self._kept(table.covered), thieves=thieves)

    def _kept(self, cards: Cards) -> Cards:
        return (FORGOTTEN,) * len(cards) if self.blurred else tuple(sorted(cards))

    def _next(self, table: Table, thief: Thief, covered: Cards, passes: int = 0) -> Table:
        _, thieves, turn, _, revolver, diamonds_left = table
        thieves = (*thieves[:turn], thief, *thieves[turn + 1 :])
        return Table(covered, thieves, (turn + 1) % len(thieves), passes, revolver, diamonds_left)


@lru_cache(maxsize=2048)
def _draws(
    pile: Cards, top: int, call: Call, returned: Cards, blurred: bool
) -> list[tuple[bool, Cards, int, float]]:
    """Each way that a guess can go: whether it is right, the new pile and top, and its chance."""
    ways: Counter[tuple[bool, Cards, int]] = Counter()
    for index, card in enumerate(pile):
        right = is_right(call, top, card)
        rest = pile[:index] + pile[index + 1 :]
        ways[right, *_refilled(rest, card, () if right else returned, blurred)] += 1
    return [(*way, count / len(pile)) for way, count in ways.items()]


def _refilled(pile: Cards, top: int, cards: Cards, blurred: bool) -> tuple[Cards, int]:
    pile = tuple(sorted(pile + cards))
    if not blurred:
        return pile, top
    forgotten = bisect_right(pile, FORGOTTEN)
    below = (bisect_left(pile, top) + bisect_right(pile, top)) / 2 - forgotten
    # Forgotten cards are taken to fall on each side of the top card as the others do.
    rank = round(below + forgotten * (below + 1) / (len(pile) - forgotten + 2))
    # Higher and lower are mirror images, which halves the positions.
    return _odd_numbers(len(pile)), 2 * min(rank, len(pile) - rank)


@lru_cache(maxsize=64)
def _odd_numbers(count: int) -> Cards:
    return tuple(range(1, 2 * count, 2))
