"""The protocol as one JSON Schema, generated from the models and the installed games' types."""

import logging
import re
from collections.abc import Iterable, Mapping, Set
from itertools import count
from typing import Any

from pydantic import PydanticUserError, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from pydantic_core import core_schema

from tablee_protocol.games import GameTypes
from tablee_protocol.messages import PUSHES, REPLIES, REQUESTS
from tablee_protocol.messages.identity import About

log = logging.getLogger(__name__)

Schema = dict[str, Any]

_DEFS = "#/$defs/"
_UNIONS: dict[str, tuple[str, Iterable[type]]] = {
    "AnyRequest": ("What a client sends.", REQUESTS.values()),
    "AnyReply": ("What answers a request: exactly one for each.", REPLIES.values()),
    "AnyPush": ("What a server sends unasked.", PUSHES.values()),
}
_PARTS = {
    "options": "The options of the room's game.",
    "action": "An action of the room's game.",
    "view": "What one seat, a watcher or a replay is shown of the room's game.",
    "event": "Something that happened in the room's game.",
}


def json_schema(games: Mapping[str, GameTypes]) -> Schema:
    """A schema whose root accepts any message of either direction, for these games by id."""
    definitions = _message_definitions()
    parts_by_game: dict[str, Schema] = {}
    for game, types in games.items():
        parts_by_game[game], own = _game_definitions(game, types, definitions.keys())
        definitions |= own
    for part, description in _PARTS.items():
        names = (part, "open_view") if part == "view" else (part,)
        choices = [
            parts[name] for parts in parts_by_game.values() for name in names if name in parts
        ]
        definitions[f"Game{part.title()}"] = {
            "description": description,
            "anyOf": choices or [{"type": "object"}],
        }
    definitions["Games"] = {
        "description": "Not a message: each installed game's types, by the game's id.",
        **_object({game: _object(parts) for game, parts in parts_by_game.items()}),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Message",
        "description": "Any message of Tablée's protocol, version 1, in either direction.",
        **_object({"type": {"type": "string"}}),
        "anyOf": [_ref(name) for name in _UNIONS],
        "$defs": {name: definitions[name] | {"title": name} for name in sorted(definitions)},
    }


def moved(schema: Any, prefix: str) -> Any:
    """A copy in which `prefix` takes the place of `#/$defs/` in every reference."""
    if isinstance(schema, list):
        return [moved(item, prefix) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: moved(value, prefix) for key, value in schema.items()}
    if not isinstance(target := copy.pop("$ref", None), str):
        return copy
    reference = {"$ref": prefix + target.removeprefix(_DEFS)}
    # Readers of older drafts drop whatever stands beside a reference.
    return {"allOf": [reference], **copy} if copy else reference


class _Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        # Code generators would make a named type of every field.
        return False

    def tagged_union_schema(self, schema: core_schema.TaggedUnionSchema) -> Schema:
        union = super().tagged_union_schema(schema)
        # This keyword is OpenAPI's, and AsyncAPI gives it another meaning.
        union.pop("discriminator", None)
        return union


def _generate(types: Mapping[str, tuple[Any, JsonSchemaMode]]) -> tuple[Schema, Schema]:
    adapters = [(key, mode, TypeAdapter(kind)) for key, (kind, mode) in types.items()]
    roots, shared = TypeAdapter.json_schemas(adapters, schema_generator=_Generator)
    return {key: root for (key, _), root in roots.items()}, shared.get("$defs", {})


def _message_definitions() -> Schema:
    models = [*REQUESTS.values(), *REPLIES.values(), *PUSHES.values(), About]
    _, definitions = _generate({model.__name__: (model, "validation") for model in models})
    for name, (description, members) in _UNIONS.items():
        choices = [_ref(model.__name__) for model in members]
        definitions[name] = {"description": description, "anyOf": choices}
    plain = ("object", "array", "string", "number", "boolean", "null")
    definitions["JsonValue"] = {"description": "Any value.", "anyOf": [{"type": t} for t in plain]}
    return dict(moved(definitions, _DEFS))


def _game_definitions(game: str, types: GameTypes, taken: Set[str]) -> tuple[Schema, Schema]:
    """A reference for each part of a game, and the definitions behind them."""
    wanted: dict[str, tuple[Any, JsonSchemaMode]] = {
        "options": (types.options, "validation"),
        "action": (types.action, "validation"),
        "view": (types.view, "serialization"),
        "event": (types.event, "serialization"),
    }
    if types.open_view:
        wanted["open_view"] = (types.open_view, "serialization")
    try:
        roots, own = _generate(wanted)
    except PydanticUserError as error:
        log.warning("The game %r has no schema: %s", game, error.message)
        roots, own = {part: {"type": "object"} for part in wanted}, {}
    for part, root in roots.items():
        name = _pascal(part)
        if root != _ref(name) and name not in own:
            own[name] = {"description": f"Any {part} of the game {game}.", **root}
            roots[part] = _ref(name)
    prefix = _free_prefix(game, types, own.keys(), {*taken, "Games"})
    renamed = {prefix + name: definition for name, definition in own.items()}
    return moved(roots, _DEFS + prefix), moved(renamed, _DEFS + prefix)


def _free_prefix(game: str, types: GameTypes, names: Set[str], taken: Set[str]) -> str:
    """The game's id as a type's name; the name of its module if the id cannot begin one."""
    stem = _pascal(game)
    if not stem[:1].isalpha():
        stem = _pascal(types.options.__module__.rpartition(".")[2])
    prefixes = (f"{stem}{number if number > 1 else ''}" for number in count(1))
    return next(p for p in prefixes if not any(p + name in taken for name in names))


def _pascal(text: str) -> str:
    return "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", text))


def _ref(name: str) -> Schema:
    return {"$ref": _DEFS + name}


def _object(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}
