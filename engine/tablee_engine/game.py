"""What a game is to the rest of Tablée."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from tablee_engine.shuffle import Shuffler
from tablee_protocol.games import GameTypes
from tablee_protocol.model import Input, Model

S = TypeVar("S")
A = TypeVar("A", bound=Input)

Bot = Callable[[Any, Sequence[Any], Random], Any]
"""`(knowledge, legal, rng) → action`. It keeps no state, so it can stand in at any position."""

ViewFields = Callable[[int | None], Mapping[str, Any]]
"""Given a seat, or None for a watcher, the fields of its view of one position."""

TIE = 0.001
"""Actions whose estimates are this close are equally good."""


class IllegalMove(ValueError):
    """An action that `legal` does not list. Its text tells the player why."""


class Step(NamedTuple, Generic[S]):
    """A new state, and the events that led to it. Everyone sees the events."""

    state: S
    events: tuple[Model, ...] = ()


class Estimate(NamedTuple):
    """What an action is worth to the seat that takes it, from 0 to 1, with its standard error."""

    value: float
    error: float = 0.0


class Seen(NamedTuple):
    """One update of a match, as a seat received it."""

    options: Any
    seat: int
    view: Any
    events: tuple[Any, ...]
    """Those of the last move. There are none when a position is sent after a reconnection."""
    moves: int
    """Made since the update before: 1 unless some were missed, and 0 if there was none before."""


class Game(ABC, Generic[S, A]):
    """The rules of a game, over an immutable state `S` that never leaves the server.

    A game gives the attributes and the six abstract methods. All the rest is optional.
    """

    id: str
    title: str
    min_seats: int
    max_seats: int
    types: GameTypes
    credit: str | None = None
    rules: int = 1
    """The version of the rules. Stored matches replay only under the version that they used."""
    bots: Mapping[str, Bot] = MappingProxyType({})
    """By name. Rooms use `easy`, `normal` and `hard`; only `hard` may take time to think."""
    advantages: Mapping[str, float] = MappingProxyType({})
    """Where ratings start from in weighing unequal sides: Elo points, by side."""
    short_options: Mapping[str, Any] = MappingProxyType({})
    """The options of a short match, which tournaments and the deal of the day start from."""
    daily_matches: int | None = None
    """In the deal of the day, which should take about three minutes; by default, one a seat."""

    @abstractmethod
    def start(self, options: Any, seats: int, match: int, shuffler: Shuffler) -> Step[S]:
        """The first position of a room's match number `match`."""

    @abstractmethod
    def turn(self, state: S) -> int | None:
        """The seat to move; None when the match is over."""

    @abstractmethod
    def legal(self, state: S) -> Sequence[A]:
        """Every action that the seat to move may take, each once."""

    @abstractmethod
    def apply(self, state: S, action: A) -> Step[S]:
        """Raises `IllegalMove` for exactly the actions that `legal` does not list."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> Model:
        """What this seat is shown; None is a watcher."""

    @abstractmethod
    def scores(self, state: S) -> tuple[int, ...]:
        """By seat, at any point of the match."""

    def winners(self, state: S) -> tuple[int, ...]:
        """The seats that won a match that is over: by default, those with the top score."""
        scores = self.scores(state)
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def fast_forward(self, state: S, actions: Sequence[A]) -> tuple[S, int]:
        """For loading a long match: the state after the first so many of these, and that number.

        They are legal from here, in their order. `apply` does those that are left.
        """
        return state, 0

    def outcomes(self, state: S, legal: Sequence[A]) -> Sequence[Any] | None:
        """What each legal action leads to, as plain data that the seat to move may know."""
        return None

    def aid(self, state: S, seat: int) -> Any:
        """Plain data that helps a newcomer, from this seat's view alone. A host can turn it off."""
        return None

    def view_fields(self, state: S) -> ViewFields | None:
        """Tablée never calls this: `view` alone decides what is sent. It stays for programs."""
        return None

    def open_view(self, state: S) -> Model:
        """The view for replays, which may show all cards."""
        return self.view(state, None)

    def sides(self, state: S) -> tuple[str, ...] | None:
        """Each seat's side, if seats win together or their roles are unequal."""
        return None

    def round_winner(self, step: Step[S]) -> str | None:
        """The side that won a round with this step, if one did; the arena counts them."""
        return None

    def knowledge(self, state: S, seat: int) -> Any:
        """All that a bot is told: the seat's view, plus what perfect memory would add."""
        return self.view(state, seat)

    def rebuild_knowledge(self, memory: Any, seen: Seen) -> tuple[Any, Any]:
        """For a program that plays online: its `knowledge`, and the `memory` for the next call.

        It is called for each update until the match is over, with None for the first `memory`.
        """
        return seen.view, None

    def judge(self, knowledge: Any, legal: Sequence[A], rng: Random) -> Sequence[Estimate] | None:
        """What each legal action is worth, for reviews."""
        return None

    def odds(self, knowledge: Any, action: A) -> float | None:
        """The chance that an action comes off, if it is a gamble; for reviews."""
        return None


AnyGame = Game[Any, Any]


def rebuilds_knowledge(game: AnyGame) -> bool:
    """Whether `rebuild_knowledge` was written for this game's `knowledge`, view and rules."""
    written_for = {"knowledge"}
    if type(game).rebuild_knowledge is not Game.rebuild_knowledge:
        written_for |= {"view", "start", "apply"}
    # A variant that changes one of these inherits a method that knows nothing of the change.
    names = written_for | {"rebuild_knowledge"}
    nearest = next(kind for kind in type(game).__mro__ if names & vars(kind).keys())
    return "rebuild_knowledge" in vars(nearest)


def at_random(knowledge: Any, legal: Sequence[A], rng: Random) -> A:
    return rng.choice(legal)


def bot_of(game: AnyGame, level: str) -> Bot:
    """The game's bot of this level, or else its `normal` one, or else one that plays at random."""
    return game.bots.get(level) or game.bots.get("normal") or at_random
