"""JSON and msgpack. Both feed one validation path, and so accept the same messages."""

import math
from abc import ABC, abstractmethod
from difflib import get_close_matches
from typing import Any

import msgpack
import msgspec
from pydantic import ValidationError
from pydantic_core import from_json, to_jsonable_python

from tablee_protocol.errors import ErrorCode, Refusal, bad_request
from tablee_protocol.limits import ID_LENGTH, NESTING, SAFE_INTEGER
from tablee_protocol.messages import REQUESTS, AnyRequest
from tablee_protocol.model import JSON_ENCODER, MSGPACK_ENCODER


class Codec(ABC):
    """One way to write messages."""

    subprotocol: str
    binary: bool
    _encoder: msgspec.json.Encoder | msgspec.msgpack.Encoder

    def encode(self, value: Any) -> bytes:
        """Encode a model, or plain data that may hold models."""
        try:
            return self._encoder.encode(value)
        except AttributeError:
            # It holds an object that is no `Model`, and that pydantic may know.
            return self._encoder.encode(to_jsonable_python(value))

    def encode_fields(self, value: Any) -> bytes:
        """Another name for `encode`."""
        return self.encode(value)

    @abstractmethod
    def decode(self, frame: bytes | str) -> Any:
        """Raises `Refusal` with `bad_request` if the frame is not well formed."""


class _Json(Codec):
    subprotocol = "tablee.v1.json"
    binary = False
    _encoder = JSON_ENCODER

    def decode(self, frame: bytes | str) -> Any:
        try:
            return from_json(frame, allow_inf_nan=False, cache_strings="keys")
        except ValueError as error:
            raise Refusal(ErrorCode.BAD_REQUEST, f"This is not valid JSON: {error}.") from None


class _Msgpack(Codec):
    subprotocol = "tablee.v1.msgpack"
    binary = True
    _encoder = MSGPACK_ENCODER

    def decode(self, frame: bytes | str) -> Any:
        try:
            # `unpackb` bounds every declared length by the frame's own.
            return msgpack.unpackb(frame)
        except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
            raise Refusal(ErrorCode.BAD_REQUEST, "This is not valid msgpack.") from None


JSON: Codec = _Json()
MSGPACK: Codec = _Msgpack()
CODECS = {codec.subprotocol: codec for codec in (JSON, MSGPACK)}


def request_id(data: Any) -> int | str | None:
    """The `id` of a decoded frame if it has a valid one, however wrong the rest is."""
    found = data.get("id") if type(data) is dict else None
    if type(found) is int and abs(found) <= SAFE_INTEGER:
        return found
    return found if type(found) is str and len(found) <= ID_LENGTH else None


def read_request(data: Any) -> AnyRequest:
    """Validate a decoded frame. Raises `Refusal` with `bad_request`."""
    if type(data) is not dict:
        raise Refusal(ErrorCode.BAD_REQUEST, "A message is an object with a type.")
    _check_plain(data, NESTING)
    kind = data.get("type")
    model = REQUESTS.get(kind) if type(kind) is str else None
    if model is None:
        near = get_close_matches(kind[:32], REQUESTS, 1) if type(kind) is str else []
        advice = f"Did you mean {near[0]}?" if near else "Say hello, and see welcome.features."
        raise Refusal(ErrorCode.BAD_REQUEST, f"type: is not a known request. {advice}", "type")
    if data.get("id") is not None and request_id(data) is None:
        message = f"id: must be an integer within ±2^53, or up to {ID_LENGTH} characters"
        raise Refusal(ErrorCode.BAD_REQUEST, message, "id")
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise bad_request(error) from None


def _check_plain(value: Any, depth: int) -> None:
    """Refuse deep nesting, and all that only one of the two codecs can carry."""
    if depth == 0:
        raise Refusal(ErrorCode.BAD_REQUEST, f"A message may nest {NESTING} levels deep at most.")
    if type(value) is dict:
        for key in value:
            if type(key) is not str:
                raise Refusal(ErrorCode.BAD_REQUEST, "The keys of an object must be strings.")
        value = value.values()
    for item in value:
        kind = type(item)
        if kind is dict or kind is list:
            _check_plain(item, depth - 1)
        elif not (
            kind is str
            or (kind is int and -(2**63) <= item < 2**64)
            or kind is bool
            or item is None
            or (kind is float and math.isfinite(item))
        ):
            message = (
                "A message holds only objects, lists, text, 64-bit numbers, booleans and null."
            )
            raise Refusal(ErrorCode.BAD_REQUEST, message)
