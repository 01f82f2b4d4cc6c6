"""One socket: websockets' Sans-I/O layer on a plain asyncio protocol, with no task of its own."""

import asyncio
from typing import TYPE_CHECKING, Protocol, cast

from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN

from tablee_protocol.limits import FRAME_BYTES
from tablee_server import metrics
from tablee_server.gateway.frames import LOGGER, Frames
from tablee_server.gateway.handshake import Handshake
from tablee_server.gateway.pace import Pace

if TYPE_CHECKING:
    from tablee_server.gateway.links import Links

OUTBOX_BYTES = 1_048_576
OPENING_SECONDS = 10
CLOSING_SECONDS = 3
SENDING_SECONDS = 60
PING_SECONDS = 15
SILENT_SECONDS = 35
FLOOD_SECONDS = 0.5
PART_OF_A_FRAME = 0.25


class Receiver(Protocol):
    """What an open WebSocket speaks to."""

    def received(self, message: bytes, binary: bool) -> None: ...

    def patrolled(self, now: float) -> None:
        """Called every few seconds."""

    def closed(self) -> None: ...


class Link(asyncio.BufferedProtocol):
    __slots__ = (
        "_congested",
        "_deadline",
        "_heard",
        "_links",
        "_pace",
        "_parts",
        "_reading",
        "_resume",
        "_shared_pace",
        "_socket",
        "_transport",
        "peer",
        "receiver",
    )

    def __init__(self, links: "Links") -> None:
        self.receiver: Receiver | None = None
        self.peer = ""
        self._links = links
        self._socket: Handshake | Frames = Handshake(
            extensions=links.extensions, max_size=FRAME_BYTES, logger=LOGGER
        )
        self._heard = links.clock.now()
        self._pace = Pace(links.requests_per_second)
        self._shared_pace: Pace | None = None
        self._deadline: float | None = self._heard + OPENING_SECONDS
        self._parts: tuple[bytearray, bool] | None = None
        self._congested = False
        self._resume: object = None
        self._reading = True

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self.peer = (transport.get_extra_info("peername") or ("",))[0]
        self._links.add(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._links.buffer

    def buffer_updated(self, nbytes: int) -> None:
        socket, links = self._socket, self._links
        now = self._heard = links.clock.now()
        read = links.buffer[:nbytes].tobytes()
        if not isinstance(socket, Frames):
            socket.receive_data(read)
            first = socket.first_request(nbytes)
            if isinstance(first, Request):
                links.door(self, socket, first)
            elif first:
                self.respond(first)
            return
        if self.receiver and (message := socket.short_message(read)):
            frames = 1
            self._pace.charge(1, now)
            self.receiver.received(*message)
        else:
            socket.receive_data(read)
            frames = len(events := socket.events_received())
            for frame in events:
                self._pace.charge(1, now)
                self._receive(cast(Frame, frame))
            if socket.writes:
                links.flush_soon(self)
        if links.requests_per_second:
            self._keep_pace(frames, now)

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        self._links.remove(self)
        # The parser refers back to its socket: left so, both would wait for the collector.
        self._socket.parser.close()

    # What the door and the receiver call

    @property
    def flooding(self) -> float:
        """How many seconds' worth of requests this has sent too fast, if that is a flood."""
        ahead = self._pace.paid_off - self._heard
        return ahead if ahead > FLOOD_SECONDS else 0

    def respond(self, response: Response) -> None:
        """Answer a request that opens no WebSocket."""
        self._deadline = self._heard + SENDING_SECONDS
        self._transport.write(response.serialize())
        self._transport.close()

    def open(self, response: Response, receiver: Receiver | None) -> None:
        self._transport.write(response.serialize())
        # A fresh parser lets go of the handshake's headers, which would double a link's memory.
        self._socket.parser.close()
        self._socket = Frames(self._socket.extensions)
        self._deadline, self.receiver = None, receiver

    def share(self, pace: Pace) -> None:
        """Keep to this pace too, with the other links that share it."""
        self._shared_pace = pace

    def send(self, message: bytes, binary: bool) -> None:
        socket = self._socket
        if isinstance(socket, Frames) and socket.state is OPEN:
            if not socket.writes:
                self._links.flush_soon(self)
            socket.send_message(message, binary)

    def hold(self, congested: bool) -> None:
        """Stop reading while too many requests wait for their answer."""
        self._congested = congested
        self._steer()

    def close(self, code: int, reason: str) -> None:
        if self._socket.state is OPEN:
            self._socket.send_close(code, reason)
            self._links.flush_soon(self)
            self._let_go()
        elif type(self._socket) is Handshake:
            self._transport.close()

    def abort(self, why: str | None = None) -> None:
        if why:
            metrics.DROPPED.labels(why).inc()
        self._transport.abort()

    # What `Links` calls

    def flush(self) -> None:
        """All that one turn of the event loop had for this link leaves in one write."""
        writes, transport = self._socket.data_to_send(), self._transport
        if not writes or transport.is_closing():
            return
        if transport.get_write_buffer_size() > OUTBOX_BYTES:
            self.abort("not_reading")
            return
        transport.write(b"".join(writes))
        if writes[-1] == b"":
            self._let_go()
            # Closing with unread input would reset the connection, and lose the close frame.
            if self._socket.close_rcvd is None and transport.can_write_eof():
                transport.write_eof()
            elif self._socket.close_rcvd is not None:
                transport.close()

    def patrol(self, now: float) -> None:
        if self._deadline is not None:
            if now > self._deadline:
                self.abort()
        elif now - self._heard > SILENT_SECONDS:
            self.abort("silent")
        else:
            if now - self._heard > PING_SECONDS and self._socket.state is OPEN:
                self._socket.send_ping(b"")
                self.flush()
            if self.receiver:
                self.receiver.patrolled(now)

    def _receive(self, frame: Frame) -> None:
        opcode = frame.opcode
        if self.receiver is None or opcode > Opcode.BINARY:
            return
        if frame.fin and self._parts is None:
            self.receiver.received(bytes(frame.data), opcode is Opcode.BINARY)
            return
        data, binary = self._parts = self._parts or (bytearray(), opcode is Opcode.BINARY)
        data += frame.data
        if frame.fin:
            self._parts = None
            self.receiver.received(bytes(data), binary)

    def _let_go(self) -> None:
        if self._deadline is None:
            self._deadline = self._links.clock.now() + CLOSING_SECONDS
        receiver, self.receiver = self.receiver, None
        if receiver:
            receiver.closed()

    def _keep_pace(self, frames: int, now: float) -> None:
        if not frames:
            self._pace.charge(PART_OF_A_FRAME, now)
        until = self._pace.paid_off
        if self._shared_pace:
            self._shared_pace.charge(frames or PART_OF_A_FRAME, now)
            until = max(until, self._shared_pace.paid_off)
        if until > now and self._resume is None:
            self._resume = self._links.clock.call_later(until - now, self._paid)
            self._steer()

    def _paid(self) -> None:
        self._resume = None
        self._steer()

    def _steer(self) -> None:
        reading = self._resume is None and not self._congested
        if reading != self._reading and not self._transport.is_closing():
            self._reading = reading
            if reading:
                self._transport.resume_reading()
            else:
                self._transport.pause_reading()
