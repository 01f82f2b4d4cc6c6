"""The protocol as an AsyncAPI 3 document, written from the server's side."""

from collections.abc import Iterable, Mapping
from typing import Any

from tablee_protocol.codecs import JSON, MSGPACK
from tablee_protocol.games import GameTypes
from tablee_protocol.messages import PUSHES, REPLIES, REQUESTS
from tablee_protocol.schema import Schema, json_schema, moved

_SCHEMAS = "#/components/schemas/"
_CHANNEL = "#/channels/ws"
_NAMED_OTHERWISE = {
    "hello": "welcome",
    **dict.fromkeys(("create", "join", "resume", "daily", "accept"), "joined"),
    **dict.fromkeys(("create_tournament", "join_tournament"), "tournament_joined"),
}


def reply_type(request: str) -> str:
    """The type of the reply to a request of this type, unless it is refused."""
    return _NAMED_OTHERWISE.get(request, request if request in REPLIES else "ok")


def asyncapi(games: Mapping[str, GameTypes], version: str) -> dict[str, Any]:
    """The document of a server of this version that offers these games, by id."""
    schemas = moved(json_schema(games)["$defs"], _SCHEMAS)
    labels = (("/id", REQUESTS), ("/re", REPLIES), (None, PUSHES))
    messages = {
        model.__name__: _message(kind, schemas[model.__name__], label)
        for label, models in labels
        for kind, model in models.items()
    }
    requests = {
        kind: {
            **_operation("receive", model),
            "reply": _on_channel([REPLIES[reply_type(kind)], REPLIES["error"]]),
        }
        for kind, model in REQUESTS.items()
    }
    pushes = {kind: _operation("send", model) for kind, model in PUSHES.items()}
    return {
        "asyncapi": "3.0.0",
        "info": {
            "title": "Tablée",
            "version": version,
            "description": "Protocol version 1 of a real-time card table.",
        },
        "defaultContentType": "application/json",
        "servers": {
            "tablee": {
                "host": "{host}",
                "protocol": "ws",
                "description": "Any Tablée server. Behind TLS, the protocol is `wss`.",
                "variables": {"host": {"default": "localhost:4930"}},
            }
        },
        "channels": {
            "ws": {
                "address": "/ws",
                "description": (
                    f"One message a frame: text with the subprotocol `{JSON.subprotocol}` or "
                    f"none, and the same objects in binary with `{MSGPACK.subprotocol}`."
                ),
                "messages": {name: {"$ref": f"#/components/messages/{name}"} for name in messages},
            }
        },
        "operations": requests | pushes,
        "components": {"messages": messages, "schemas": schemas},
    }


def _message(kind: str, payload: Schema, label: str | None) -> dict[str, Any]:
    message = {
        "name": kind,
        "description": payload["description"],
        "payload": {"$ref": _SCHEMAS + payload["title"]},
    }
    if label:
        message["correlationId"] = {"location": f"$message.payload#{label}"}
    return message


def _operation(action: str, model: type) -> dict[str, Any]:
    return {"action": action, **_on_channel([model])}


def _on_channel(models: Iterable[type]) -> dict[str, Any]:
    messages = [{"$ref": f"{_CHANNEL}/messages/{model.__name__}"} for model in models]
    return {"channel": {"$ref": _CHANNEL}, "messages": messages}
