"""Builds the server's pages: the web client, the schema, `about` and health."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import version
from importlib.resources.abc import Traversable

from pydantic_core import to_json

from tablee_engine.game import AnyGame
from tablee_protocol.asyncapi import asyncapi
from tablee_protocol.messages.identity import About
from tablee_protocol.schema import json_schema
from tablee_server.config.settings import Settings
from tablee_server.http.pages import JSON, Page, Pages

# The system's own table is wrong about scripts on some Windows machines.
_KINDS = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "json": JSON,
    "webmanifest": "application/manifest+json",
}


def site(
    web: Traversable,
    games: Mapping[str, AnyGame],
    settings: Settings,
    addresses: Callable[[], tuple[str, ...]],
    faults: Callable[[], Mapping[str, str | None]],
) -> Pages:
    build, fixed = _web_client(web)
    types, release = {name: game.types for name, game in games.items()}, version("tablee")
    fixed["/schema.json"] = Page(JSON, lambda: to_json(json_schema(types)))
    fixed["/asyncapi.json"] = Page(JSON, lambda: to_json(asyncapi(types, release)))

    def about() -> About:
        return About(
            version=release,
            build=build,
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


def _web_client(web: Traversable) -> tuple[str, dict[str, Page]]:
    """Its files go in a folder named after their content: cached for good, yet never stale."""
    files, index = dict(sorted(_files(web / "app", ""))), (web / "index.html").read_text("utf-8")
    build = hashlib.sha256(repr((files, index)).encode()).hexdigest()[:12]
    # Told of every module at once, a browser needn't find them one import at a time.
    scripts = (name for name in files if name.endswith(".js"))
    preloads = "".join(f'<link rel="modulepreload" href="app/{name}">\n' for name in scripts)
    index = index.replace("</head>", f"{preloads}</head>").replace('"app/', f'"app/{build}/')
    pages = {"/": Page(_KINDS["html"], index.encode)}
    for name, content in files.items():
        kind = _KINDS[name.rpartition(".")[2]]
        pages[f"/app/{build}/{name}"] = Page(kind, content.__bytes__, lasting=True)
    return build, pages


def _files(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _KINDS:
            yield prefix + entry.name, entry.read_bytes()
