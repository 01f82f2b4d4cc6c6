"""The two kinds of model: what the server writes, and what it reads."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Strict, TypeAdapter, ValidationError
from pydantic_core import to_json, to_jsonable_python

T = TypeVar("T")

Many = Annotated[tuple[T, ...], Strict(False)]
"""A list on the wire and a tuple in Python. Its items stay strict."""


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
        cls._as_data = property(vars if ours else to_jsonable_python)  # type: ignore[attr-defined]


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
