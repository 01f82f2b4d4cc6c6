"""One player's WebSocket: who they are, the rooms that they are in, and what they await."""

from collections.abc import Callable, Sequence
from typing import Protocol

from tablee_protocol.codecs import Codec
from tablee_protocol.errors import CloseCode, ErrorCode, Refusal
from tablee_protocol.messages.envelope import Error, Reply
from tablee_protocol.messages.identity import Renamed
from tablee_server.api.quotas import AddressQuota
from tablee_server.runtime import metrics
from tablee_server.runtime.caller import Expelled, NameChanged, TokenReplaced
from tablee_server.transport.connection import Connection

UNANSWERED = 64
"""With this many requests waiting, the socket is not read until some are answered."""
OWN_ROOMS_KEPT = 8


class SessionsApi(Protocol):
    """What a session calls in `Sessions`."""

    def on_message(self, session: "Session", message: bytes, binary: bool) -> None:
        """It leads to exactly one call of the session's `reply`."""

    def on_disconnect(self, session: "Session", rooms: Sequence[str]) -> None: ...

    def remove(self, session: "Session") -> None: ...


class Session:
    """A `Receiver` to its connection, a `Caller` to handlers, and a `Member` to rooms."""

    __slots__ = (
        "_held",
        "_hello_by",
        "_missed",
        "_on_answered",
        "_sessions",
        "_unanswered",
        "address",
        "codec",
        "connection",
        "expelled",
        "joined",
        "local",
        "name",
        "own_rooms",
        "player",
        "quota",
        "token_hash",
    )

    def __init__(
        self,
        connection: Connection,
        codec: Codec,
        address: str,
        local: bool,
        quota: AddressQuota,
        hello_by: float,
        sessions: SessionsApi,
    ) -> None:
        self.connection, self.codec, self.address, self.quota = connection, codec, address, quota
        self.local = local
        self.player = self.name = self.token_hash = ""
        self.expelled: Expelled | None = None
        self.joined: tuple[str, ...] = ()
        self.own_rooms: Sequence[str] = ()
        """Their latest, which they may ask for however many wrong codes their neighbours try."""
        self._sessions = sessions
        self._hello_by = hello_by
        self._unanswered = 0
        self._held: tuple[tuple[bytes, bool], ...] = ()
        """What came while `hello` was being answered."""
        self._missed: tuple[Expelled | TokenReplaced | NameChanged, ...] = ()
        """Who was shut out or renamed in that time, since it may turn out to be this player."""
        self._on_answered: Callable[[], None] | None = None

    # What its connection calls

    def received(self, message: bytes, binary: bool) -> None:
        if self._in_hello:
            self._held += ((message, binary),)
            self.connection.set_congested(True)
            return
        self._unanswered += 1
        if self._unanswered == UNANSWERED:
            self.connection.set_congested(True)
        self._sessions.on_message(self, message, binary)

    def when_answered(self, callback: Callable[[], None]) -> None:
        if self._unanswered:
            self._on_answered = callback
        else:
            callback()

    def check_timeouts(self, now: float) -> None:
        if not (self.player or self._unanswered) and now > self._hello_by:
            refusal = Refusal(ErrorCode.HELLO_FIRST, "No hello came in time. Connect again.")
            self._close(CloseCode.NO_HELLO, refusal)

    def closed(self) -> None:
        self._sessions.remove(self)
        self._leave_all()

    # What the router, handlers and rooms call

    def reply(self, re: int | str | None, reply: Reply) -> None:
        self._send(reply, re)
        self._unanswered -= 1
        if self._unanswered == UNANSWERED - 1:
            self.connection.set_congested(False)
        # Taken out for now, since a held request may be answered before the next is counted.
        on_answered, self._on_answered = self._on_answered, None
        if self.expelled or self.connection.receiver is None:
            # This request may have let it into a room or a queue.
            self._leave_all()
            self._close_if_expelled()
        elif self._held:
            held, self._held = self._held, ()
            self.connection.set_congested(False)
            for message in held:
                if self.connection.receiver:
                    self.received(*message)
        if on_answered:
            self.when_answered(on_answered)

    def identify(self, player: str, name: str, token_hash: str, rooms: Sequence[str]) -> None:
        missed, self._missed = self._missed, ()
        for event in missed:
            if isinstance(event, TokenReplaced):
                self.expelled = self.expelled or event.expulsion(player, token_hash)
            elif isinstance(event, NameChanged):
                name = event.name if event.imposed and event.player == player else name
            elif event.target == player:
                self.expelled = event
        if self.expelled:
            raise self.expelled.refusal()
        self.player, self.name, self.own_rooms = player, name, rooms[:OWN_ROOMS_KEPT]
        self.token_hash = token_hash

    def add_own_room(self, code: str) -> None:
        if code not in self.own_rooms:
            self.own_rooms = (code, *self.own_rooms)[:OWN_ROOMS_KEPT]

    def push(self, frame: bytes) -> None:
        self.connection.send(frame, self.codec.binary)

    def enter(self, code: str) -> None:
        self._set_joined(tuple({*self.joined, code}))

    def dismiss(self, code: str) -> None:
        self._set_joined(tuple(joined for joined in self.joined if joined != code))

    def on_expelled(self, event: Expelled) -> None:
        if event.target in (self.player, self.address):
            self.expelled = event
            self._leave_all()
            self._close_if_expelled()
        elif self._in_hello:
            self._missed += (event,)

    def on_token_replaced(self, event: TokenReplaced) -> None:
        if self._in_hello:
            self._missed += (event,)
        elif not self.expelled and (expelled := event.expulsion(self.player, self.token_hash)):
            self.on_expelled(expelled)

    def on_name_changed(self, event: NameChanged) -> None:
        if self._in_hello:
            self._missed += (event,)
        elif event.player == self.player and event.name != self.name:
            self.name = event.name
            self.push(self.codec.encode(Renamed(name=event.name)))

    @property
    def _in_hello(self) -> bool:
        return not self.player and self._unanswered > 0

    def _set_joined(self, rooms: tuple[str, ...]) -> None:
        self.quota.rooms += len(rooms) - len(self.joined)
        self.joined = rooms

    def _leave_all(self) -> None:
        joined = self.joined
        self._set_joined(())
        self._sessions.on_disconnect(self, joined)

    def _close_if_expelled(self) -> None:
        """Not before its last reply, which may be the one to its own `forget`."""
        if self.expelled is None or self._unanswered or self.connection.receiver is None:
            return
        if self.expelled.why == "banned":
            self._close(CloseCode.BANNED, self.expelled.refusal())
        elif self.expelled.why == "token_replaced":
            self._close(CloseCode.TOKEN_REPLACED, self.expelled.refusal())
        else:
            self.connection.close(CloseCode.FORGOTTEN, self.expelled.refusal().message)

    def _close(self, code: CloseCode, refusal: Refusal) -> None:
        self._send(Error.of(refusal), None)
        self.connection.close(code, refusal.message)

    def _send(self, reply: Reply, re: int | str | None) -> None:
        if type(reply) is Error:
            metrics.REFUSALS.labels(reply.code).inc()
        self.push(self.codec.encode(reply.answering(re)))
