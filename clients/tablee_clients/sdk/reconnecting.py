"""A connection that outlives its sockets: it reconnects, says `hello` again, and retries."""

import asyncio
import logging
import random
from collections.abc import Iterator
from ssl import SSLContext
from typing import Protocol

from tablee_clients.sdk.address import Address
from tablee_clients.sdk.socket import Disconnected, Message, Socket
from tablee_protocol.errors import CloseCode, ErrorCode, Refusal
from tablee_protocol.messages.identity import Welcome

log = logging.getLogger("tablee.sdk")

HELLO_SECONDS = 30
LONGEST_WAIT_MS = 30_000
"""A request that the server puts off for longer than this is raised, not waited for."""

_SAFE_TO_REPEAT = {
    *("move", "join", "resume", "leave", "ready", "leave_queue", "ping", "qr", "hint", "chat"),
    *("record", "replay", "review", "history", "lobby", "leaderboard", "reclaim", "skip"),
}
_FINAL = {CloseCode.FORGOTTEN, CloseCode.BANNED, CloseCode.FOREIGN_ORIGIN}
TEMPORARY = {ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE}


class Listener(Protocol):
    def _receive(self, message: Message) -> None: ...

    async def _resume(self, socket: Socket) -> None:
        """Called on a new socket, before the requests that wait for one."""

    def _set_online(self, online: bool) -> None: ...

    def _end(self, error: Exception) -> None: ...


def backoff() -> Iterator[float]:
    """Seconds between tries. They vary, so that a restarted server's clients don't come at once."""
    pause = 0.1
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(pause * 1.6, 5)


def retry_delay(refusal: Refusal | None, delays: Iterator[float]) -> float:
    return max(next(delays), ((refusal and refusal.retry_ms) or 0) / 1000)


class ReconnectingSocket:
    def __init__(
        self, address: Address, password: str | None, ssl: SSLContext | None, listener: Listener
    ) -> None:
        self.address = address
        self.welcome: Welcome
        self._password = {} if password is None else {"password": password}
        self._ssl = ssl
        self._listener = listener
        self._socket: Socket | None = None
        self._ready = asyncio.Event()
        self._error: Exception | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def online(self) -> bool:
        return self._socket is not None

    async def open(self, name: str | None, token: str | None) -> None:
        """Raises `Disconnected` or `Refusal`: a wrong address should show at once."""
        delays = backoff()
        while True:
            try:
                socket = await self._connect({"name": name, "token": token})
                break
            except Refusal as refusal:
                if not _worth_waiting(refusal):
                    raise
                await asyncio.sleep(retry_delay(refusal, delays))
        self._use(socket)
        self._task = asyncio.create_task(self._stay_connected(socket))

    async def close(self) -> None:
        socket = self._socket
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._stop(Disconnected("This client is closed."))
        if socket:
            await socket.close()

    async def request(self, request: Message) -> Message:
        """Waits for a connection and for rate limits, and repeats what is safe to repeat."""
        safe = request["type"] in _SAFE_TO_REPEAT
        delays = backoff()
        while True:
            socket = await self.socket()
            try:
                return await socket.ask(request)
            except Disconnected:
                self._drop(socket)
                if not safe:
                    message = "The connection was lost, so the request's outcome is unknown."
                    raise Refusal(ErrorCode.UNAVAILABLE, message) from None
            except Refusal as refusal:
                if not (safe if refusal.code == ErrorCode.UNAVAILABLE else _worth_waiting(refusal)):
                    raise
                await asyncio.sleep(retry_delay(refusal, delays))

    async def socket(self) -> Socket:
        while not (self._socket or self._error):
            await self._ready.wait()
        if self._error:
            raise self._error
        assert self._socket
        return self._socket

    async def _connect(self, who: Message) -> Socket:
        socket = await Socket.open(self.address, self._ssl, self._listener._receive)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                reply = await socket.ask({"type": "hello", **who, **self._password})
            self.welcome = Welcome.model_validate(reply)
            await self._listener._resume(socket)
        except BaseException as error:
            await socket.close()
            if isinstance(error, Disconnected) and socket.close_refusal:
                raise socket.close_refusal from None
            if isinstance(error, TimeoutError):
                raise Disconnected(f"{self.address.page} did not answer hello.") from None
            raise
        return socket

    async def _stay_connected(self, socket: Socket) -> None:
        try:
            while True:
                await asyncio.shield(socket.reading)
                self._drop(socket)
                if socket.close_error.code in _FINAL:
                    raise socket.close_error
                log.warning("Lost the connection to %s. Reconnecting.", self.address.page)
                socket = await self._reconnect(socket.close_refusal)
                self._use(socket)
                self._listener._set_online(online=True)
        except Exception as error:
            self._stop(error)

    async def _reconnect(self, refusal: Refusal | None) -> Socket:
        delays = backoff()
        while True:
            await asyncio.sleep(retry_delay(refusal, delays))
            try:
                # With no name, so that a rename made on another device stays.
                return await self._connect({"token": self.welcome.token})
            except Disconnected as error:
                if error.code in _FINAL:
                    raise
                refusal = None
            except Refusal as error:
                if error.code not in TEMPORARY:
                    raise
                refusal = error

    def _use(self, socket: Socket) -> None:
        self._socket = socket
        self._ready.set()

    def _drop(self, socket: Socket) -> None:
        if self._socket is socket:
            self._socket = None
            self._ready.clear()
            self._listener._set_online(online=False)

    def _stop(self, error: Exception) -> None:
        if self._error is None:
            self._socket, self._error = None, error
            self._ready.set()
            self._listener._end(error)


def _worth_waiting(refusal: Refusal) -> bool:
    return (
        refusal.code == ErrorCode.RATE_LIMITED
        and refusal.retry_ms is not None
        and refusal.retry_ms <= LONGEST_WAIT_MS
    )
