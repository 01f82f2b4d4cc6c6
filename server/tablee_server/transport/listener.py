"""Holds all the connections of a server: their number, their timeouts and their writes."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator, Sequence

from websockets.datastructures import Headers
from websockets.extensions import ServerExtensionFactory
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from tablee_protocol.errors import CloseCode
from tablee_server.config.settings import Settings
from tablee_server.runtime.budget import Budget, Budgets
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.occasional import OccasionalWarning
from tablee_server.transport.addresses import Addresses
from tablee_server.transport.connection import Connection
from tablee_server.transport.http_connection import HttpConnection, OnRequest
from tablee_server.transport.sockets import file_limit_reached

READ_BYTES = 2048
"""Small, so that one read from a flood is little work before that socket is paused."""
CHECK_SECONDS = 0.25
GROUPS = 8
SPARE_SOCKETS = 400
"""Beyond the limits on WebSockets: for page loads, and for telling people why they can't come."""
IDLE_SOCKETS = 300
"""Kept open between HTTP requests. They are fewer than the spare ones, so they crowd nobody out."""
IDLE_SECONDS = 15
PROXY_IDLE_SECONDS = 130
"""Longer than proxies keep theirs, so that none sends a request on a socket that is closing."""

AnyConnection = Connection | HttpConnection

# Each message is compressed alone, so that an idle connection holds no compressor.
DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=11,
    compress_settings={"level": 1, "memLevel": 3},
)


class Listener:
    def __init__(
        self,
        on_request: OnRequest,
        addresses: Addresses,
        budgets: Budgets,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self.on_request = on_request
        self.clock = clock
        self.budgets = budgets
        self.buffer = memoryview(bytearray(READ_BYTES))
        self.requests_per_second = settings.limit(settings.requests_per_second)
        self.extensions: Sequence[ServerExtensionFactory] = [DEFLATE] * settings.compression
        self._addresses = addresses
        self._settings = settings
        self._loop = asyncio.get_running_loop()
        self._by_peer: Counter[str] = Counter()
        self._unflushed: list[Connection] = []
        self._idle: dict[HttpConnection, None] = {}
        """The longest idle first."""
        self._empty = asyncio.Event()
        # One timer visits a few connections at a time, where a timer each would cost memory.
        self._groups: list[set[AnyConnection]] = [set() for _ in range(GROUPS)]
        self._timer: Timer | None = None
        self._too_many = OccasionalWarning("sockets are cut off, far past a limit", clock)
        self._out_of_files = OccasionalWarning(
            "connections are refused at the limit on open files",
            clock,
            advice="Raise it, with ulimit -n or systemd's LimitNOFILE.",
        )

    def __iter__(self) -> Iterator[AnyConnection]:
        return iter([connection for group in self._groups for connection in group])

    def __len__(self) -> int:
        return sum(map(len, self._groups))

    def add(self, connection: HttpConnection, descriptor: int) -> None:
        min(self._groups, key=len).add(connection)
        self._empty.clear()
        if self._timer is None:
            self._check_later(0)
        peer, settings = self._addresses.key(connection.peer), self._settings
        self._by_peer[peer] += 1
        crowding = self._by_peer[peer] > settings.connections_per_address + SPARE_SOCKETS
        crowding = crowding and not self._addresses.is_proxy(connection.peer)
        if settings.rate_limits and (
            crowding or len(self) > settings.max_connections + SPARE_SOCKETS
        ):
            self._too_many(limit="connections_per_address" if crowding else "max_connections")
            connection.abort("too_many")
        elif open_files := file_limit_reached(descriptor):
            # At the limit itself, the event loop would drop connections without a word.
            self._out_of_files(open_files=open_files)
            connection.abort("open_files")

    def replace(self, old: HttpConnection, new: Connection) -> None:
        group = next(group for group in self._groups if old in group)
        group.remove(old)
        group.add(new)

    def set_idle(self, connection: HttpConnection, idle: bool) -> None:
        self._idle.pop(connection, None)
        if idle:
            self._idle[connection] = None
            if len(self._idle) > IDLE_SOCKETS:
                next(iter(self._idle)).close()

    def idle_seconds(self, peer: str) -> float:
        return PROXY_IDLE_SECONDS if self._addresses.is_proxy(peer) else IDLE_SECONDS

    def budget_of(self, peer: str, headers: Headers | None) -> Budget:
        """A proxy pays for nothing: its headers, once they have come, say who does."""
        if not self._addresses.is_proxy(peer):
            return self.budgets.of(self._addresses.key(peer))
        return self.budgets.of("" if headers is None else self._addresses.client(peer, headers))

    def remove(self, connection: AnyConnection) -> None:
        for group in self._groups:
            group.discard(connection)
        peer = self._addresses.key(connection.peer)
        self._by_peer[peer] -= 1
        if self._by_peer[peer] <= 0:
            del self._by_peer[peer]
        if not self._by_peer:
            self._empty.set()

    def flush_soon(self, connection: Connection) -> None:
        if not self._unflushed:
            self._loop.call_soon(self._flush)
        self._unflushed.append(connection)

    def close_all(self, reason: str) -> None:
        for connection in self:
            connection.close(CloseCode.SHUTTING_DOWN, reason)

    async def close(self, timeout: float) -> None:
        if self._timer:
            self._timer.cancel()
        self.close_all("The server is stopping. Reconnect shortly.")
        if len(self):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._empty.wait(), timeout)
        for connection in self:
            connection.abort()

    def _flush(self) -> None:
        waiting, self._unflushed = self._unflushed, []
        for connection in waiting:
            connection.flush()

    def _check_later(self, group: int) -> None:
        self._timer = self.clock.call_later(CHECK_SECONDS, lambda: self._check_timeouts(group))

    def _check_timeouts(self, group: int) -> None:
        self._timer = None
        if self._by_peer:
            self._check_later((group + 1) % GROUPS)
        now = self.clock.now()
        for connection in list(self._groups[group]):
            connection.check_timeouts(now)
