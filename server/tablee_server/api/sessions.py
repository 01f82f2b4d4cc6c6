"""Holds the open sessions of this node, and passes on to them what concerns all."""

from collections.abc import Iterator, Sequence

import structlog

from tablee_protocol.codecs import Codec
from tablee_protocol.messages.talk import Announcement
from tablee_server.api.quotas import Quotas
from tablee_server.api.router import Router
from tablee_server.api.session import Session
from tablee_server.rooms.interfaces import Dispatcher
from tablee_server.runtime import metrics
from tablee_server.runtime.caller import (
    Disconnected,
    Expelled,
    NameChanged,
    PrivateAnnouncement,
    TokenReplaced,
    push_to_all,
)
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.events import EventBus
from tablee_server.transport.connection import Connection

log = structlog.get_logger(__name__)


class Sessions:
    def __init__(
        self,
        router: Router,
        quotas: Quotas,
        rooms: Dispatcher,
        events: EventBus,
        clock: Clock,
        hello_seconds: float,
    ) -> None:
        self._router = router
        self._quotas = quotas
        self._rooms = rooms
        self._events = events
        self._clock = clock
        self._hello_seconds = hello_seconds
        self._open: set[Session] = set()
        metrics.CONNECTIONS.set_function(self._open.__len__)
        events.subscribe(Announcement, self._on_announcement)
        events.subscribe(PrivateAnnouncement, self._on_private_announcement)
        events.subscribe(Expelled, self._on_expelled)
        events.subscribe(TokenReplaced, self._on_token_replaced)
        events.subscribe(NameChanged, self._on_name_changed)

    def __iter__(self) -> Iterator[Session]:
        """Those that have said hello."""
        return iter([session for session in self._open if session.player])

    def open(self, connection: Connection, codec: Codec, address: str, local: bool) -> Session:
        """Raises `Refusal` past a limit on connections."""
        quota = self._quotas.connect(address)
        connection.share(quota.throttle)
        hello_by = self._clock.now() + self._hello_seconds
        session = Session(connection, codec, address, local, quota, hello_by, self)
        self._open.add(session)
        log.debug("connected", address=address)
        return session

    def on_message(self, session: Session, message: bytes, binary: bool) -> None:
        self._router.handle(session, message, binary)

    def on_disconnect(self, session: Session, rooms: Sequence[str]) -> None:
        for code in rooms:
            self._rooms.disconnect(session, code)
        self._events.publish(Disconnected(session))

    def remove(self, session: Session) -> None:
        log.debug("disconnected", address=session.address, player=session.player)
        self._open.remove(session)
        self._quotas.disconnect(session.address)

    def _on_announcement(self, announcement: Announcement) -> None:
        push_to_all(list(self), announcement)

    def _on_private_announcement(self, event: PrivateAnnouncement) -> None:
        push_to_all([s for s in self._open if s.player == event.player], event.announcement)

    def _on_name_changed(self, event: NameChanged) -> None:
        for session in list(self._open):
            session.on_name_changed(event)

    def _on_expelled(self, event: Expelled) -> None:
        for session in list(self._open):
            session.on_expelled(event)

    def _on_token_replaced(self, event: TokenReplaced) -> None:
        for session in list(self._open):
            session.on_token_replaced(event)
