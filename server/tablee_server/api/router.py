"""Routes each request to its handler, and sends the one reply."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from tablee_protocol.codecs import read_request, request_id
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.envelope import Error, Ok, Reply, Request, RoomRequest
from tablee_protocol.messages.seating import Joined, Leave
from tablee_protocol.text import is_code
from tablee_server.api.quotas import Quotas
from tablee_server.api.session import Session
from tablee_server.rooms.interfaces import Dispatcher, RoomHandler
from tablee_server.rooms.model.decision import no_such_room
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.errors import as_refusal, rate_limited
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks

Result = Reply | RoomRequest
"""A reply, or a request to a room whose reply is to be this one's, as `join` is for `create`."""

Handler = Callable[[Caller, Any], Result | Awaitable[Result]]
"""Given who asks, and the request. Raises `Refusal`."""

_WRONG_GUESSES = (
    ErrorCode.NO_SUCH_ROOM,
    ErrorCode.NO_SUCH_TOURNAMENT,
    ErrorCode.UNKNOWN_TOKEN,
    ErrorCode.WRONG_PASSWORD,
)


class Scope(Enum):
    CONNECTION = auto()
    """A `Handler` that runs on the caller's node. Each of its steps may wait for its address's
    turn, so it must hold no lock that other addresses need."""
    PLAYER = auto()
    """The same, but one at a time for each player, so that none slips past a limit."""
    ROOM = auto()
    """A `RoomHandler` that runs in the room's queue, on the node that owns the room."""


@dataclass(frozen=True, slots=True)
class Route:
    scope: Scope
    handler: Any
    cost: RateLimiter | None = None
    """What each request is charged to, by address, on top of its connection's throttle."""
    before_hello: bool = False
    enters_room: bool = False
    """It counts against the rooms that one connection may be in."""
    only_slowed: bool = False
    """A flood of it is throttled and never refused, since a bot may not know to send it again."""


def per_connection(handler: Handler, **options: Any) -> Route:
    return Route(Scope.CONNECTION, handler, **options)


def per_player(handler: Handler, **options: Any) -> Route:
    return Route(Scope.PLAYER, handler, **options)


def in_room(handler: RoomHandler, **options: Any) -> Route:
    return Route(Scope.ROOM, handler, **options)


class Router:
    def __init__(
        self, routes: Mapping[type[Request], Route], rooms: Dispatcher, quotas: Quotas, tasks: Tasks
    ) -> None:
        self._routes = routes
        self._rooms = rooms
        self._quotas = quotas
        self._tasks = tasks
        self._player_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def handle(self, session: Session, message: bytes, binary: bool) -> None:
        data, codec = None, session.codec
        try:
            if binary != codec.binary:
                kind = "binary" if codec.binary else "text"
                raise Refusal(ErrorCode.BAD_REQUEST, f"{codec.subprotocol} takes {kind} frames.")
            request = read_request(data := codec.decode(message))
            route = self._routes[type(request)]
            self._admit(session, request, route)
            result: Result | Awaitable[Result]
            if route.scope is Scope.CONNECTION:
                result = route.handler(session, request)
            elif route.scope is Scope.PLAYER:
                result = self._in_turn(session, request, route.handler)
            else:
                assert isinstance(request, RoomRequest)
                result = request
        except Exception as error:
            self._refuse(session, request_id(data), error)
        else:
            self._finish(session, request, result)

    def _admit(self, session: Session, request: Request, route: Route) -> None:
        """Raises `Refusal` if the request may not be made now."""
        if session.expelled:
            raise session.expelled.refusal()
        if not route.only_slowed and (ahead := session.connection.flooding):
            raise rate_limited("requests", ahead)
        if not (session.player or route.before_hello):
            raise Refusal(ErrorCode.HELLO_FIRST, "Send hello first, with a name or a token.")
        code = request.room if isinstance(request, RoomRequest) else None
        if code not in session.joined:
            if code is not None and code not in session.own_rooms:
                self._quotas.wrong_guesses.check(session.address)
            if route.enters_room:
                self._quotas.require_another_room(session.quota, len(session.joined))
            if code is not None and not is_code(code):
                raise no_such_room()
        if route.cost:
            route.cost.take(session.address)

    async def _in_turn(self, session: Session, request: Request, handler: Handler) -> Result:
        async with self._player_locks.setdefault(session.player, asyncio.Lock()):
            if session.expelled:
                raise session.expelled.refusal()
            result = handler(session, request)
            return result if isinstance(result, Result) else await result

    def _finish(
        self, session: Session, request: Request, result: Result | Awaitable[Result]
    ) -> None:
        if isinstance(result, RoomRequest):
            self._rooms.submit(session, result, partial(self._reply, session, request))
        elif isinstance(result, Reply):
            self._reply(session, request, result)
        else:
            budget = self._quotas.budgets.of(session.address)
            in_turns = self._routes[type(request)].scope is Scope.CONNECTION
            self._tasks.spawn(self._finish_later(session, request, result), budget, in_turns)

    async def _finish_later(
        self, session: Session, request: Request, work: Awaitable[Result]
    ) -> None:
        try:
            result = await work
        except Exception as error:
            self._refuse(session, request.id, error)
        else:
            self._finish(session, request, result)

    def _reply(self, session: Session, request: Request, reply: Reply) -> None:
        if type(reply) is Joined:
            session.enter(reply.room)
        elif type(request) is Leave and type(reply) is Ok:
            session.dismiss(request.room)
        self._send(session, request.id, reply)

    def _refuse(self, session: Session, re: int | str | None, error: Exception) -> None:
        self._send(session, re, Error.of(as_refusal(error)))

    def _send(self, session: Session, re: int | str | None, reply: Reply) -> None:
        if type(reply) is Error and reply.code in _WRONG_GUESSES and not session.expelled:
            self._quotas.wrong_guesses.count(session.address)
        session.reply(re, reply)
