"""A short way to read the request that nearly all requests are. A test holds it equal to `Move`."""

from collections.abc import Callable, Container
from functools import lru_cache
from typing import Annotated, Any, Literal

import msgspec

from tablee_protocol.codecs import JSON, MSGPACK, Codec, read_request
from tablee_protocol.errors import Refusal
from tablee_protocol.limits import ID_LENGTH, SAFE_INTEGER
from tablee_protocol.messages.play import Move
from tablee_server.rooms.model.actions import ACTION_BYTES, ACTIONS_KEPT

MOVE_BYTES = 256

_Integer = Annotated[int, msgspec.Meta(ge=-SAFE_INTEGER, le=SAFE_INTEGER)]
_set = object.__setattr__


class _Move(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    type: Literal["move"]
    room: str
    seq: _Integer
    action: msgspec.Raw
    id: _Integer | Annotated[str, msgspec.Meta(max_length=ID_LENGTH)] | None = None


_DECODE: dict[Codec, Callable[[bytes], _Move]] = {
    JSON: msgspec.json.Decoder(_Move).decode,
    MSGPACK: msgspec.msgpack.Decoder(_Move).decode,
}


def usual_move(codec: Codec, message: bytes, joined: Container[str]) -> Move | None:
    """None unless this is a short and valid move, in one of these rooms."""
    # msgspec would skip the first of two actions unchecked, and an escape could spell that key.
    if len(message) > MOVE_BYTES or message.count(b"action") != 1 or b"\\" in message:
        return None
    try:
        sent = _DECODE[codec](message)
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    if sent.room not in joined or len(sent.action) > ACTION_BYTES:
        return None
    if (action := _action(codec, bytes(sent.action))) is None:
        return None
    fields = {"type": "move", "id": sent.id, "room": sent.room, "seq": sent.seq, "action": action}
    # What `model_construct` does, which itself is slower than validating.
    move = object.__new__(Move)
    _set(move, "__dict__", fields)
    _set(move, "__pydantic_fields_set__", set(fields))
    _set(move, "__pydantic_extra__", None)
    _set(move, "__pydantic_private__", None)
    return move


@lru_cache(maxsize=ACTIONS_KEPT)
def _action(codec: Codec, encoded: bytes) -> dict[str, Any] | None:
    try:
        action: dict[str, Any] = codec.decode(encoded)
        read_request({"type": "move", "room": "", "seq": 0, "action": action})
    except Refusal:
        return None
    return action
