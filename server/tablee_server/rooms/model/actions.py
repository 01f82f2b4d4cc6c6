"""Actions, as the rules take them and as the store keeps them."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from tablee_engine.game import AnyGame
from tablee_protocol.codecs import JSON

ACTIONS_KEPT = 1024
ACTION_BYTES = 96
"""A longer action is read anew each time, so that what is kept stays small."""


class Action(Struct, frozen=True):
    model: Any
    text: str

    @classmethod
    def of(cls, model: Any) -> "Action":
        return cls(model, JSON.encode(model).decode())


def read_action(game: AnyGame, sent: Mapping[str, Any]) -> Action:
    """Raises `Refusal`. All rooms send the same few actions, so each is validated once."""
    encoded = JSON.encode_fields(sent)
    if len(encoded) > ACTION_BYTES:
        return Action.of(game.types.read_action(sent))
    return _read(game, encoded)


@lru_cache(maxsize=ACTIONS_KEPT)
def _read(game: AnyGame, encoded: bytes) -> Action:
    return Action.of(game.types.read_action(json.loads(encoded)))
