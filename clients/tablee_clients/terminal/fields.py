"""The fields of a form, from the JSON Schema of a game's options. The server judges the values."""

import asyncio
import json
import re
import urllib.request
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any, Literal
from urllib.parse import quote

from tablee_clients.terminal.boards.installed import board_of
from tablee_clients.terminal.numbers import read_numbers

LARGEST_DESCRIPTION = 2**18
PATIENCE_SECONDS = 10

Schema = dict[str, Any]
Kind = Literal["switch", "choice", "integer", "number", "text", "integers", "texts", "json"]
_KINDS: dict[str, Kind] = {
    "boolean": "switch",
    "integer": "integer",
    "number": "number",
    "string": "text",
    "array of integer": "integers",
    "array of string": "texts",
}


@dataclass(frozen=True)
class Field:
    name: str
    kind: Kind
    default: Any = None
    title: str = ""
    help: str = ""
    choices: tuple[Any, ...] = ()
    nullable: bool = False

    def typed(self, value: Any) -> str:
        """What `read` turns back into this value."""
        if isinstance(value, list) and self.kind != "json":
            return ", ".join(map(str, value))
        if value is None or self.kind == "text":
            return str(value or "")
        return json.dumps(value, ensure_ascii=False)

    def read(self, text: str) -> Any:
        """Raises `ValueError`."""
        if not text.strip() and self.nullable:
            return None
        match self.kind:
            case "text":
                return text
            case "texts":
                return [part.strip() for part in re.split("[,;]", text) if part.strip()]
            case _ if not text.strip():
                return self.default
            case "integers":
                return read_numbers(text)
            case "integer":
                [number] = read_numbers(text)
                return number
        try:
            return json.loads(text.replace(",", ".") if self.kind == "number" else text)
        except RecursionError:
            raise ValueError(text) from None


async def fields_of(game: str, page: str) -> list[Field] | None:
    """From its board's model, or else from the server at `page`. None if neither can tell."""
    try:
        model = board_of(game).options
        root = model.model_json_schema() if model else await asyncio.to_thread(_fetch, game, page)
        return [_field(name, schema, root) for name, schema in root["properties"].items()]
    except (
        OSError,
        HTTPException,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ):
        return None


def _fetch(game: str, page: str) -> Any:
    # Unlike the usual opener, this one follows no redirection away from the server.
    opener = urllib.request.OpenerDirector()
    for handler in (
        urllib.request.ProxyHandler,
        urllib.request.HTTPHandler,
        urllib.request.HTTPSHandler,
    ):
        opener.add_handler(handler())
    with opener.open(f"{page}games/{quote(game, safe='')}.json", timeout=PATIENCE_SECONDS) as reply:
        return json.loads(reply.read(LARGEST_DESCRIPTION))["options"]


def _field(name: str, schema: Schema, root: Schema) -> Field:
    every = _alternatives(schema, root)
    kinds = [one for one in every if one.get("type") != "null"]
    nullable = len(kinds) < len(every)
    choices: list[Any] = []
    if all(
        "enum" in one or "const" in one or (nullable and one.get("type") == "boolean")
        for one in kinds
    ):
        listed = (
            one.get("enum", [one["const"]] if "const" in one else [False, True]) for one in kinds
        )
        choices = [None] * nullable + [value for values in listed for value in values]
    types = {_type(one, root) for one in kinds}
    kind = "choice" if choices else _KINDS.get(" or ".join(types), "json")
    title = str(schema.get("title", name.replace("_", " ").capitalize()))
    help = str(schema.get("description", ""))
    return Field(name, kind, schema.get("default"), title, help, tuple(choices), nullable)


def _type(schema: Schema, root: Schema) -> str:
    if schema.get("type") != "array":
        return str(schema.get("type"))
    items = _alternatives(schema.get("items", {}), root)
    return "array of " + " or ".join({str(item.get("type")) for item in items})


def _alternatives(schema: Schema, root: Schema) -> list[Schema]:
    """The schemas of which a value may be one, with references followed."""
    if "$ref" in schema:
        return _alternatives(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "anyOf" in schema:
        return [one for part in schema["anyOf"] for one in _alternatives(part, root)]
    return [schema]
