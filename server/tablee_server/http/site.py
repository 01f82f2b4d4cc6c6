"""Builds the server's pages: the web client, the console, the schemas, `about` and health."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any, Protocol

import structlog
from pydantic_core import to_json

from tablee_engine.game import AnyGame
from tablee_engine.layout import Layout, layout_of
from tablee_protocol.asyncapi import asyncapi
from tablee_protocol.messages.identity import About
from tablee_protocol.schema import json_schema
from tablee_server.config.settings import Settings
from tablee_server.http.pages import JSON, Page, Pages

log = structlog.get_logger(__name__)

# The system's own table is wrong about scripts on some Windows machines.
_KINDS = {
    "js": "text/javascript; charset=utf-8",
    "mjs": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "jpeg": "image/jpeg",
    "webp": "image/webp",
    "woff2": "font/woff2",
    "json": JSON,
    "webmanifest": "application/manifest+json",
}


class Website(Protocol):
    """The web client's files, which the server is handed."""

    @property
    def build(self) -> str: ...

    @property
    def index(self) -> bytes: ...

    @property
    def console(self) -> bytes: ...

    @property
    def script_hashes(self) -> Sequence[str]: ...

    @property
    def versioned(self) -> Mapping[str, bytes]: ...

    @property
    def unversioned(self) -> Mapping[str, bytes]: ...


def site(
    web: Website,
    games: Mapping[str, AnyGame],
    settings: Settings,
    addresses: Callable[[], tuple[str, ...]],
    faults: Callable[[], Mapping[str, str | None]],
) -> Pages:
    types, release = {name: game.types for name, game in games.items()}, version("tablee")
    index, console = (
        Page("text/html; charset=utf-8", page.__bytes__, script_hashes=web.script_hashes)
        for page in (web.index, web.console)
    )
    fixed = {
        "/": index,
        "/index.html": index,
        **({"/console": console} if settings.admin_secret else {}),
        "/schema.json": Page(JSON, lambda: to_json(json_schema(types))),
        "/asyncapi.json": Page(JSON, lambda: to_json(asyncapi(types, release))),
        **{f"/games/{id}.json": Page(JSON, partial(_describe, game)) for id, game in games.items()},
        **_files(f"/app/{web.build}/", web.versioned, lasting=True),
        **_files("/", web.unversioned, cross_origin=True),
    }

    def about() -> About:
        return About(
            version=release,
            build=web.build,
            public=settings.public,
            password=settings.password is not None,
            free_text=settings.free_text,
            addresses=() if settings.public else addresses(),
            contact=settings.contact,
            notice=settings.notice,
        )

    def health() -> dict[str, str]:
        parts = {part: f"failing: {fault}" if fault else "ok" for part, fault in faults().items()}
        return {"status": "ok" if set(parts.values()) <= {"ok"} else "degraded", **parts}

    return Pages(fixed, {"/about": about, "/healthz": health})


def _files(prefix: str, files: Mapping[str, bytes], **how: Any) -> dict[str, Page]:
    return {
        prefix + path: Page(kind, content.__bytes__, **how)
        for path, content in files.items()
        if (kind := _KINDS.get(path.rpartition(".")[2].lower()))
    }


def _describe(game: AnyGame) -> bytes:
    """What a client needs to offer a game's options, and to show it with no board."""
    options: dict[str, Any] = {}
    layout, short = Layout(), {}
    try:
        options = game.types.options.model_json_schema()
        layout, short = layout_of(game), dict(game.short_options)
    except Exception:
        log.exception("a game could not be described", game=game.id)
    return to_json({"options": options, "short_options": short, **layout._asdict()})
