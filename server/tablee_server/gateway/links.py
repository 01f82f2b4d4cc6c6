"""All the sockets of a server, and what they share."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable, Iterator

from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.server import ServerProtocol

from tablee_protocol.errors import CloseCode
from tablee_server.clock import Clock
from tablee_server.gateway.addresses import Addresses
from tablee_server.gateway.link import Link
from tablee_server.settings import Settings

READ_BYTES = 2048
"""Small, so that one read from a flood is little work before that socket is paused."""
PATROL_SECONDS = 0.25
PATROL_BEATS = 8
SPARE_SOCKETS = 400
"""Beyond the limits on WebSockets: for page loads, and for telling people why they can't come."""

# Each message is compressed alone, so that an idle connection holds no compressor.
DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=11,
    compress_settings={"level": 1, "memLevel": 3},
)


class Links:
    def __init__(
        self,
        door: Callable[[Link, ServerProtocol, Request], None],
        addresses: Addresses,
        settings: Settings,
        clock: Clock,
    ) -> None:
        self.door = door
        self.clock = clock
        self.buffer = memoryview(bytearray(READ_BYTES))
        self.requests_per_second = settings.limit(settings.requests_per_second)
        self.extensions = (DEFLATE,) if settings.compression else ()
        self._addresses = addresses
        self._settings = settings
        self._loop = asyncio.get_running_loop()
        self._by_peer: Counter[str] = Counter()
        self._unflushed: list[Link] = []
        self._empty = asyncio.Event()
        # One timer visits a few links at a time, where a timer each would cost memory.
        self._beats: list[set[Link]] = [set() for _ in range(PATROL_BEATS)]
        self._patrol(0)

    def __iter__(self) -> Iterator[Link]:
        return iter([link for beat in self._beats for link in beat])

    def __len__(self) -> int:
        return sum(map(len, self._beats))

    def add(self, link: Link) -> None:
        min(self._beats, key=len).add(link)
        self._empty.clear()
        peer, settings = self._addresses.key(link.peer), self._settings
        self._by_peer[peer] += 1
        crowding = self._by_peer[peer] > settings.connections_per_address + SPARE_SOCKETS
        crowding = crowding and not self._addresses.is_proxy(link.peer)
        if settings.rate_limits and (
            crowding or len(self) > settings.max_connections + SPARE_SOCKETS
        ):
            link.abort("too_many")

    def remove(self, link: Link) -> None:
        for beat in self._beats:
            beat.discard(link)
        peer = self._addresses.key(link.peer)
        self._by_peer[peer] -= 1
        if self._by_peer[peer] <= 0:
            del self._by_peer[peer]
        if not self._by_peer:
            self._empty.set()

    def flush_soon(self, link: Link) -> None:
        if not self._unflushed:
            self._loop.call_soon(self._flush)
        self._unflushed.append(link)

    def send_away(self, reason: str) -> None:
        for link in self:
            link.close(CloseCode.SHUTTING_DOWN, reason)

    async def close(self, timeout: float) -> None:
        self._timer.cancel()
        self.send_away("The server is stopping. Reconnect shortly.")
        if len(self):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._empty.wait(), timeout)
        for link in self:
            link.abort()

    def _flush(self) -> None:
        links, self._unflushed = self._unflushed, []
        for link in links:
            link.flush()

    def _patrol(self, beat: int) -> None:
        following = (beat + 1) % PATROL_BEATS
        self._timer = self.clock.call_later(PATROL_SECONDS, lambda: self._patrol(following))
        now = self.clock.now()
        for link in list(self._beats[beat]):
            link.patrol(now)
