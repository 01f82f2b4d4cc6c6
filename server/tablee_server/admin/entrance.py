"""The WebSocket at `/admin`: one order and its answer, for whoever has the secret."""

import hmac
from dataclasses import dataclass
from functools import cache
from typing import Any

import structlog
from pydantic import SecretStr, TypeAdapter, ValidationError
from pydantic_core import to_json
from websockets.datastructures import Headers

from tablee_protocol.errors import ErrorCode, Refusal, bad_request
from tablee_server.admin.desk import Desk
from tablee_server.admin.orders import Order
from tablee_server.clock import Clock
from tablee_server.faults import Unavailable
from tablee_server.gateway.link import Link, Receiver
from tablee_server.rates import Rate
from tablee_server.tasks import Tasks

log = structlog.get_logger(__name__)

WRONG_SECRETS_PER_MINUTE = 10


class Entrance:
    def __init__(self, secret: SecretStr, desk: Desk, tasks: Tasks, clock: Clock) -> None:
        self._expected = f"Bearer {secret.get_secret_value()}".encode()
        self._desk = desk
        self._tasks = tasks
        self._wrong = Rate("wrong secrets from your address", WRONG_SECRETS_PER_MINUTE, 60, clock)

    def admit(self, link: Link, address: str, headers: Headers) -> Receiver:
        """Raises `Refusal`."""
        self._wrong.check(address)
        given = ",".join(headers.get_all("Authorization")).encode(errors="replace")
        if not hmac.compare_digest(given, self._expected):
            self._wrong.count(address)
            log.warning("wrong admin secret", address=address)
            raise Refusal(ErrorCode.WRONG_PASSWORD, "That is not this server's admin_secret.")
        return _Call(link, self._desk, self._tasks)


@dataclass
class _Call:
    link: Link
    desk: Desk
    tasks: Tasks
    ordered: bool = False

    def received(self, message: bytes, binary: bool) -> None:
        if not self.ordered:
            self.ordered = True
            self.tasks.spawn(self._answer(message))

    def patrolled(self, now: float) -> None:
        """An operator may take their time."""

    def closed(self) -> None:
        """An order is carried out even if its sender has gone."""

    async def _answer(self, message: bytes) -> None:
        answer: dict[str, Any]
        try:
            answer = {"result": await self.desk.carry_out(_read(message))}
        except Refusal as refusal:
            answer = {"message": refusal.message}
        except Exception as error:
            log.error("order failed", exc_info=error)
            answer = {"message": Unavailable().message}
        self.link.send(to_json(answer), binary=False)


def _read(message: bytes) -> Order:
    try:
        return _orders().validate_json(message)
    except ValidationError as error:
        raise bad_request(error) from None


@cache
def _orders() -> TypeAdapter[Order]:
    return TypeAdapter(Order)
