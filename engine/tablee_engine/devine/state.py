"""A position of Devine, secrets included."""

from typing import NamedTuple

from tablee_engine.shuffle import Shuffler
from tablee_protocol.games.devine import Options, Phase

LIVES = 3


class Thief(NamedTuple):
    face_up: tuple[int, ...] = ()
    banked: tuple[int, ...] = ()
    score: int = 0
    lives: int = LIVES


class State(NamedTuple):
    options: Options
    shuffler: Shuffler
    pile: tuple[int, ...]
    """From the top."""
    table: tuple[int, ...]
    """The top card is last."""
    thieves: tuple[Thief, ...]
    first: int
    turn: int
    phase: Phase = "play"
    passes: int = 0
    moves: int = 0
    revolver: int | None = None
    diamonds_paid: int = 0
    discarded: tuple[int, ...] = ()

    @property
    def thief(self) -> Thief:
        """The one whose turn it is."""
        return self.thieves[self.turn]

    @property
    def must_guess(self) -> bool:
        return self.passes == len(self.thieves)

    def with_thief(self, seat: int, thief: Thief) -> "State":
        return self._replace(thieves=(*self.thieves[:seat], thief, *self.thieves[seat + 1 :]))
