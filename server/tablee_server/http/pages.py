"""Plain HTTP: the web client, the server's health, and the protocol's schema."""

import gzip
import re
from collections.abc import Callable, Mapping
from email.utils import formatdate
from functools import cached_property
from http import HTTPStatus
from typing import Any

from pydantic_core import to_json
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

_HOST = re.compile(r"[A-Za-z0-9.-]+(:\d+)?")
_GZIP = re.compile(r"gzip(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)
JSON = "application/json"
TEXT = "text/plain; charset=utf-8"


class Page:
    """A body that never changes while the server runs, made and compressed when first wanted."""

    def __init__(self, kind: str, make: Callable[[], bytes], lasting: bool = False) -> None:
        self.kind = kind
        self.caching = "public, max-age=31536000, immutable" if lasting else "no-cache"
        self._make = make

    @cached_property
    def body(self) -> bytes:
        return self._make()

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Pages:
    def __init__(self, fixed: Mapping[str, Page], live: Mapping[str, Callable[[], Any]]) -> None:
        """`live` pages are JSON, made anew for each request."""
        self._fixed = fixed
        self._live = live

    def respond(self, path: str, request: Request) -> Response:
        if request.method not in ("GET", "HEAD"):
            response = _response(405, TEXT, b"Only GET and HEAD are served.\n")
            response.headers["Allow"] = "GET, HEAD"
        elif path in self._live:
            response = _response(200, JSON, to_json(self._live[path]()) + b"\n")
        elif page := self._fixed.get(path):
            compressed = _GZIP.search(",".join(request.headers.get_all("Accept-Encoding")))
            body = page.gzipped if compressed else page.body
            response = _response(200, page.kind, body, page.caching)
            response.headers["Vary"] = "Accept-Encoding"
            if compressed:
                response.headers["Content-Encoding"] = "gzip"
            if page.kind.startswith(("text/html", "image/svg")):
                response.headers["Content-Security-Policy"] = _policy(request)
        else:
            response = _response(404, TEXT, b"There is no such page.\n")
        if request.method == "HEAD":
            response.body = b""
        return response


def redirect(location: str) -> Response:
    response = _response(308, TEXT, b"")
    response.headers["Location"] = location
    return response


def _policy(request: Request) -> str:
    # Older Safari does not count WebSockets as 'self'.
    hosts = [host for host in request.headers.get_all("Host")[:1] if _HOST.fullmatch(host)]
    return _POLICY + "".join(f" ws://{host} wss://{host}" for host in hosts)


def _response(status: int, kind: str, body: bytes, caching: str = "no-store") -> Response:
    headers = {
        "Date": formatdate(usegmt=True),
        "Connection": "close",
        "Content-Type": kind,
        "Content-Length": str(len(body)),
        "Cache-Control": caching,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
    return Response(status, HTTPStatus(status).phrase, Headers(headers), body)
