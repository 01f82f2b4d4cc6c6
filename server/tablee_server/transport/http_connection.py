"""A socket for as long as it speaks plain HTTP: it answers requests in turn, or is upgraded."""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from tablee_server.runtime import metrics
from tablee_server.runtime.budget import Budget
from tablee_server.transport.connection import CLOSING_SECONDS, Connection, ListenerApi
from tablee_server.transport.handshake import Handshake
from tablee_server.transport.http_parser import HEADER_BYTES, RequestParser
from tablee_server.transport.responses import TEXT, response

OPENING_SECONDS = 10
SENDING_SECONDS = 60
REQUESTS_PER_CONNECTION = 1000
ACCEPT_SECONDS = 0.0002
"""What a socket is charged for being opened and closed."""

OnRequest = Callable[["HttpConnection", Request], Response | None]
"""Gives the response, or None once it has upgraded the connection."""

_UNREADABLE = f"Send a GET or a HEAD, with no body and at most {HEADER_BYTES} bytes of headers.\n"


class HttpListenerApi(ListenerApi, Protocol):
    on_request: OnRequest

    def add(self, connection: "HttpConnection", descriptor: int) -> None: ...

    def replace(self, old: "HttpConnection", new: Connection) -> None: ...

    def set_idle(self, connection: "HttpConnection", idle: bool) -> None: ...

    def idle_seconds(self, peer: str) -> float: ...

    def budget_of(self, peer: str, headers: Headers | None) -> Budget: ...


class HttpConnection(asyncio.BufferedProtocol):
    def __init__(self, listener: HttpListenerApi) -> None:
        self.peer = ""
        self._listener = listener
        self._parser = RequestParser()
        self._deadline = listener.clock.now() + OPENING_SECONDS
        self._answered = 0
        self._idle = self._blocked = self._ended = self._in_line = False

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        socket = transport.get_extra_info("socket")
        self._listener.add(self, socket.fileno() if socket else 0)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._listener.buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._ended:
            return
        if self._idle:
            self._set_idle(False)
            self._allow(OPENING_SECONDS)
        began = (clock := self._listener.clock).cpu()
        self._parser.feed(self._listener.buffer[:nbytes].tobytes())
        self._wait_for_turn(clock.cpu() - began)

    def pause_writing(self) -> None:
        self._blocked = True

    def resume_writing(self) -> None:
        self._blocked = False
        self._continue()

    def connection_lost(self, exc: Exception | None) -> None:
        self._end()
        self._listener.remove(self)

    # What the HTTP router calls

    def upgrade(self, request: Request) -> Connection | Response:
        """The WebSocket that this socket has become, or the response that says why it has not."""
        handshake = Handshake(extensions=self._listener.extensions)
        answer = handshake.accept(request)
        # Its parser refers back to it: left so, both would wait for the collector.
        handshake.parser.close()
        if answer.status_code != 101:
            return answer
        self._end()
        self._transport.write(answer.serialize())
        connection = Connection(self._listener, self._transport, self.peer, handshake)
        self._transport.set_protocol(connection)
        self._listener.replace(self, connection)
        self._transport.resume_reading()
        return connection

    # What `Listener` calls

    def close(self, code: int = 0, reason: str = "") -> None:
        """What is already written is sent first."""
        finished = self._idle and not self._transport.get_write_buffer_size()
        self._end()
        self._allow(SENDING_SECONDS)
        # Over TLS, closing would wait for a word from a peer that may be asleep.
        (self._transport.abort if finished else self._transport.close)()

    def abort(self, why: str | None = None) -> None:
        if why:
            metrics.DROPPED.labels(why).inc()
        self._transport.abort()

    def check_timeouts(self, now: float) -> None:
        if now > self._deadline:
            (self.close if self._idle else self.abort)()

    def _wait_for_turn(self, spent: float = 0) -> None:
        if self._ended or self._in_line:
            return
        request = self._parser.parsed[0][0] if self._parser.parsed else None
        budget = self._listener.budget_of(self.peer, request.headers if request else None)
        budget.charge(spent + (0 if self._answered else ACCEPT_SECONDS))
        self._in_line = True
        budget.run(self._answer)
        if self._in_line and not self._transport.is_closing():
            self._transport.pause_reading()

    def _answer(self) -> None:
        self._in_line = False
        if self._ended or self._blocked or self._transport.is_closing():
            return
        if not self._parser.parsed:
            self._transport.resume_reading()
            return
        request, keep_alive = self._parser.parsed.popleft()
        if request is None:
            self._refuse()
        elif answer := self._listener.on_request(self, request):
            self._answered += 1
            more = keep_alive and self._answered < REQUESTS_PER_CONNECTION
            if self._write(answer, more):
                self._continue()
            else:
                self.close()

    def _continue(self) -> None:
        """Requests that were sent ahead get a turn of the event loop each, and no more are read."""
        if self._ended or self._transport.is_closing():
            return
        if self._blocked or self._parser.parsed:
            self._allow(SENDING_SECONDS)
            self._transport.pause_reading()
            asyncio.get_running_loop().call_soon(self._wait_for_turn)
            return
        self._transport.resume_reading()
        partial = self._parser.partial
        self._allow(OPENING_SECONDS if partial else self._listener.idle_seconds(self.peer))
        self._set_idle(not partial)

    def _refuse(self) -> None:
        self._write(response(400, TEXT, _UNREADABLE.encode()), more=False)
        self._end()
        self._transport.resume_reading()
        self._allow(CLOSING_SECONDS)
        # Closing with unread input would reset the connection, and lose the answer.
        if self._transport.can_write_eof():
            self._transport.write_eof()
        else:
            self.close()

    def _write(self, answer: Response, more: bool) -> bool:
        """Whether the connection stays open."""
        if not more:
            answer.headers.setdefault("Connection", "close")
        self._transport.write(answer.serialize())
        return "Connection" not in answer.headers

    def _allow(self, seconds: float) -> None:
        self._deadline = self._listener.clock.now() + seconds

    def _set_idle(self, idle: bool) -> None:
        self._idle = idle
        self._listener.set_idle(self, idle)

    def _end(self) -> None:
        self._ended = True
        self._set_idle(False)
        self._parser.close()
