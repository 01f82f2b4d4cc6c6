"""One WebSocket, for as long as it lasts: requests are matched with their replies."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from itertools import count
from ssl import SSLContext
from typing import Any

import websockets
from pydantic import ValidationError

from tablee_clients.sdk.address import Address
from tablee_clients.sdk.errors import Disconnected
from tablee_clients.sdk.proxy import proxy_for
from tablee_protocol.codecs import JSON
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import FRAME_BYTES
from tablee_protocol.text import clean

log = logging.getLogger("tablee.sdk")

Message = dict[str, Any]

LARGEST_REPLY_BYTES = 16 * 2**20
HEARTBEAT_SECONDS = 10


class Socket:
    def __init__(
        self, socket: websockets.ClientConnection, receive: Callable[[Message], None]
    ) -> None:
        self._socket = socket
        self._receive = receive
        self._ids = count(1)
        self._waiting: dict[int, asyncio.Future[Message]] = {}
        self.close_refusal: Refusal | None = None
        """A refusal that answered no request: the server's reason for closing."""
        self.reading = asyncio.create_task(self._read())

    @classmethod
    async def open(
        cls, address: Address, ssl: SSLContext | None, receive: Callable[[Message], None]
    ) -> "Socket":
        """Raises `Disconnected`."""
        tls: Mapping[str, Any] = {"ssl": ssl} if ssl and address.secure else {}
        proxy = proxy_for(address)
        try:
            socket = await websockets.connect(
                address.socket,
                subprotocols=[websockets.Subprotocol(JSON.subprotocol)],
                proxy=proxy.url if proxy else None,
                max_size=LARGEST_REPLY_BYTES,
                ping_interval=HEARTBEAT_SECONDS,
                ping_timeout=HEARTBEAT_SECONDS,
                close_timeout=1,
                **tls,
            )
        except (OSError, EOFError, UnicodeError, websockets.WebSocketException) as error:
            if proxy:
                raise proxy.failure(address, error) from None
            cause = clean(str(error)) or type(error).__name__
            raise Disconnected(f"No Tablée server answers at {address.page} ({cause}).") from None
        return cls(socket, receive)

    async def ask(self, request: Message) -> Message:
        """Raises `Refusal`, or `Disconnected` if the connection ends before the reply."""
        label = next(self._ids)
        frame = JSON.encode({**request, "id": label})
        if len(frame) > FRAME_BYTES:
            # The server would close the connection, and a retry would close the next one.
            raise Refusal(ErrorCode.BAD_REQUEST, f"A request may have {FRAME_BYTES} bytes at most.")
        answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        self._waiting[label] = answer
        try:
            await self._socket.send(frame, text=True)
            either: list[asyncio.Future[Any]] = [answer, self.reading]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        except websockets.ConnectionClosed:
            await asyncio.wait([self.reading])
        finally:
            del self._waiting[label]
        if not answer.done():
            raise self.close_error
        reply = answer.result()
        if reply["type"] == "error":
            raise _refusal(reply)
        return reply

    @property
    def close_error(self) -> Disconnected:
        reason = self.close_refusal.message if self.close_refusal else self._socket.close_reason
        message = f"The connection was closed. {clean(reason or '')}".strip()
        return Disconnected(message, self._socket.close_code, self.close_refusal)

    async def close(self) -> None:
        await self._socket.close()
        await asyncio.wait([self.reading])

    async def _read(self) -> None:
        try:
            async for frame in self._socket:
                try:
                    self._route(JSON.decode(frame))
                except (Refusal, ValidationError, KeyError, TypeError) as error:
                    log.warning("Skipped a message that is not Tablée's protocol: %r", error)
        except websockets.ConnectionClosed:
            pass

    def _route(self, message: Message) -> None:
        if message["type"] == "error" and message["re"] is None:
            self.close_refusal = _refusal(message)
        answer = self._waiting.get(message.get("re", 0))
        if answer and not answer.done():
            answer.set_result(message)
        self._receive(message)


def _refusal(error: Message) -> Refusal:
    details = error.get("field"), error.get("retry_ms")
    return Refusal(error["code"], error["message"], *details, note=error.get("note"))
