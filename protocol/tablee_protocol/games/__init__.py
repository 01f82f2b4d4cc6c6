"""Each game's options, actions, view and events.

Envelopes carry them as plain objects, typed by the room's game, and so know no game.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import TypeAdapter, ValidationError
from typing_extensions import TypeAliasType

from tablee_protocol.errors import bad_request
from tablee_protocol.model import Input, Model, from_wire

# The schema replaces each of these by the types of the installed games.
GameOptions = TypeAliasType("GameOptions", dict[str, Any])
GameAction = TypeAliasType("GameAction", dict[str, Any])
GameView = TypeAliasType("GameView", dict[str, Any])
GameEvent = TypeAliasType("GameEvent", dict[str, Any])


@dataclass(frozen=True)
class GameTypes:
    """The models of one game. `action` and `event` are models with a `kind`, or unions of them."""

    options: type[Input]
    action: Any
    view: type[Model]
    event: Any
    open_view: type[Model] | None = None
    """The view of replays, if the game has one that shows all cards."""

    @cached_property
    def _options(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.options)

    @cached_property
    def _actions(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.action)

    def read_options(self, options: Mapping[str, Any]) -> Any:
        """Raises `Refusal` with `bad_request` unless these are options of the game."""
        try:
            return from_wire(self._options, options)
        except ValidationError as error:
            raise bad_request(error, "options") from None

    def read_action(self, action: Mapping[str, Any]) -> Any:
        """Raises `Refusal` with `bad_request` unless this has the shape of one of its actions."""
        try:
            return from_wire(self._actions, action)
        except ValidationError as error:
            raise bad_request(error, "action", action.get("kind")) from None
