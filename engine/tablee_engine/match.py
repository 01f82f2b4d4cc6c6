"""A match for programs to step: one immutable position of a game."""

import hashlib
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import Any

from tablee_engine.catalog import load_game
from tablee_engine.game import AnyGame, IllegalMove
from tablee_engine.shuffle import SEED_BYTES, Shuffler
from tablee_protocol.errors import Refusal
from tablee_protocol.model import Input, Model

USUAL_SEATS = 2


@dataclass(frozen=True, eq=False, repr=False)
class Match:
    """One position, secrets included. `Match.start` makes the first, and `play` each next one."""

    game: AnyGame
    seats: int
    state: Any
    """What the methods of `game` take. Its fields are internal."""
    events: tuple[Model, ...]
    """What led here, as everyone saw it."""

    @classmethod
    def start(
        cls,
        game: str | AnyGame,
        *,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int | bytes | None = None,
        number: int = 0,
    ) -> "Match":
        """Deal a room's match `number`. Raises `ValueError` for a bad argument."""
        game = load_game(game)
        seats = _seats(game, seats)
        if not isinstance(number, int) or number < 0:
            raise ValueError(f"A match's number is a whole number from 0, not {number!r}.")
        try:
            read = game.types.read_options({} if options is None else options)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
        return cls(game, seats, *game.start(read, seats, number, Shuffler(_seed(seed))))

    @property
    def turn(self) -> int | None:
        """The seat to move; None when the match is over."""
        return self.game.turn(self.state)

    @cached_property
    def legal(self) -> tuple[Any, ...]:
        """Every action that the seat to move may take."""
        return () if self.turn is None else tuple(self.game.legal(self.state))

    @property
    def scores(self) -> tuple[int, ...]:
        """By seat, at any point of the match."""
        return self.game.scores(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won; none until the match is over."""
        return self.game.winners(self.state) if self.turn is None else ()

    def view(self, seat: int | None) -> Any:
        """What this seat is shown; None is a watcher. Raises `ValueError` for no such seat."""
        return self.game.view(self.state, None if seat is None else self._seat(seat))

    def knowledge(self, seat: int) -> Any:
        """What a bot in this seat is told. Raises `ValueError` for no such seat."""
        return self.game.knowledge(self.state, self._seat(seat))

    def play(self, action: Input | Mapping[str, Any]) -> "Match":
        """The position after an action, or after its plain data. Raises `IllegalMove`."""
        if self.turn is None:
            raise IllegalMove("The match is over.")
        if action not in self.legal:
            action = self._read(action)
        return Match(self.game, self.seats, *self.game.apply(self.state, action))

    def __repr__(self) -> str:
        return f"<Match of {self.game.id}: turn={self.turn}, scores={self.scores}>"

    def _seat(self, seat: int) -> int:
        if seat not in range(self.seats):
            raise ValueError(f"There is no seat {seat!r}. Use 0 to {self.seats - 1}.")
        return int(seat)

    def _read(self, action: object) -> Any:
        """A game explains why it refuses one of its own actions, but expects nothing else."""
        data = action.model_dump(by_alias=True) if isinstance(action, Input) else action
        if not isinstance(data, Mapping):
            raise IllegalMove(f"{action!r} is not an action. Play one of `legal`.")
        try:
            return self.game.types.read_action(dict(data))
        except Refusal as refusal:
            raise IllegalMove(refusal.message) from None


def _seats(game: AnyGame, seats: int | None) -> int:
    least, most = game.min_seats, game.max_seats
    if seats is None:
        return min(max(USUAL_SEATS, least), most)
    if seats not in range(least, most + 1):
        allowed = f"{least}" if least == most else f"{least} to {most}"
        raise ValueError(f"{game.title} takes {allowed} seats, not {seats!r}.")
    return int(seats)


def _seed(seed: object) -> bytes:
    if seed is None:
        return secrets.token_bytes(SEED_BYTES)
    if isinstance(seed, Integral):
        return hashlib.sha256(b"%d" % int(seed)).digest()
    if isinstance(seed, bytes) and len(seed) == SEED_BYTES:
        return seed
    raise ValueError(f"A seed is a whole number, or {SEED_BYTES} bytes.")
