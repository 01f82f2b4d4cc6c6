"""A connection that outlives its sockets: it reconnects, says `hello` again, and retries."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from ssl import SSLContext
from typing import Protocol

from tablee_clients.sdk.address import Address
from tablee_clients.sdk.errors import Disconnected
from tablee_clients.sdk.identity import Identity
from tablee_clients.sdk.socket import Message, Socket
from tablee_protocol.errors import CloseCode, ErrorCode, Refusal
from tablee_protocol.messages.identity import Welcome

log = logging.getLogger("tablee.sdk")

HELLO_SECONDS = 30
LONGEST_WAIT_MS = 30_000
"""A request that the server puts off for longer than this is raised, not waited for."""

_SAFE_TO_REPEAT = {
    *("move", "join", "resume", "leave", "ready", "leave_queue", "ping", "qr", "hint", "chat"),
    *("record", "replay", "review", "history", "lobby", "leaderboard", "reclaim", "skip"),
    *("replace_token", "daily", "daily_results", "stage_results", "standings_csv"),
    *("join_tournament", "leave_tournament", "end_tournament", "configure_tournament"),
    *("remove_entrant", "programs", "take_invitations", "invite", "export"),
}
_SAFE_WITH_A_STAGE = {"start_stage", "close_stage"}
_FINAL = {CloseCode.FORGOTTEN, CloseCode.BANNED, CloseCode.FOREIGN_ORIGIN}
TEMPORARY = {ErrorCode.RATE_LIMITED, ErrorCode.UNAVAILABLE, ErrorCode.TOKEN_REPLACED}
"""After the last, the next `hello` tells whether this client has the new token."""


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
        self,
        address: Address,
        identity: Identity,
        password: str | None,
        ssl: SSLContext | None,
        listener: Listener,
        program: bool = False,
    ) -> None:
        self.address = address
        self.welcome: Welcome
        self._identity = identity
        self._password = {} if password is None else {"password": password}
        self._program = {"program": True} if program else {}
        self._ssl = ssl
        self._listener = listener
        self._socket: Socket | None = None
        self._ready = asyncio.Event()
        self._replacing = asyncio.Lock()
        self._error: Exception | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def online(self) -> bool:
        return self._socket is not None

    async def open(self, name: str | None) -> None:
        """Raises `Disconnected` or `Refusal`: a wrong address should show at once."""
        delays = backoff()
        while True:
            try:
                socket = await self._connect(name)
                break
            except Refusal as refusal:
                if not _worth_waiting(refusal):
                    raise
                await asyncio.sleep(retry_delay(refusal, delays))
        # It holds for life, and an older node of the same cluster would refuse the field.
        self._program = {}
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
        safe = request["type"] in _SAFE_TO_REPEAT or (
            request["type"] in _SAFE_WITH_A_STAGE and request.get("stage") is not None
        )
        return await self._persist(lambda socket: socket.ask(request), safe)

    async def replace_token(self) -> str:
        """Gives the new one."""
        async with self._replacing:
            token = self._identity.next_token()

            async def ask(socket: Socket) -> Message:
                nonlocal token
                # At each try, since another process may have changed the file meanwhile.
                token = await self._identity.store_next(token)
                return await socket.ask({"type": "replace_token", "token": token})

            await self._persist(ask, safe=True)
            self.welcome = self.welcome.model_copy(update={"token": token})
            await self._identity.adopt(self.welcome.player, token)
            return token

    async def _persist(self, ask: Callable[[Socket], Awaitable[Message]], safe: bool) -> Message:
        delays = backoff()
        while True:
            socket = await self.socket()
            try:
                return await ask(socket)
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

    async def _connect(self, name: str | None) -> Socket:
        socket = await Socket.open(self.address, self._ssl, self._listener._receive)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                self.welcome = welcome = Welcome.model_validate(await self._hello(socket, name))
                if self._identity.is_next(welcome.token):
                    # The server may have crashed before it closed the old token's connections.
                    with suppress(Refusal):
                        await socket.ask({"type": "replace_token", "token": welcome.token})
            await self._identity.adopt(welcome.player, welcome.token)
            await self._listener._resume(socket)
        except BaseException as error:
            await socket.close()
            if isinstance(error, Disconnected) and socket.close_refusal:
                raise socket.close_refusal from None
            if isinstance(error, TimeoutError):
                raise Disconnected(f"{self.address.page} did not answer hello.") from None
            raise
        return socket

    async def _hello(self, socket: Socket, name: str | None) -> Message:
        hello = {"type": "hello", "name": name, **self._password, **self._program}
        failure: Refusal | None = None
        for token in self._identity.candidates():
            try:
                return await socket.ask(hello | {"token": token})
            except Refusal as refusal:
                # A wrong token is put off if the neighbours guess too much, and a right one is not.
                if refusal.code not in (ErrorCode.UNKNOWN_TOKEN, ErrorCode.RATE_LIMITED):
                    raise
                if failure is None or refusal.code == ErrorCode.RATE_LIMITED:
                    failure = refusal
        if failure:
            raise failure
        return await socket.ask(hello | {"token": None})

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
        delays, replaced = backoff(), None
        while True:
            if refusal and refusal.code == ErrorCode.TOKEN_REPLACED:
                replaced = refusal
            await asyncio.sleep(retry_delay(refusal, delays))
            try:
                # With no name, so that a rename made on another device stays.
                return await self._connect(None)
            except Disconnected as error:
                if error.code in _FINAL:
                    raise
                refusal = None
            except Refusal as error:
                if replaced and error.code == ErrorCode.UNKNOWN_TOKEN:
                    raise replaced from None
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
    return refusal.code == ErrorCode.TOKEN_REPLACED or (
        refusal.code == ErrorCode.RATE_LIMITED
        and refusal.retry_ms is not None
        and refusal.retry_ms <= LONGEST_WAIT_MS
    )
