"""The WebSocket at `/admin`: one command and its answer, for whoever has the secret."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import structlog
from pydantic import SecretStr, TypeAdapter, ValidationError
from pydantic_core import to_json
from websockets.datastructures import Headers

from tablee_protocol.errors import ErrorCode, Refusal, bad_request
from tablee_server.admin.commands import Command
from tablee_server.admin.service import AdminService
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks
from tablee_server.transport.connection import Connection, Receiver

log = structlog.get_logger(__name__)

WRONG_SECRETS_PER_MINUTE = 10


class AdminEndpoint:
    def __init__(
        self, secret: SecretStr, service: AdminService, tasks: Tasks, clock: Clock
    ) -> None:
        self._expected = f"Bearer {secret.get_secret_value()}".encode()
        self._service = service
        self._tasks = tasks
        self._wrong = RateLimiter(
            "wrong secrets from your address", WRONG_SECRETS_PER_MINUTE, 60, clock
        )

    def admit(self, connection: Connection, address: str, headers: Headers) -> Receiver:
        """Raises `Refusal`."""
        self._wrong.check(address)
        given = ",".join(headers.get_all("Authorization")).encode(errors="replace")
        if not hmac.compare_digest(given, self._expected):
            self._wrong.count(address)
            log.warning("wrong admin secret", address=address)
            raise Refusal(ErrorCode.WRONG_PASSWORD, "That is not this server's admin_secret.")
        return _AdminSession(connection, self._service, self._tasks)


@dataclass
class _AdminSession:
    connection: Connection
    service: AdminService
    tasks: Tasks
    started: bool = False
    answered: bool = False
    on_answered: Callable[[], None] | None = None

    def received(self, message: bytes, binary: bool) -> None:
        if not self.started:
            self.started = True
            self.tasks.spawn(self._answer(message))

    def when_answered(self, callback: Callable[[], None]) -> None:
        if self.started and not self.answered:
            self.on_answered = callback
        else:
            callback()

    def check_timeouts(self, now: float) -> None:
        """An operator may take their time."""

    def closed(self) -> None:
        """A command is carried out even if its sender has gone."""

    async def _answer(self, message: bytes) -> None:
        answer: dict[str, Any]
        try:
            answer = {"result": await self.service.execute(_read(message))}
        except Refusal as refusal:
            answer = {"message": refusal.message}
        except Exception as error:
            log.error("admin command failed", exc_info=error)
            answer = {"message": Unavailable().message}
        self.connection.send(to_json(answer), binary=False)
        self.answered = True
        if self.on_answered:
            self.on_answered()


def _read(message: bytes) -> Command:
    try:
        return _commands().validate_json(message)
    except ValidationError as error:
        raise bad_request(error) from None


@cache
def _commands() -> TypeAdapter[Command]:
    return TypeAdapter(Command)
