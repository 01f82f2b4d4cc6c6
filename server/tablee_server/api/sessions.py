"""All the sessions of a server, and the limits that they share by address."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import structlog

from tablee_protocol.errors import CloseCode
from tablee_protocol.messages.envelope import Request
from tablee_protocol.messages.hall import GetLeaderboard, QuickMatch
from tablee_protocol.messages.identity import GetQr
from tablee_protocol.messages.matches import GetHistory, GetRecord, GetReplay
from tablee_protocol.messages.seating import Create
from tablee_protocol.messages.talk import Announcement, Report
from tablee_server.api.router import Router
from tablee_server.config.settings import Settings
from tablee_server.features.players.service import banned
from tablee_server.rooms.model.pushes import broadcast
from tablee_server.runtime import metrics
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import rate_limited
from tablee_server.runtime.events import Expelled, Item
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks
from tablee_server.transport.throttle import Throttle

if TYPE_CHECKING:
    from tablee_server.api.session import Session

log = structlog.get_logger(__name__)

RECONNECTIONS = 5
"""In a minute, for each connection that an address may hold."""
SHARES = 10
"""An address may make as many requests, and be in as many rooms, as this many connections."""


@dataclass(slots=True)
class AddressQuota:
    """What the sessions of one address have between them."""

    throttle: Throttle
    connections: int = 0
    rooms: int = 0


class Sessions:
    def __init__(self, hall: Router, settings: Settings, clock: Clock, tasks: Tasks) -> None:
        self.hall = hall
        self.settings = settings
        self.clock = clock
        self.tasks = tasks
        self._open: set[Session] = set()
        self._quotas: dict[str, AddressQuota] = {}

        def rate(what: str, count: int, period: float) -> RateLimiter:
            return RateLimiter(f"{what} from your address", settings.limit(count), period, clock)

        self.wrong_guesses = rate("wrong guesses", settings.wrong_guesses_per_minute, 60)
        # Each new connection has a fresh burst of requests, so reconnecting must not be free.
        self._arrivals = rate(
            "new connections", RECONNECTIONS * settings.connections_per_address, 60
        )
        new_rooms = rate("new rooms", settings.new_rooms_per_minute, 60)
        lookups = rate("lookups", settings.lookups_per_minute, 60)
        self.rates: dict[type[Request], RateLimiter] = {
            Report: rate("reports", settings.reports_per_hour, 3600),
            GetQr: rate("QR codes", settings.qr_codes_per_minute, 60),
            **dict.fromkeys((Create, QuickMatch), new_rooms),
            **dict.fromkeys((GetRecord, GetReplay, GetHistory, GetLeaderboard), lookups),
        }
        metrics.CONNECTIONS.set_function(self._open.__len__)
        hall.news.listen(self._hear)

    def add(self, session: "Session") -> AddressQuota:
        """Raises `Refusal` past a limit on connections."""
        quota = self._quotas.get(session.address) or AddressQuota(
            Throttle(self.settings.limit(SHARES * self.settings.requests_per_second))
        )
        if self.settings.rate_limits:
            if quota.connections >= self.settings.connections_per_address:
                raise rate_limited("connections from your address", 10)
            if len(self._open) >= self.settings.max_connections:
                raise rate_limited("connections to this server", 30)
        self._arrivals.take(session.address)
        log.debug("connected", address=session.address)
        self._open.add(session)
        self._quotas[session.address] = quota
        quota.connections += 1
        return quota

    def remove(self, session: "Session") -> None:
        log.debug("disconnected", address=session.address, player=session.player)
        self._open.remove(session)
        quota = self._quotas[session.address]
        quota.connections -= 1
        if not quota.connections:
            del self._quotas[session.address]

    def _hear(self, item: Item) -> None:
        if isinstance(item, Announcement):
            broadcast([session for session in self._open if session.player], item)
        elif isinstance(item, Expelled):
            for session in [s for s in self._open if item.target in (s.player, s.address)]:
                if item.why == "banned":
                    session.turn_away(CloseCode.BANNED, banned())
                else:
                    session.connection.close(CloseCode.FORGOTTEN, "This player has been deleted.")
