"""The WebSocket at `/admin`: commands and their answers, in order, for whoever has the secret.

A program gives the secret in a header. A page can't, so its first message is the secret.
"""

import hmac
from collections import Counter, deque
from collections.abc import Callable
from functools import cache
from typing import Any

import structlog
from pydantic import SecretStr, TypeAdapter, ValidationError
from pydantic_core import to_json
from websockets.datastructures import Headers

from tablee_protocol.errors import ErrorCode, Refusal, bad_request
from tablee_protocol.messages.envelope import Error
from tablee_server.admin.commands import Command
from tablee_server.admin.service import AdminService
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable, rate_limited
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks
from tablee_server.transport.connection import POLICY_VIOLATION, Connection, Receiver

log = structlog.get_logger(__name__)

WRONG_SECRETS_PER_MINUTE = 10
LOGIN_SECONDS = 10
LOGINS_PER_ADDRESS = 10
"""The sockets that have yet to give the secret."""
UNANSWERED = 16
"""With this many commands waiting, the socket is not read until some are answered."""


class AdminEndpoint:
    def __init__(
        self, secret: SecretStr, service: AdminService, tasks: Tasks, clock: Clock
    ) -> None:
        self._expected = f"Bearer {secret.get_secret_value()}".encode()
        self._service, self._tasks, self._clock = service, tasks, clock
        self._logins: Counter[str] = Counter()
        self._wrong = RateLimiter(
            "wrong secrets from your address", WRONG_SECRETS_PER_MINUTE, 60, clock
        )

    def admit(self, connection: Connection, address: str, headers: Headers) -> Receiver:
        """Raises `Refusal`."""
        # A proxy may have had the browser add a password of its own.
        if "Origin" not in headers:
            given = ",".join(headers.get_all("Authorization")).encode(errors="replace")
            return self.open_session(connection, given)
        self._wrong.check(address)
        if self._logins[address] >= LOGINS_PER_ADDRESS:
            raise rate_limited("logins from your address", LOGIN_SECONDS)
        self._logins[address] += 1
        return _Login(connection, self, self._clock.now() + LOGIN_SECONDS)

    def open_session(self, connection: Connection, given: bytes) -> Receiver:
        """Raises `Refusal`."""
        self._wrong.check(address := connection.address)
        if not hmac.compare_digest(given, self._expected):
            self._wrong.count(address)
            log.warning("wrong admin secret", address=address)
            raise Refusal(ErrorCode.WRONG_PASSWORD, "That is not this server's admin_secret.")
        return _AdminSession(connection, self._service, self._tasks)

    def end_login(self, address: str) -> None:
        self._logins[address] -= 1
        if not self._logins[address]:
            del self._logins[address]


class _Login:
    """Waits for the secret, and then hands its connection over to a session."""

    def __init__(self, connection: Connection, endpoint: AdminEndpoint, deadline: float) -> None:
        self._connection, self._endpoint, self._deadline = connection, endpoint, deadline

    def received(self, message: bytes, binary: bool) -> None:
        connection = self._connection
        try:
            connection.receiver = self._endpoint.open_session(connection, b"Bearer " + message)
        except Refusal as refusal:
            connection.send(to_json(Error.of(refusal)), binary=False)
            connection.close(POLICY_VIOLATION, refusal.message)
        else:
            self.closed()
            connection.send(to_json({"result": None}), binary=False)

    def when_answered(self, callback: Callable[[], None]) -> None:
        callback()

    def check_timeouts(self, now: float) -> None:
        if now > self._deadline:
            self._connection.close(POLICY_VIOLATION, "No secret came in time.")

    def closed(self) -> None:
        self._endpoint.end_login(self._connection.address)


class _AdminSession:
    def __init__(self, connection: Connection, service: AdminService, tasks: Tasks) -> None:
        self._connection, self._service, self._tasks = connection, service, tasks
        self._unanswered: deque[bytes] = deque()
        self._on_answered: Callable[[], None] | None = None

    def received(self, message: bytes, binary: bool) -> None:
        self._unanswered.append(message)
        self._connection.set_congested(len(self._unanswered) >= UNANSWERED)
        if len(self._unanswered) == 1:
            self._tasks.spawn(self._answer_all())

    def when_answered(self, callback: Callable[[], None]) -> None:
        if self._unanswered:
            self._on_answered = callback
        else:
            callback()

    def check_timeouts(self, now: float) -> None:
        """An operator may take their time."""

    def closed(self) -> None:
        """A command is carried out even if its sender has gone."""

    async def _answer_all(self) -> None:
        while self._unanswered:
            answer = await self._answer(self._unanswered[0])
            self._connection.send(to_json(answer), binary=False)
            self._unanswered.popleft()
            self._connection.set_congested(len(self._unanswered) >= UNANSWERED)
        if self._on_answered:
            self._on_answered()

    async def _answer(self, message: bytes) -> dict[str, Any] | Error:
        try:
            return {"result": await self._service.execute(_read(message), self._connection.address)}
        except Refusal as refusal:
            return Error.of(refusal)
        except Exception as error:
            log.error("admin command failed", exc_info=error)
            return Error.of(Unavailable())


def _read(message: bytes) -> Command:
    try:
        return _commands().validate_json(message)
    except ValidationError as error:
        path = error.errors()[0]["loc"]
        raise bad_request(error, kind=path[0] if path else None) from None


@cache
def _commands() -> TypeAdapter[Command]:
    return TypeAdapter(Command)
