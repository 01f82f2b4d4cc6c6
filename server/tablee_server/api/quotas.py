"""The limits that all the connections of one address share."""

from dataclasses import dataclass

from tablee_server.config.settings import Settings
from tablee_server.runtime.budget import Budgets
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import rate_limited
from tablee_server.runtime.occasional import OccasionalWarning
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.transport.throttle import Throttle

RECONNECTIONS = 5
"""In a minute, for each connection that an address may hold."""
SHARES = 10
"""An address may make as many requests, and be in as many rooms, as this many connections."""
SHARES_IN_MEMORY = 20
"""Likewise for the rooms that it keeps in memory, which include those that play on without it."""


@dataclass(slots=True)
class AddressQuota:
    throttle: Throttle
    connections: int = 0
    rooms: int = 0


class Quotas:
    def __init__(self, settings: Settings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._by_address: dict[str, AddressQuota] = {}
        self._connections = 0
        self._refused = OccasionalWarning("an address has all the connections that it may", clock)
        self._full = OccasionalWarning("connections are refused, since the server is full", clock)
        self.budgets = Budgets(settings.cpu_per_address if settings.rate_limits else None, clock)
        self.wrong_guesses = self.rate("wrong guesses", settings.wrong_guesses_per_minute, 60)
        # Each new connection has a fresh burst of requests, so reconnecting must not be free.
        self._arrivals = self.rate(
            "new connections", RECONNECTIONS * settings.connections_per_address, 60
        )

    def rate(self, what: str, count: int, period: float) -> RateLimiter:
        limit = self._settings.limit(count)
        return RateLimiter(f"{what} from your address", limit, period, self._clock)

    def connect(self, address: str) -> AddressQuota:
        """Raises `Refusal` past a limit on connections."""
        settings = self._settings
        quota = self._by_address.get(address) or AddressQuota(
            Throttle(settings.limit(SHARES * settings.requests_per_second))
        )
        if settings.rate_limits:
            if quota.connections >= settings.connections_per_address:
                self._refused(limit="connections_per_address")
                raise rate_limited("connections from your address", 10)
            if self._connections >= settings.max_connections:
                self._full(limit="max_connections")
                raise rate_limited("connections to this server", 30)
        self._arrivals.take(address)
        self._by_address[address] = quota
        self._connections += 1
        quota.connections += 1
        return quota

    def disconnect(self, address: str) -> None:
        quota = self._by_address[address]
        self._connections -= 1
        quota.connections -= 1
        if not quota.connections:
            del self._by_address[address]

    def require_another_room(self, quota: AddressQuota, joined: int) -> None:
        """Raises `Refusal` if a connection that is in so many rooms may enter no more."""
        if limit := self._settings.limit(self._settings.rooms_per_player):
            if joined >= limit:
                raise rate_limited("rooms on this connection (leave one)", 60)
            if quota.rooms >= SHARES * limit:
                raise rate_limited("rooms joined from your address", 60)
