"""The hard bot: it weighs the hidden hands, then plans the rest of the round with its own.

Those hands tell where each later turn of the others may take the level, and which levels the
minority can finish from. Against that, the best use of every part of its own hand is worked out
exactly, backwards from the last turn, for all 20 levels at once.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import combinations
from operator import itemgetter, mul
from random import Random

from tablee_engine.forty_nine_three.baseline import cover, level_after
from tablee_engine.forty_nine_three.belief import belief, partners_last_card
from tablee_engine.forty_nine_three.forecast import forecast, uncovered
from tablee_engine.forty_nine_three.habits import Hand, covered, without
from tablee_engine.forty_nine_three.level import LEVELS, TARGET, bounce
from tablee_engine.forty_nine_three.plays import push, signed
from tablee_engine.forty_nine_three.state import LAST_PLAY, SEATS
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_engine.game import Estimate
from tablee_protocol.games.forty_nine_three import Action, Play

ERROR = 0.015
"""Allowed for in a value that rests on sampled hands and on what the others are expected to do."""
EARLIEST_DOUBLE = LAST_PLAY - 2 * SEATS
"""The double is planned for its last two chances only: before, it wastes a card for little."""

ByLevel = Sequence[float]
"""The searching side's chance to win the round, for each level."""


def hard(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    estimates = judge(known, legal, rng)
    if estimates is None:
        return cover(known, legal, rng)
    return legal[estimates.index(max(estimates))]


def judge(known: Knowledge, legal: Sequence[Action], rng: Random) -> list[Estimate] | None:
    """None for the choice of a king: the round is over, and the other side's is never worse."""
    view = known.view
    if view.phase == "king":
        return None
    if len(view.plays) == LAST_PLAY:
        return [Estimate(float(level_after(known, play) == TARGET)) for play in legal]
    plan = _Plan(known, rng)

    def estimate(play: Play) -> Estimate:
        hand = reduce(without, map(abs, play.cards), view.hand or ())
        may_double = plan.minority and not view.double_used and len(play.cards) == 1
        chances = plan.chances(len(view.plays) + 1, hand, may_double)
        return Estimate(min(1.0, chances[level_after(known, play)]), ERROR)

    return [estimate(play) for play in legal if isinstance(play, Play)]


class _Plan:
    """Turns are counted by the plays before them, from 0 to `LAST_PLAY`."""

    def __init__(self, known: Knowledge, rng: Random) -> None:
        view = known.view
        self.minority = known.seat == view.minority
        self.mixed_signs = known.options.mixed_signs
        self.moves: dict[int, list[list[float]]] = {}
        self.out_of_reach: ByLevel = ()
        self.partner: dict[int, dict[int, float]] = {}
        """For a partner's last turn, the cards that it may play, each with the better sign."""
        self.worked_out: dict[tuple[int, Hand, bool], ByLevel] = {}
        for later in (1, 2):
            seat = (known.seat + later) % SEATS
            is_partner = view.minority not in (seat, known.seat)
            # A partner is taken to plan as we do, and the baseline's habits don't explain that.
            hands = belief(view, seat, rng, read_plays=not is_partner)
            for turn in range(len(view.plays) + later, LAST_PLAY + 1, SEATS):
                if turn == LAST_PLAY:
                    self.out_of_reach = uncovered(hands, self.mixed_signs)
                elif is_partner and turn > LAST_PLAY - SEATS:
                    self.partner[turn] = partners_last_card(view)
                else:
                    self.moves[turn], hands = forecast(hands, seat == view.minority)

    def chances(self, turn: int, hand: Hand, may_double: bool) -> ByLevel:
        key = turn, hand, may_double
        if key not in self.worked_out:
            self.worked_out[key] = self._work_out(turn, hand, may_double)
        return self.worked_out[key]

    def _work_out(self, turn: int, hand: Hand, may_double: bool) -> ByLevel:
        if turn == LAST_PLAY and self.minority:
            levels = covered(hand, self.mixed_signs)
            return [float(levels >> level & 1) for level in LEVELS]
        if turn == LAST_PLAY:
            return self.out_of_reach
        if turn in self.partner:
            after, cards = self.chances(turn + 1, hand, False), self.partner[turn]
            by_card = (map(max, _before(card)(after), _before(-card)(after)) for card in cards)
            return [sum(map(mul, cards.values(), level)) for level in zip(*by_card, strict=True)]
        if turn in self.moves:
            after = self.chances(turn + 1, hand, may_double)
            return [sum(map(mul, row, after)) for row in self.moves[turn]]
        return self._own_turn(turn, hand, may_double)

    def _own_turn(self, turn: int, hand: Hand, may_double: bool) -> ByLevel:
        ways = []
        for card in set(hand):
            after = self.chances(turn + 1, without(hand, card), may_double)
            ways += [_before(card)(after), _before(-card)(after)]
        for pair in set(combinations(hand, 2)) if may_double and turn >= EARLIEST_DOUBLE else ():
            after = self.chances(turn + 1, reduce(without, pair, hand), False)
            ways += [_before(push(play))(after) for play in signed(pair, (), self.mixed_signs)]
        return list(map(max, *ways))


@cache
def _before(pushed_by: int) -> Callable[[ByLevel], ByLevel]:
    """Turns chances by the level after a push into chances by the level before it."""
    return itemgetter(*(bounce(level + pushed_by) for level in LEVELS))
