"""One WebSocket's conversation: decode, limit, route."""

from tablee_protocol.codecs import Codec, read_request, request_id
from tablee_protocol.errors import CloseCode, ErrorCode, Refusal
from tablee_protocol.messages.envelope import Error, Ok, Reply, Request, RoomRequest
from tablee_protocol.messages.identity import Hello, Ping
from tablee_protocol.messages.play import Move
from tablee_protocol.messages.seating import Create, Join, Joined, Leave, Resume
from tablee_protocol.text import is_code
from tablee_server.api.moves import usual_move
from tablee_server.api.sessions import SHARES, Sessions
from tablee_server.rooms.model.decision import OK, no_such_room
from tablee_server.runtime import metrics
from tablee_server.runtime.errors import rate_limited
from tablee_server.runtime.replies import answer_with
from tablee_server.transport.connection import Connection

UNANSWERED = 64
"""With this many requests waiting, the socket is not read until some are answered."""

_WRONG_GUESSES = ErrorCode.NO_SUCH_ROOM, ErrorCode.UNKNOWN_TOKEN, ErrorCode.WRONG_PASSWORD


class Session:
    __slots__ = (
        "_all",
        "_held",
        "_hello_by",
        "_in_hall",
        "_joined",
        "_quota",
        "_seats",
        "_unanswered",
        "address",
        "codec",
        "connection",
        "name",
        "player",
    )

    def __init__(
        self, connection: Connection, codec: Codec, address: str, sessions: Sessions
    ) -> None:
        """Raises `Refusal` if there are too many."""
        self.connection, self.codec, self.address = connection, codec, address
        self.player = self.name = ""
        self._all = sessions
        self._hello_by = sessions.clock.now() + sessions.settings.hello_seconds
        self._held: list[tuple[bytes, bool]] | None = None
        """What came while `hello` was being answered."""
        self._joined: tuple[str, ...] = ()
        self._seats: tuple[str, ...] = ()
        self._unanswered = 0
        self._in_hall = False
        self._quota = sessions.add(self)
        connection.share(self._quota.throttle)

    # As a connection's receiver

    def received(self, message: bytes, binary: bool) -> None:
        if self._held is not None:
            self._held.append((message, binary))
            self.connection.set_congested(True)
            return
        move = binary == self.codec.binary and usual_move(self.codec, message, self._joined)
        request = move or self._read(message, binary)
        if request is None:
            return
        self._unanswered += 1
        if self._unanswered == UNANSWERED:
            self.connection.set_congested(True)
        self._route(request)

    def check_timeouts(self, now: float) -> None:
        if not self.player and self._held is None and now > self._hello_by:
            refusal = Refusal(ErrorCode.HELLO_FIRST, "No hello came in time. Connect again.")
            self.turn_away(CloseCode.NO_HELLO, refusal)

    def closed(self) -> None:
        self._all.remove(self)
        self._leave_all()

    def turn_away(self, code: CloseCode, refusal: Refusal) -> None:
        self._send(Error.of(refusal), None)
        self.connection.close(code, refusal.message)

    # As a room's member

    def answer(self, request: Request, reply: Reply) -> None:
        self._send(reply, request.id)
        if type(reply) is Joined:
            self._now_in(tuple({*self._joined, reply.room}))
        elif type(request) is Leave and type(reply) is Ok:
            self.dismiss(request.room)
        self._unanswered -= 1
        if self._unanswered == UNANSWERED - 1:
            self.connection.set_congested(False)
        if self.connection.receiver is None:
            self._leave_all()

    def push(self, frame: bytes) -> None:
        self.connection.send(frame, self.codec.binary)

    def dismiss(self, code: str) -> None:
        self._now_in(tuple(joined for joined in self._joined if joined != code))

    def _now_in(self, rooms: tuple[str, ...]) -> None:
        self._quota.rooms += len(rooms) - len(self._joined)
        self._joined = rooms

    def _read(self, message: bytes, binary: bool) -> Request | None:
        """None if it has been refused."""
        data = None
        try:
            if binary != self.codec.binary:
                kind = "binary" if self.codec.binary else "text"
                raise Refusal(
                    ErrorCode.BAD_REQUEST, f"{self.codec.subprotocol} takes {kind} frames."
                )
            data = self.codec.decode(message)
            request = read_request(data)
            self._admit(request)
        except Refusal as refusal:
            self._send(Error.of(refusal), request_id(data))
            return None
        return request

    def _admit(self, request: Request) -> None:
        """Raises `Refusal` if the request may not be made now."""
        kind, everyone = type(request), self._all
        # A move is only ever slowed, by the connection: a bot may not know to send it again.
        if kind is not Move and (ahead := self.connection.flooding):
            raise rate_limited("requests", ahead)
        if kind is Hello:
            if self.player:
                raise Refusal(ErrorCode.BAD_REQUEST, "This connection has said hello already.")
            if everyone.settings.password:
                everyone.wrong_guesses.check(self.address)
        elif not self.player and kind is not Ping:
            raise Refusal(ErrorCode.HELLO_FIRST, "Send hello first, with a name or a token.")
        code = request.room if isinstance(request, RoomRequest) else None
        if code not in self._joined:
            if code is not None and code not in self._seats:
                everyone.wrong_guesses.check(self.address)
            if kind in (Join, Resume, Create) and (limit := everyone.hall.config.rooms_per_player):
                if len(self._joined) >= limit:
                    raise rate_limited("rooms on this connection (leave one)", 60)
                if self._quota.rooms >= SHARES * limit:
                    raise rate_limited("rooms joined from your address", 60)
        if rate := everyone.rates.get(kind):
            rate.take(self.address)

    def _route(self, request: Request) -> None:
        hall, tasks = self._all.hall, self._all.tasks
        if isinstance(request, RoomRequest):
            if request.room in self._joined or is_code(request.room):
                hall.rooms.submit(self, request)
            else:
                self.answer(request, Error.of(no_such_room()))
        elif isinstance(request, Ping):
            self.answer(request, OK)
        elif isinstance(request, Hello):
            self._held = []
            tasks.spawn(self._hello(request))
        else:
            self._in_hall = True
            tasks.spawn(answer_with(self, request, hall.serve(self, request)))

    async def _hello(self, request: Hello) -> None:
        await answer_with(self, request, self._identify(request))
        held, self._held = self._held or [], None
        self.connection.set_congested(False)
        for message in held:
            if self.connection.receiver:
                self.received(*message)

    async def _identify(self, request: Hello) -> Reply:
        try:
            welcome = await self._all.hall.identities.hello(request, self.address)
        except Refusal as refusal:
            # Tokens can't be guessed, so a right one is let in whatever the neighbours do.
            if refusal.code == ErrorCode.UNKNOWN_TOKEN:
                self._all.wrong_guesses.check(self.address)
            raise
        self.player, self.name, self._seats = welcome.player, welcome.name, welcome.rooms[:8]
        return welcome

    def _send(self, reply: Reply, re: int | str | None) -> None:
        if type(reply) is Error:
            metrics.REFUSALS.labels(reply.code).inc()
            if reply.code in _WRONG_GUESSES:
                self._all.wrong_guesses.count(self.address)
        self.push(self.codec.encode(vars(reply) | {"re": re}))

    def _leave_all(self) -> None:
        """Also after each late answer, since that may have let the closed connection in."""
        joined = self._joined
        self._now_in(())
        for code in joined:
            self._all.hall.rooms.drop(self, code)
        if self._in_hall:
            self._all.tasks.spawn(self._all.hall.on_disconnect(self))
