"""A position of 49.3, secrets included."""

from typing import NamedTuple

from tablee_engine.shuffle import Shuffler
from tablee_protocol.games.forty_nine_three import Kings, Options, PastPlay, Phase, Side

SEATS = 3
TURNS = 7
LAST_PLAY = SEATS * TURNS - 1
"""How many plays come before the minority's seventh."""
VALUES = range(1, 11)
BONUS = (3, 4)
DECK = tuple(value for value in VALUES for _ in range(3 if value in BONUS else 4))


class State(NamedTuple):
    options: Options
    shuffler: Shuffler
    minority: int
    kings: Kings
    round: int
    hands: tuple[tuple[int, ...], ...]
    """By seat, ascending."""
    unseen: tuple[int, ...]
    level: int
    turn: int
    phase: Phase = "play"
    double_used: bool = False
    plays: tuple[PastPlay, ...] = ()

    @property
    def last_play(self) -> bool:
        """Whether this is the minority's seventh turn."""
        return len(self.plays) == LAST_PLAY

    @property
    def may_double(self) -> bool:
        return self.turn == self.minority and not self.double_used and not self.last_play

    def side(self, seat: int) -> Side:
        return "minority" if seat == self.minority else "majority"
