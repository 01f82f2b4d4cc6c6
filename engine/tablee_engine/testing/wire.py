"""All that a game shows must fit its declared types, and travel whole in both codecs."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tablee_engine.game import AnyGame, Step
from tablee_protocol.codecs import JSON, MSGPACK
from tablee_protocol.model import Model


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
    views = game.view_fields(state)
    for seat in (None, *range(seats)):
        view = game.view(state, seat)
        check_model(view, types.view)
        if views:
            same = _sent_alike(views(seat), view)
            require(same, f"view_fields and the view of seat {seat} disagree")
    if views:
        models = [*step.events, *game.legal(state)]
        require(_sent_alike(models, models), "with view_fields, a model is sent as its fields")
    return shown(game, step, seats)


def check_model(model: Model, declared: Any) -> None:
    data = check_plain(model)
    try:
        read = _adapter(declared).validate_python(data)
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


def _sent_alike(fields: Any, model: Any) -> bool:
    return all(codec.encode_fields(fields) == codec.encode(model) for codec in (JSON, MSGPACK))


@cache
def _adapter(declared: Any) -> TypeAdapter[Any]:
    return TypeAdapter(declared)
