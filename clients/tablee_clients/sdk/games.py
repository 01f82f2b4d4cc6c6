"""Updates with their game's own types."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from tablee_protocol.games import GameTypes, devine, forty_nine_three
from tablee_protocol.messages import play
from tablee_protocol.model import from_wire
from tablee_protocol.record import Mover, Result

V = TypeVar("V")
A = TypeVar("A")
E = TypeVar("E")

Plain = dict[str, Any]


@dataclass(frozen=True)
class Update(Generic[V, A, E]):
    """One position of a match, with views of type `V`, actions `A` and events `E`."""

    room: str
    game: str
    match: int
    seq: int
    seat: int | None
    turn: int | None
    view: V
    legal: tuple[A, ...]
    outcomes: tuple[Any, ...] | None
    events: tuple[E, ...]
    clock_ms: int | None
    result: Result | None
    _sent: tuple[Plain, ...] = field(default=(), repr=False)
    """`legal` as it came, with any fields that only a newer server knows."""
    by: Mover | None = None
    aid: Any = None


@dataclass(frozen=True)
class Game(Generic[V, A, E]):
    """A game's id and types, which turn plain updates into typed ones."""

    id: str
    types: GameTypes

    @cached_property
    def _view(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.types.view)

    @cached_property
    def _actions(self) -> TypeAdapter[A]:
        return TypeAdapter(self.types.action)

    @cached_property
    def _events(self) -> TypeAdapter[E]:
        return TypeAdapter(self.types.event)

    def read(self, update: Update[Plain, Plain, Plain]) -> Update[V, A, E]:
        """Leaves out the actions, events and fields that only a newer server knows.

        Raises `ValueError` for an update of another game.
        """
        if update.game != self.id:
            raise ValueError(f"Room {update.room} plays {update.game!r}, not {self.id!r}.")
        legal = _known(self._actions, update.legal)
        typed: Mapping[str, Any] = {
            "view": from_wire(self._view, update.view, extra="ignore"),
            "legal": tuple(legal.values()),
            "outcomes": update.outcomes and tuple(update.outcomes[index] for index in legal),
            "events": tuple(_known(self._events, update.events).values()),
            "_sent": tuple(update.legal[index] for index in legal),
        }
        return Update(**{**vars(update), **typed})


def plain(push: play.Update) -> Update[Plain, Plain, Plain]:
    fields = {name: value for name, value in push if name in Update.__dataclass_fields__}
    return Update(**fields, _sent=push.legal)


def _known(adapter: TypeAdapter[V], values: tuple[Plain, ...]) -> dict[int, V]:
    known = {}
    for index, value in enumerate(values):
        try:
            known[index] = from_wire(adapter, value, extra="ignore")
        except ValidationError:
            continue
    return known


DEVINE: Game[devine.View, devine.Action, devine.Event] = Game("devine", devine.TYPES)
FORTY_NINE_THREE: Game[forty_nine_three.View, forty_nine_three.Action, forty_nine_three.Event] = (
    Game("49.3", forty_nine_three.TYPES)
)
