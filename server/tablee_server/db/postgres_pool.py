"""Connections to PostgreSQL that never wait long, hold no lock for long, and mend themselves."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any

import asyncpg
from asyncpg import Connection

from tablee_server.db.database import Row
from tablee_server.db.drivers import cause_of
from tablee_server.db.postgres_url import PostgresUrl
from tablee_server.runtime.errors import Unavailable

ANSWER_SECONDS = 5

SESSION = {
    # A frozen node must not keep its locks, nor a machine that lost power its connections.
    "statement_timeout": f"{ANSWER_SECONDS}s",
    "idle_in_transaction_session_timeout": "2s",
    "tcp_keepalives_idle": "5",
    "tcp_keepalives_interval": "2",
    "tcp_keepalives_count": "3",
    # A group of writes that waits for another node's lock holds up every room of this one.
    "lock_timeout": "200ms",
    # Under a stricter default, a write that lost a race would be an error and not a conflict.
    "default_transaction_isolation": "read committed",
}

FAULTS = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.TargetServerAttributeNotMatched,
)


async def _nothing(connection: Connection) -> None:
    """In place of the pool's own reset, which costs a query after each use."""


class ConnectionPool:
    """A few connections for one purpose, so that no purpose waits behind another."""

    def __init__(
        self,
        url: PostgresUrl,
        name: str,
        size: int,
        prepare: Callable[[Connection], Awaitable[None]] = _nothing,
    ) -> None:
        self._pool = asyncpg.create_pool(
            connect=lambda *_, **__: url.connect(SESSION | {"application_name": name}),
            min_size=0,
            max_size=size,
            max_queries=2**62,
            max_inactive_connection_lifetime=0,
            init=prepare,
            reset=_nothing,
        )

    @contextlib.asynccontextmanager
    async def connection(self, seconds: float | None = ANSWER_SECONDS) -> AsyncIterator[Connection]:
        """Raises `Unavailable`, also for what fails within."""
        try:
            async with asyncio.timeout(seconds), (await self._pool).acquire() as connection:
                try:
                    yield connection
                except BaseException:
                    # Whatever state it is in, ending it rolls back at once and waits for nobody.
                    with contextlib.suppress(asyncpg.InterfaceError):
                        connection.terminate()
                    raise
        except FAULTS as error:
            raise Unavailable(cause_of(error)) from None

    async def run(self, sql: str, *arguments: Any) -> Sequence[Row]:
        """One statement, committed by itself. Raises `Unavailable`."""
        async with self.connection() as connection:
            rows: Sequence[Row] = await connection.fetch(sql, *arguments)
            return rows

    async def close(self) -> None:
        (await self._pool).terminate()
