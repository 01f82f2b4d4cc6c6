"""Answers GET and HEAD from a table of pages: compressed, cached and under a strict policy."""

import gzip
import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from pydantic_core import to_json
from websockets.http11 import Request, Response

from tablee_server.transport.responses import TEXT, response

_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_GZIP = re.compile(r"gzip(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src {scripts}; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; connect-src {sockets}"
)
JSON = "application/json"


@dataclass
class Page:
    """A body that never changes while the server runs, made and compressed when first wanted."""

    kind: str
    make: Callable[[], bytes]
    lasting: bool = False
    """Its address changes with its content, so a browser may keep it for good."""
    cross_origin: bool = False
    """The pages of the origins that may connect may read it too."""
    script_hashes: Sequence[str] = ()
    """Of the scripts written in it, as a security policy names them."""

    @cached_property
    def body(self) -> bytes:
        return self.make()

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    @cached_property
    def tag(self) -> str:
        return f'"{hashlib.sha256(self.body).hexdigest()[:16]}"'


class Pages:
    def __init__(self, fixed: Mapping[str, Page], live: Mapping[str, Callable[[], Any]]) -> None:
        """`live` pages are JSON, made anew for each request."""
        self._fixed = fixed
        self._live = live

    def respond(self, path: str, request: Request, origin_allowed: bool) -> Response:
        if request.method not in ("GET", "HEAD"):
            answer = response(405, TEXT, b"Only GET and HEAD are served.\n")
            answer.headers["Allow"] = "GET, HEAD"
        elif path in self._live:
            answer = response(200, JSON, to_json(self._live[path]()) + b"\n")
        elif page := self._fixed.get(unquote(path)):
            answer = _serve(page, request, origin_allowed)
        else:
            answer = response(404, TEXT, b"There is no such page.\n")
        if request.method == "HEAD" or answer.status_code == 304:
            answer.body = b""
        return answer


def redirect(location: str) -> Response:
    answer = response(308, TEXT, b"")
    answer.headers["Location"] = location
    return answer


def _serve(page: Page, request: Request, origin_allowed: bool) -> Response:
    def asked(name: str) -> str:
        return ",".join(request.headers.get_all(name))

    compressed = _GZIP.search(asked("Accept-Encoding")) and len(page.gzipped) < len(page.body)
    body = page.gzipped if compressed else page.body
    if page.lasting:
        answer = response(200, page.kind, body, "public, max-age=31536000, immutable")
    else:
        status = 304 if page.tag in asked("If-None-Match") else 200
        answer = response(status, page.kind, body, "no-cache")
        answer.headers["ETag"] = f"W/{page.tag}"
    answer.headers["Vary"] = "Accept-Encoding, Origin" if page.cross_origin else "Accept-Encoding"
    if compressed:
        answer.headers["Content-Encoding"] = "gzip"
    if page.cross_origin and origin_allowed and "Origin" in request.headers:
        answer.headers["Access-Control-Allow-Origin"] = request.headers.get_all("Origin")[0]
    if page.kind.startswith(("text/html", "image/svg")):
        answer.headers["Content-Security-Policy"] = _policy(page, asked("Host"))
        answer.headers["Referrer-Policy"] = "no-referrer"
    return answer


def _policy(page: Page, host: str) -> str:
    # Older Safari does not count WebSockets as 'self'.
    sockets = [f"ws://{host}", f"wss://{host}"] if _HOST.fullmatch(host) else []
    scripts = (f"'{digest}'" for digest in page.script_hashes)
    return _POLICY.format(
        scripts=" ".join(["'self'", *scripts]), sockets=" ".join(["'self'", *sockets])
    )
