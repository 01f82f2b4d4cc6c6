"""Turns the bytes of a socket into HTTP requests, with httptools. It does no I/O."""

from collections import deque
from typing import NamedTuple

import httptools
from websockets.datastructures import Headers
from websockets.http11 import Request

HEADER_BYTES = 32_768


class Parsed(NamedTuple):
    request: Request | None
    """None for what can't be read as a GET or a HEAD would be."""
    keep_alive: bool
    """Whether another request may follow it."""


class RequestParser:
    def __init__(self) -> None:
        self.parsed: deque[Parsed] = deque()
        """For the caller to take."""
        self.partial = False
        """Whether a request has begun, and is not yet whole."""
        self._parser: httptools.HttpRequestParser | None = httptools.HttpRequestParser(self)
        self._size = 0
        self._target = b""
        self._headers = Headers()

    def feed(self, data: bytes) -> None:
        """All that follows a last request is ignored."""
        while data and self._parser:
            room = HEADER_BYTES - self._size
            part, data = data[:room], data[room:]
            self._size += len(part)
            try:
                self._parser.feed_data(part)
            except httptools.HttpParserUpgrade:
                self.close()
            except httptools.HttpParserError:
                self._add(None, keep_alive=False)
            if self._size >= HEADER_BYTES:
                self._add(None, keep_alive=False)

    def close(self) -> None:
        # The parser refers back to this object: left so, both would wait for the collector.
        self._parser = None

    def _add(self, request: Request | None, keep_alive: bool) -> None:
        if self._parser:
            self.parsed.append(Parsed(request, keep_alive))
        if not keep_alive:
            self.close()

    # What httptools calls. It turns an exception into an `HttpParserError`.

    def on_message_begin(self) -> None:
        self.partial, self._target, self._headers = True, b"", Headers()

    def on_url(self, part: bytes) -> None:
        self._target += part

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.decode("ascii")] = value.decode("latin-1").strip(" \t")

    def on_headers_complete(self) -> None:
        parser, headers = self._parser, self._headers
        if parser is None:
            return
        self.partial, self._size = False, 0
        if "Transfer-Encoding" in headers or int(headers.get("Content-Length", 0)):
            self._add(None, keep_alive=False)
            return
        version = f"HTTP/{parser.get_http_version()}"
        request = Request(
            self._target.decode("ascii"), headers, parser.get_method().decode(), version
        )
        keep_alive = version == "HTTP/1.1" and parser.should_keep_alive()
        self._add(request, keep_alive and not parser.should_upgrade())
