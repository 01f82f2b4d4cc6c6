"""The best use of a hand, worked out backwards from the last turn for all 20 levels at once."""

from functools import reduce
from itertools import combinations, compress
from operator import mul

from tablee_engine.forty_nine_three.habits import Hand, without
from tablee_engine.forty_nine_three.level import LEVELS, bounce
from tablee_engine.forty_nine_three.planning.chances import ByLevel, before_push, before_turn, blend
from tablee_engine.forty_nine_three.planning.expectations import Expectations
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SEVENTH, SIXTH, forecast
from tablee_engine.forty_nine_three.planning.hands import KEPT, finishes
from tablee_engine.forty_nine_three.plays import push, signed
from tablee_engine.forty_nine_three.state import LAST_PLAY, SEATS
from tablee_protocol.games.forty_nine_three import Play, View


class Plan:
    """The chances of the seat to move, before the round's last play, with any hand."""

    def __init__(self, view: View, expected: Expectations) -> None:
        self.view, self._mixed_signs = view, expected.mixed_signs
        self._place = len(view.plays) % SEATS
        self._turns, self._safe = forecast(view, expected)
        self._by_level: dict[tuple[int, Hand], ByLevel] = {}
        self._by_hand: dict[tuple[Hand, bool], float] = {}
        if self._place == MINORITY:
            # It has many hands to try against the same two turns.
            self._both = [blend(row, self._turns[SEVENTH + 1]) for row in self._turns[SEVENTH]]
        self._levels_at_sixth: ByLevel = [1 / len(LEVELS)] * len(LEVELS)
        for later in (1, 2) if len(view.plays) < SIXTH else ():
            turn = self._turns[SIXTH + (self._place + later) % SEATS]
            self._levels_at_sixth = blend(self._levels_at_sixth, turn)

    def chance(self, hand: Hand, play: Play) -> float:
        """The chance to win the round after this play from this hand."""
        view, left = self.view, reduce(without, map(abs, play.cards), hand)
        if len(view.plays) < SIXTH:
            may_double = self._place == MINORITY and not view.double_used and len(play.cards) == 1
            return self._before_sixth(left, may_double)
        return self._chances(len(view.plays) + 1, left)[bounce(view.level + push(play))]

    def _before_sixth(self, hand: Hand, may_double: bool) -> float:
        """Until the sixth turn, all that counts is which cards are kept for it."""
        if (hand, may_double) not in self._by_hand:
            if len(hand) > (KEPT + may_double if self._place == MINORITY else 2):
                best = max([self._before_sixth(without(hand, c), may_double) for c in set(hand)])
            else:
                chances = self._own_turn(SIXTH + self._place, hand, may_double)
                best = sum(map(mul, self._levels_at_sixth, chances))
            self._by_hand[hand, may_double] = best
        return self._by_hand[hand, may_double]

    def _chances(self, turn: int, hand: Hand) -> ByLevel:
        if (turn, hand) not in self._by_level:
            self._by_level[turn, hand] = self._work_out(turn, hand)
        return self._by_level[turn, hand]

    def _work_out(self, turn: int, hand: Hand) -> ByLevel:
        if self._place == MINORITY:
            levels = finishes(hand, self._mixed_signs)
            return [sum(compress(row, levels)) for row in self._both]
        if turn == LAST_PLAY:
            return self._safe
        if turn % SEATS == self._place:
            return self._own_turn(turn, hand, may_double=False)
        return before_turn(self._turns[turn], self._chances(turn + 1, hand))

    def _own_turn(self, turn: int, hand: Hand, may_double: bool) -> ByLevel:
        ways = []
        for card in set(hand):
            after = self._chances(turn + 1, without(hand, card))
            ways += [before_push(card)(after), before_push(-card)(after)]
        for pair in set(combinations(hand, 2)) if may_double else ():
            after = self._chances(turn + 1, reduce(without, pair, hand))
            ways += [before_push(push(play))(after) for play in signed(pair, (), self._mixed_signs)]
        return list(map(max, *ways))
