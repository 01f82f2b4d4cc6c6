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
from tablee_server import metrics
from tablee_server.clock import Clock
from tablee_server.faults import too_much
from tablee_server.gateway.pace import Pace
from tablee_server.rates import Rate
from tablee_server.rooms.pushes import broadcast
from tablee_server.services.hall import Hall
from tablee_server.services.identities import banned
from tablee_server.services.news import Expelled, Item
from tablee_server.settings import Settings
from tablee_server.tasks import Tasks

if TYPE_CHECKING:
    from tablee_server.gateway.session import Session

log = structlog.get_logger(__name__)

RECONNECTIONS = 5
"""In a minute, for each connection that an address may hold."""
SHARES = 10
"""An address may make as many requests, and be in as many rooms, as this many connections."""


@dataclass(slots=True)
class Household:
    """What the sessions of one address have between them."""

    pace: Pace
    connections: int = 0
    rooms: int = 0


class Sessions:
    def __init__(self, hall: Hall, settings: Settings, clock: Clock, tasks: Tasks) -> None:
        self.hall = hall
        self.settings = settings
        self.clock = clock
        self.tasks = tasks
        self._open: set[Session] = set()
        self._households: dict[str, Household] = {}

        def rate(what: str, count: int, period: float) -> Rate:
            return Rate(f"{what} from your address", settings.limit(count), period, clock)

        self.wrong_guesses = rate("wrong guesses", settings.wrong_guesses_per_minute, 60)
        # Each new connection has a fresh burst of requests, so reconnecting must not be free.
        self._arrivals = rate(
            "new connections", RECONNECTIONS * settings.connections_per_address, 60
        )
        new_rooms = rate("new rooms", settings.new_rooms_per_minute, 60)
        lookups = rate("lookups", settings.lookups_per_minute, 60)
        self.rates: dict[type[Request], Rate] = {
            Report: rate("reports", settings.reports_per_hour, 3600),
            GetQr: rate("QR codes", settings.qr_codes_per_minute, 60),
            **dict.fromkeys((Create, QuickMatch), new_rooms),
            **dict.fromkeys((GetRecord, GetReplay, GetHistory, GetLeaderboard), lookups),
        }
        metrics.CONNECTIONS.set_function(self._open.__len__)
        hall.news.listen(self._hear)

    def add(self, session: "Session") -> Household:
        """Raises `Refusal` past a limit on connections."""
        household = self._households.get(session.address) or Household(
            Pace(self.settings.limit(SHARES * self.settings.requests_per_second))
        )
        if self.settings.rate_limits:
            if household.connections >= self.settings.connections_per_address:
                raise too_much("connections from your address", 10)
            if len(self._open) >= self.settings.max_connections:
                raise too_much("connections to this server", 30)
        self._arrivals.take(session.address)
        log.debug("connected", address=session.address)
        self._open.add(session)
        self._households[session.address] = household
        household.connections += 1
        return household

    def remove(self, session: "Session") -> None:
        log.debug("disconnected", address=session.address, player=session.player)
        self._open.remove(session)
        household = self._households[session.address]
        household.connections -= 1
        if not household.connections:
            del self._households[session.address]

    def _hear(self, item: Item) -> None:
        if isinstance(item, Announcement):
            broadcast([session for session in self._open if session.player], item)
        elif isinstance(item, Expelled):
            for session in [s for s in self._open if item.target in (s.player, s.address)]:
                if item.why == "banned":
                    session.turn_away(CloseCode.BANNED, banned())
                else:
                    session.link.close(CloseCode.FORGOTTEN, "This player has been deleted.")
