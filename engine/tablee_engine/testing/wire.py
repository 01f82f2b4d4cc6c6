"""All that a game shows must fit its declared types, and travel whole in both codecs."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tablee_engine.game import AnyGame, Step
from tablee_protocol.codecs import JSON, MSGPACK
from tablee_protocol.model import Model, from_wire


def require(holds: bool, promise: str) -> None:
    # Not `assert`, which `python -O` would turn off.
    if not holds:
        raise AssertionError(promise)


def shown(game: AnyGame, step: Step[Any], seats: int) -> bytes:
    views = [game.view(step.state, seat) for seat in (None, *range(seats))]
    return JSON.encode([game.turn(step.state), step.events, views, game.scores(step.state)])


def check_position(game: AnyGame, step: Step[Any], seats: int) -> bytes:
    """Gives all that is shown of the position, to compare with its replay."""
    state, types = step.state, game.types
    for event in step.events:
        check_model(event, types.event)
    check_model(game.open_view(state), types.open_view or types.view)
    for seat in (None, *range(seats)):
        check_model(game.view(state, seat), types.view)
    return shown(game, step, seats)


def check_model(model: Model, declared: Any) -> None:
    data = check_plain(model)
    try:
        read = from_wire(_adapter(declared), data)
    except ValidationError as error:
        raise AssertionError(f"{model!r} does not fit the game's types") from error
    if read != model:
        raise AssertionError(f"{model!r} is read back from the wire as {read!r}")


def check_plain(value: Any) -> Any:
    """Gives the value as a client decodes it."""
    data = JSON.decode(JSON.encode(value))
    same = data == MSGPACK.decode(MSGPACK.encode(value))
    require(same, "a value reads differently in JSON and in msgpack")
    return data


@cache
def _adapter(declared: Any) -> TypeAdapter[Any]:
    return TypeAdapter(declared)
