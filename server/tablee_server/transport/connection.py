"""A WebSocket: websockets' Sans-I/O layer on a plain asyncio protocol, with no task of its own."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from websockets.extensions import ServerExtensionFactory
from websockets.frames import Frame, Opcode
from websockets.protocol import OPEN, SERVER
from websockets.protocol import Protocol as WebSocket

from tablee_protocol.errors import CloseCode
from tablee_protocol.limits import FRAME_BYTES
from tablee_server.runtime import metrics
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.clock import Clock
from tablee_server.transport.framing import frame_header
from tablee_server.transport.handshake import Handshake
from tablee_server.transport.throttle import Throttle

LOGGER = logging.getLogger("websockets.server")

OUTBOX_BYTES = 1_048_576
CLOSING_SECONDS = 3
PING_SECONDS = 15
SILENT_SECONDS = 35
FLOOD_SECONDS = 0.5
PART_OF_A_FRAME = 0.25
POLICY_VIOLATION = 1008
REASON_BYTES = 123
"""What a close frame can hold."""


class Receiver(Protocol):
    """What an open WebSocket speaks to."""

    def received(self, message: bytes, binary: bool) -> None: ...

    def when_answered(self, callback: Callable[[], None]) -> None:
        """Call this once all that was received has its answer."""

    def check_timeouts(self, now: float) -> None:
        """Called every few seconds."""

    def closed(self) -> None: ...


class ListenerApi(Protocol):
    """What all the connections of a `Listener` share."""

    clock: Clock
    budgets: Budgets
    buffer: memoryview
    extensions: Sequence[ServerExtensionFactory]
    requests_per_second: int | None

    def remove(self, connection: Any) -> None: ...

    def flush_soon(self, connection: "Connection") -> None: ...


class Connection(asyncio.BufferedProtocol):
    __slots__ = (
        "_compressed",
        "_congested",
        "_deadline",
        "_frames",
        "_garbled",
        "_heard",
        "_in_line",
        "_input",
        "_listener",
        "_output",
        "_parts",
        "_peer_closed",
        "_reading",
        "_resume",
        "_shared_throttle",
        "_socket",
        "_throttle",
        "_transport",
        "address",
        "peer",
        "receiver",
        "subprotocol",
    )

    def __init__(
        self, listener: ListenerApi, transport: asyncio.Transport, peer: str, handshake: Handshake
    ) -> None:
        self.receiver: Receiver | None = None
        self.peer = peer
        self.address = ""
        """Whose turns it takes. Behind a proxy, that is not the peer."""
        self.subprotocol = handshake.subprotocol
        self._listener = listener
        self._transport = transport
        self._socket = WebSocket(SERVER, max_size=FRAME_BYTES, logger=LOGGER)
        self._socket.extensions, self._compressed = handshake.extensions, bool(handshake.extensions)
        self._heard = listener.clock.now()
        self._throttle = Throttle(listener.requests_per_second)
        self._shared_throttle: Throttle | None = None
        self._deadline: float | None = None
        self._parts: tuple[bytearray, bool] | None = None
        self._input = b""
        self._frames: list[Any] | None = None
        """Those that wait for a turn each, the next one last."""
        self._output: list[bytes] = []
        self._peer_closed = self._congested = self._in_line = self._garbled = False
        self._resume: object = None
        self._reading = True

    # What asyncio calls

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._listener.buffer

    def buffer_updated(self, nbytes: int) -> None:
        listener, in_line = self._listener, self._in_line
        self._heard = listener.clock.now()
        self._input += listener.buffer[:nbytes]
        if not in_line:
            self._in_line = True
            listener.budgets.of(self.address).run(self._take_turn)
            self._update_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._input, self._frames = b"", None
        self._detach_receiver()
        self._listener.remove(self)
        # The parser refers back to its socket: left so, both would wait for the collector.
        self._socket.parser.close()

    # What the HTTP router and the receiver call

    @property
    def flooding(self) -> float:
        """How many seconds' worth of requests this has sent too fast, if that is a flood."""
        ahead = self._throttle.free_at - self._heard
        return ahead if ahead > FLOOD_SECONDS else 0

    def share(self, throttle: Throttle) -> None:
        """Obey this throttle too, with the other connections that share it."""
        self._shared_throttle = throttle

    def send(self, message: bytes, binary: bool) -> None:
        socket = self._socket
        if socket.state is not OPEN:
            return
        if self._compressed:
            (socket.send_binary if binary else socket.send_text)(message)
            self._queue_output()
        else:
            self._queue((frame_header(len(message), binary), message))

    def set_congested(self, congested: bool) -> None:
        """Stop reading while too many requests wait for their answer."""
        self._congested = congested
        self._update_reading()

    def close(self, code: int, reason: str) -> None:
        if self._socket.state is OPEN:
            self._socket.send_close(code, reason.encode()[:REASON_BYTES].decode(errors="ignore"))
            self._queue_output()
            self._detach_receiver()

    def abort(self, why: str | None = None) -> None:
        if why:
            metrics.DROPPED.labels(why).inc()
        self._transport.abort()

    # What `Listener` calls

    def flush(self) -> None:
        """All that one turn of the event loop had for this connection leaves in one write."""
        writes, self._output, transport = self._output, [], self._transport
        if not writes or transport.is_closing():
            return
        if transport.get_write_buffer_size() > OUTBOX_BYTES:
            self.abort("not_reading")
            return
        transport.write(b"".join(writes))
        if writes[-1] == b"":
            self._detach_receiver()
            # Closing with unread input would reset the connection, and lose the close frame.
            if self._peer_closed:
                transport.close()
            elif transport.can_write_eof():
                transport.write_eof()

    def check_timeouts(self, now: float) -> None:
        if self._deadline is not None:
            if now > self._deadline:
                self.abort()
        elif now - self._heard > SILENT_SECONDS:
            self.abort("silent")
        else:
            if now - self._heard > PING_SECONDS and self._socket.state is OPEN:
                self._socket.send_ping(b"")
                self._queue_output()
            if self.receiver:
                self.receiver.check_timeouts(now)

    def _queue_output(self) -> None:
        if writes := self._socket.data_to_send():
            self._queue(writes)

    def _queue(self, writes: Iterable[bytes]) -> None:
        if not self._output:
            self._listener.flush_soon(self)
        self._output += writes

    def _take_turn(self) -> bool:
        """Handle one frame, and say whether there is more to do."""
        if self._input and not self._frames:
            self._socket.receive_data(self._input)
            self._input, self._frames = b"", self._socket.events_received()[::-1]
            self._charge(len(self._frames))
        if self._frames:
            self._throttle.charge(1, self._heard)
            try:
                self._receive(self._frames.pop())
            except Exception:
                self.abort()
                raise
        if self._frames or self._input:
            return True
        self._frames, self._in_line = None, False
        # Only now, since the answer to a close frame would end the session before its requests.
        self._queue_output()
        if self._listener.requests_per_second:
            self._obey_throttles()
        self._update_reading()
        return False

    def _receive(self, frame: Frame) -> None:
        opcode = frame.opcode
        if self.receiver is None or self._garbled or opcode > Opcode.BINARY:
            self._peer_closed |= opcode is Opcode.CLOSE
            return
        if frame.fin and self._parts is None:
            message, binary = bytes(frame.data), opcode is Opcode.BINARY
        else:
            data, binary = self._parts = self._parts or (bytearray(), opcode is Opcode.BINARY)
            data += frame.data
            if not frame.fin:
                return
            message, self._parts = bytes(data), None
        # The Sans-I/O layer checks a close frame's reason, and leaves messages to its user.
        if binary or message.isascii() or _is_utf8(message):
            self.receiver.received(message, binary)
        else:
            self._garbled = True
            self.receiver.when_answered(self._close_as_garbled)

    def _close_as_garbled(self) -> None:
        self.close(CloseCode.NOT_UTF8, "A text frame must hold UTF-8.")

    def _detach_receiver(self) -> None:
        if self._deadline is None:
            self._deadline = self._listener.clock.now() + CLOSING_SECONDS
        receiver, self.receiver = self.receiver, None
        if receiver:
            receiver.closed()

    def _charge(self, frames: int) -> None:
        """Its own throttle is charged for each frame as that is handled, to tell a flood."""
        if not frames:
            self._throttle.charge(PART_OF_A_FRAME, self._heard)
        if self._shared_throttle:
            self._shared_throttle.charge(frames or PART_OF_A_FRAME, self._heard)

    def _obey_throttles(self) -> None:
        clock, until = self._listener.clock, self._throttle.free_at
        if self._shared_throttle:
            until = max(until, self._shared_throttle.free_at)
        if until > self._heard and self._resume is None:
            self._resume = clock.call_later(max(0, until - clock.now()), self._on_throttle_end)

    def _on_throttle_end(self) -> None:
        self._resume = None
        self._update_reading()

    def _update_reading(self) -> None:
        reading = self._resume is None and not (self._congested or self._in_line)
        if reading != self._reading and not self._transport.is_closing():
            self._reading = reading
            if reading:
                self._transport.resume_reading()
            else:
                self._transport.pause_reading()


def _is_utf8(message: bytes) -> bool:
    try:
        message.decode()
    except UnicodeDecodeError:
        return False
    return True
