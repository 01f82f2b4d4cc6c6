"""A connection that outlives its sockets: it reconnects, says `hello` again, and retries."""

import asyncio
import logging
import random
from collections.abc import Iterator
from ssl import SSLContext
from typing import Protocol

from tablee_clients.sdk.address import Address
from tablee_clients.sdk.wire import Disconnected, Message, Wire
from tablee_protocol.errors import CloseCode, ErrorCode, Refusal
from tablee_protocol.messages.identity import Welcome

log = logging.getLogger("tablee.sdk")

HELLO_SECONDS = 30
LONGEST_WAIT_MS = 30_000
"""A request that the server puts off for longer than this is raised, not waited for."""

_SAFE_TO_REPEAT = {
    *("move", "join", "resume", "leave", "ready", "leave_queue", "ping", "qr", "hint", "chat"),
    *("record", "replay", "review", "history", "lobby", "leaderboard"),
}
_FINAL = {CloseCode.FORGOTTEN, CloseCode.BANNED, CloseCode.FOREIGN_ORIGIN}
PASSING = {ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE}


class Listener(Protocol):
    def _receive(self, message: Message) -> None: ...

    async def _resume(self, wire: Wire) -> None:
        """Called on a new socket, before the requests that wait for one."""

    def _went(self, online: bool) -> None: ...

    def _end(self, error: Exception) -> None: ...


def pauses() -> Iterator[float]:
    """Seconds between tries. They vary, so that a restarted server's clients don't come at once."""
    pause = 0.1
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(pause * 1.6, 5)


def pause_after(refusal: Refusal | None, usual: Iterator[float]) -> float:
    return max(next(usual), ((refusal and refusal.retry_ms) or 0) / 1000)


class Link:
    def __init__(
        self, address: Address, password: str | None, ssl: SSLContext | None, listener: Listener
    ) -> None:
        self.address = address
        self.welcome: Welcome
        self._password = {} if password is None else {"password": password}
        self._ssl = ssl
        self._listener = listener
        self._wire: Wire | None = None
        self._settled = asyncio.Event()
        self._error: Exception | None = None
        self._keeper: asyncio.Task[None] | None = None

    @property
    def online(self) -> bool:
        return self._wire is not None

    async def open(self, name: str | None, token: str | None) -> None:
        """Raises `Disconnected` or `Refusal`: a wrong address should show at once."""
        usual = pauses()
        while True:
            try:
                wire = await self._greet({"name": name, "token": token})
                break
            except Refusal as refusal:
                if not _worth_waiting(refusal):
                    raise
                await asyncio.sleep(pause_after(refusal, usual))
        self._use(wire)
        self._keeper = asyncio.create_task(self._keep(wire))

    async def close(self) -> None:
        wire = self._wire
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])
        self._stop(Disconnected("This client is closed."))
        if wire:
            await wire.close()

    async def request(self, request: Message) -> Message:
        """Waits for a connection and for rate limits, and repeats what is safe to repeat."""
        safe = request["type"] in _SAFE_TO_REPEAT
        usual = pauses()
        while True:
            wire = await self.wire()
            try:
                return await wire.ask(request)
            except Disconnected:
                self._drop(wire)
                if not safe:
                    message = "The connection was lost, so the request's outcome is unknown."
                    raise Refusal(ErrorCode.UNAVAILABLE, message) from None
            except Refusal as refusal:
                if not (safe if refusal.code == ErrorCode.UNAVAILABLE else _worth_waiting(refusal)):
                    raise
                await asyncio.sleep(pause_after(refusal, usual))

    async def wire(self) -> Wire:
        while not (self._wire or self._error):
            await self._settled.wait()
        if self._error:
            raise self._error
        assert self._wire
        return self._wire

    async def _greet(self, who: Message) -> Wire:
        wire = await Wire.open(self.address, self._ssl, self._listener._receive)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                reply = await wire.ask({"type": "hello", **who, **self._password})
            self.welcome = Welcome.model_validate(reply)
            await self._listener._resume(wire)
        except BaseException as error:
            await wire.close()
            if isinstance(error, Disconnected) and wire.farewell:
                raise wire.farewell from None
            if isinstance(error, TimeoutError):
                raise Disconnected(f"{self.address.page} did not answer hello.") from None
            raise
        return wire

    async def _keep(self, wire: Wire) -> None:
        try:
            while True:
                await asyncio.shield(wire.reading)
                self._drop(wire)
                if wire.ending.code in _FINAL:
                    raise wire.ending
                log.warning("Lost the connection to %s. Reconnecting.", self.address.page)
                wire = await self._reconnect(wire.farewell)
                self._use(wire)
                self._listener._went(online=True)
        except Exception as error:
            self._stop(error)

    async def _reconnect(self, refusal: Refusal | None) -> Wire:
        usual = pauses()
        while True:
            await asyncio.sleep(pause_after(refusal, usual))
            try:
                # With no name, so that a rename made on another device stays.
                return await self._greet({"token": self.welcome.token})
            except Disconnected as error:
                if error.code in _FINAL:
                    raise
                refusal = None
            except Refusal as error:
                if error.code not in PASSING:
                    raise
                refusal = error

    def _use(self, wire: Wire) -> None:
        self._wire = wire
        self._settled.set()

    def _drop(self, wire: Wire) -> None:
        if self._wire is wire:
            self._wire = None
            self._settled.clear()
            self._listener._went(online=False)

    def _stop(self, error: Exception) -> None:
        if self._error is None:
            self._wire, self._error = None, error
            self._settled.set()
            self._listener._end(error)


def _worth_waiting(refusal: Refusal) -> bool:
    return (
        refusal.code == ErrorCode.RATE_LIMITED
        and refusal.retry_ms is not None
        and refusal.retry_ms <= LONGEST_WAIT_MS
    )
