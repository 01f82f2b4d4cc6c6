"""The two kinds of model: what the server writes, and what it reads."""

from operator import attrgetter
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
from pydantic import BaseModel, ConfigDict, Strict, TypeAdapter, ValidationError
from pydantic_core import to_json, to_jsonable_python

T = TypeVar("T")

Many = Annotated[tuple[T, ...], Strict(False)]
"""A list on the wire and a tuple in Python. Its items stay strict."""

JSON_ENCODER = msgspec.json.Encoder(enc_hook=attrgetter("_as_json"))
MSGPACK_ENCODER = msgspec.msgpack.Encoder(enc_hook=attrgetter("_as_msgpack"))
_ENCODERS: dict[str, msgspec.json.Encoder | msgspec.msgpack.Encoder] = {
    "_as_json": JSON_ENCODER,
    "_as_msgpack": MSGPACK_ENCODER,
}
"""By the attribute from which each takes what to write for a model."""


def _require_all(schema: dict[str, Any]) -> None:
    schema["required"] = list(schema["properties"])


def _require_tag(schema: dict[str, Any]) -> None:
    tags = [name for name in ("type", "kind") if "const" in schema["properties"].get(name, {})]
    schema["required"] = list(dict.fromkeys([*tags, *schema.get("required", [])]))


class Model(BaseModel):
    """Written by the server, with every field. Readers ignore fields that they don't know."""

    model_config = ConfigDict(
        strict=True,
        frozen=True,
        defer_build=True,
        use_attribute_docstrings=True,
        json_schema_extra=_require_all,
    )

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        # What the codecs write. The protocol's own models are just their fields, which a test
        # checks; a game's may have aliases or serializers, so pydantic decides for those.
        ours = cls.__module__.startswith("tablee_protocol.")
        for name in _ENCODERS:
            if not ours:
                setattr(cls, name, property(to_jsonable_python))
            elif not isinstance(getattr(cls, name, None), MemberDescriptorType):
                setattr(cls, name, property(vars))


class Reused(Model):
    """A model that is built once and sent many times, so that it keeps each of its encodings."""

    # Slots are no fields, so copies and comparisons leave them out.
    __slots__ = tuple(_ENCODERS)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name not in _ENCODERS:
                return super().__getattr__(name)
            object.__setattr__(self, name, kept := msgspec.Raw(_ENCODERS[name].encode(vars(self))))
            return kept


class Input(Model):
    """Sent by a client: a request, options or an action. Unknown fields are refused."""

    model_config = ConfigDict(extra="forbid", json_schema_extra=_require_tag)


def from_wire(adapter: TypeAdapter[T], data: Any, **options: Any) -> T:
    """Read a game's plain data strictly. Raises `ValidationError`."""
    try:
        return adapter.validate_python(data, **options)
    except ValidationError as error:
        # An enum travels as its value, which a strict model takes only from JSON.
        if not any(fault["type"] == "is_instance_of" for fault in error.errors()):
            raise
    return adapter.validate_json(to_json(data, fallback=repr), **options)
