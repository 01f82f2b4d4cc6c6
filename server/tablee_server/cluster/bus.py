"""Valkey's pub/sub: messages arrive in order, or the node whose link broke learns that it did."""

import asyncio
import contextlib
import re
from typing import Any, Protocol

import structlog
from redis import RedisError
from redis.asyncio import Connection, ConnectionPool

from tablee_server.cluster.bus_url import driver_url
from tablee_server.cluster.messages import Echo, Message, pack, unpack
from tablee_server.db.drivers import UNTRUSTED, cause_of
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

EVERYONE = "all"
ECHO_SECONDS = 1
SILENCE_SECONDS = 4
RETRY_SECONDS = 0.2
MESSAGES_AT_ONCE = 200
"""Keeps a message far below the size at which Valkey drops a subscriber."""

_FAULTS = RedisError, OSError


class BusListener(Protocol):
    def receive(self, sender: str, message: Message) -> None: ...

    def unheard(self, node: str) -> None:
        """A message for this node found nobody listening."""

    def link_changed(self) -> None:
        """This node's own link has broken, or is back."""


class _NobodyListens:
    def receive(self, sender: str, message: Message) -> None: ...

    def unheard(self, node: str) -> None: ...

    def link_changed(self) -> None: ...


async def require_reachable(url: str) -> None:
    """Raises `CannotStart`, as a node's own bus would."""
    bus = Bus(url, "trial", "trial", _NobodyListens())
    await bus.open()
    await bus.close()


class Bus:
    """It uses bare connections: the library's client would reconnect without a word."""

    def __init__(self, url: str, cluster: str, me: str, listener: BusListener) -> None:
        """Raises `CannotStart`."""
        self.fault: str | None = "not connected yet"
        self._url, self._place = driver_url(url)
        self._prefix = f"tablee:{cluster}:"
        self._me = me
        self._listener = listener
        self._links: list[Connection] = []
        self._loop = asyncio.get_running_loop()
        self._outbox: list[tuple[str, list[Message]]] = []
        self._open_batches: dict[str, list[Message]] = {}
        """The batchs of the outbox that can take another message."""
        self._queued, self._sent = asyncio.Event(), asyncio.Event()
        self._heard = False
        self._task: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Raises `CannotStart`."""
        try:
            await self._connect()
        except (*_FAULTS, ValueError, TypeError) as error:
            await self._disconnect()
            cause = cause_of(error) if isinstance(error, _FAULTS) else "its URL has a wrong option"
            if cause.startswith(UNTRUSTED):
                cause += ". Its own authority must be in the URL's ssl_ca_certs=FILE"
            elif self._url.startswith("redis:") and re.search("reset|closed", cause):
                cause += ". If it speaks TLS, begin the URL with rediss://"
            elif self._url.startswith("rediss:") and isinstance(error, TimeoutError):
                cause += ". Check that this port speaks TLS"
            raise CannotStart(f"Can't use Valkey at {self._place}: {cause}.") from None
        self._task = asyncio.create_task(self._stay_connected())

    def send(self, node: str, message: Message) -> None:
        """While the link is broken, nothing is kept: everything starts afresh once it is back."""
        if node == self._me:
            self._loop.call_soon(self._listener.receive, node, message)
        elif not self.fault:
            self._enqueue(node, message)

    def last_unsent(self, node: str) -> Message | None:
        messages = self._open_batches.get(node)
        return messages[-1] if messages else None

    async def flush(self) -> None:
        if not self.fault:
            await self._sent.wait()

    async def close(self) -> None:
        self.fault = "closed"
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self._disconnect()

    def _enqueue(self, node: str, message: Message) -> None:
        batch = self._open_batches.get(node)
        if batch is None or len(batch) == MESSAGES_AT_ONCE:
            # Messages to one node and messages to all must not overtake each other.
            if node == EVERYONE or EVERYONE in self._open_batches:
                self._open_batches.clear()
            batch = self._open_batches[node] = []
            self._outbox.append((node, batch))
            self._queued.set()
            self._sent.clear()
        batch.append(message)

    async def _connect(self) -> None:
        pool: Any = ConnectionPool.from_url(self._url, protocol=2, socket_timeout=None)
        self._links = subscriber, publisher = [pool.make_connection(), pool.make_connection()]
        async with asyncio.timeout(SILENCE_SECONDS):
            await publisher.connect()
            channels = self._prefix + self._me, self._prefix + EVERYONE
            await subscriber.send_command("SUBSCRIBE", *channels)
            for _ in channels:
                await subscriber.read_response()
        self.fault, self._heard = None, True
        self._sent.set()

    async def _disconnect(self) -> None:
        for link in self._links:
            await link.disconnect(nowait=True)

    async def _stay_connected(self) -> None:
        while True:
            self.fault = await self._work_until_broken()
            log.error("the bus fails", cause=self.fault)
            self._outbox, self._open_batches = [], {}
            self._listener.link_changed()
            while self.fault:
                await self._disconnect()
                await asyncio.sleep(RETRY_SECONDS)
                with contextlib.suppress(*_FAULTS):
                    await self._connect()
            log.info("the bus works again")
            self._listener.link_changed()

    async def _work_until_broken(self) -> str:
        subscriber, publisher = self._links
        jobs = self._read(subscriber), self._write(publisher), self._expect_echoes()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.gather(*tasks)
        except Exception as error:
            if not isinstance(error, _FAULTS):
                log.error("a message could not be handled", exc_info=error)
            return cause_of(error)
        finally:
            for task in tasks:
                task.cancel()
        raise AssertionError("each job ends only by raising")

    async def _read(self, link: Connection) -> None:
        while True:
            published: Any = await link.read_response()
            for sender, message in unpack(published[2]):
                if sender == self._me:
                    self._heard = True
                else:
                    self._listener.receive(sender, message)

    async def _write(self, link: Connection) -> None:
        """What is sent during one round trip makes up the next."""
        while True:
            await self._queued.wait()
            self._queued.clear()
            batchs, self._outbox, self._open_batches = self._outbox, [], {}
            commands = [
                ("PUBLISH", self._prefix + node, pack(self._me, messages))
                for node, messages in batchs
            ]
            await link.send_packed_command(link.pack_commands(commands))
            for node, _ in batchs:
                if not await link.read_response() and node not in (self._me, EVERYONE):
                    self._listener.unheard(node)
            if not self._outbox:
                self._sent.set()

    async def _expect_echoes(self) -> None:
        """A link can fall silent without closing. A word to oneself goes through both of them."""
        silent = 0
        while silent < SILENCE_SECONDS:
            self._enqueue(self._me, Echo())
            await asyncio.sleep(ECHO_SECONDS)
            silent, self._heard = 0 if self._heard else silent + ECHO_SECONDS, False
        raise TimeoutError
