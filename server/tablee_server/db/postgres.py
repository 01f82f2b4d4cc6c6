"""PostgreSQL, for one server alone or for all the nodes of a cluster."""

import asyncio
import contextlib
import random
import secrets
from collections.abc import Sequence
from typing import Any, Self

import asyncpg
from asyncpg import Connection

from tablee_server.db.database import Database, Row, Statement, Write, by_statement
from tablee_server.db.drivers import UNTRUSTED
from tablee_server.db.postgres_pool import ANSWER_SECONDS, ConnectionPool
from tablee_server.db.postgres_schema import migrate
from tablee_server.db.postgres_url import POOLER_ADVICE, PostgresUrl
from tablee_server.runtime.errors import CannotStart, Unavailable

READERS = 4
WATCH_SECONDS = 5
SERVING_LOCK = int.from_bytes(b"TBLEserv")
"""Shared by the nodes of a cluster; held outright by a server that is alone."""
LEAVING = "tablee_leaving"
"""The channel on which a server that stops tells those who wait."""
GOODBYE_SECONDS = 0.2

_IN_USE = "another server is using this database, and only nodes with --bus can share one"
_TAKEN = "another server took the database while this one was cut off from it"
_ADVICE = {
    f"{UNTRUSTED} (Hostname": ". Use the name that is in it",
    f"{UNTRUSTED} (IP address": ". Use the name that is in it",
    UNTRUSTED: ". Its own authority must be in the URL's sslrootcert=FILE",
    "no schema has been selected": ". Create the schema that the URL names",
    "unsupported startup parameter": f": {POOLER_ADVICE}",
    "target attribute requirement": ": none of them takes writes",
}
_CONTENDED = asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError
_HANG_UP = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE starts_with(application_name, $1) AND usename = current_user"
    " AND pid <> pg_backend_pid()"
)


class Postgres(Database):
    def __init__(self, url: PostgresUrl, alone: bool) -> None:
        super().__init__()
        self.id = secrets.token_hex(6)
        """Names this process in `pg_stat_activity`, and in its cluster."""
        self._url = url
        self._alone = alone
        self._mark = self.id if alone else "cluster"
        """Says in `probe` whose the database is, even after a lock has come and gone."""
        self._serving = False
        self._pools: list[ConnectionPool] = []
        self.queries = self.pool("queries", READERS)
        self.commits = self.pool("commits", 1, prepare=self._take_the_lock)

    @classmethod
    async def open(cls, url: str | PostgresUrl, alone: bool) -> Self:
        """Connect, and bring the tables up to date. Raises `CannotStart`."""
        url = PostgresUrl(url) if isinstance(url, str) else url
        database = cls(url, alone)
        try:
            # Only the URL limits the time to connect, since a database may have to wake up.
            async with database.commits.connection(seconds=None) as connection:
                await migrate(connection)
                await connection.execute(
                    f"SET LOCAL lock_timeout = 0; UPDATE probe SET mark = '{database._mark}'"
                )
        except BaseException as error:
            await database.close()
            if not isinstance(error, Unavailable | ValueError):
                raise
            cause = error.cause if isinstance(error, Unavailable) else "its URL has a wrong option"
            advice = next((said for sign, said in _ADVICE.items() if sign in cause), "")
            message = f"Can't use PostgreSQL at {url.place}: {cause}{advice}."
            raise CannotStart(message, in_use=cause == _IN_USE) from None
        database._serving = True
        return database

    def pool(self, purpose: str, size: int, **options: Any) -> ConnectionPool:
        self._pools.append(
            ConnectionPool(self._url, f"tablee {self.id} {purpose}", size, **options)
        )
        return self._pools[-1]

    async def watch(self) -> None:
        """It also takes the lock again soon after a connection is lost."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                if self._alone:
                    await self.write(Statement("UPDATE probe SET writes = writes + 1", ()))
                else:
                    # A node knows from its lease that it can write.
                    await self.commits.run("SELECT")
            except Unavailable as error:
                if error.cause == _TAKEN:
                    raise CannotStart(f"{_TAKEN.capitalize()}.") from None

    async def read(self, sql: str, *arguments: Any) -> Sequence[Row]:
        return await self.queries.run(sql, *arguments)

    async def _commit(self, writes: Sequence[Write]) -> Sequence[bool]:
        async with self.commits.connection() as connection:
            return await _commit_what_holds(connection, writes)

    async def _disconnect(self) -> None:
        if self._serving:
            with contextlib.suppress(Unavailable):
                async with self.commits.connection(GOODBYE_SECONDS) as connection:
                    await connection.execute(f"NOTIFY {LEAVING}")
        for pool in self._pools:
            await pool.close()

    async def _take_the_lock(self, connection: Connection) -> None:
        """On the one connection that commits, so that whoever loses the lock can't write."""
        # The connection that this one replaces may have been lost without PostgreSQL knowing.
        await connection.execute(_HANG_UP, f"tablee {self.id} commits", timeout=ANSWER_SECONDS)
        lock = "pg_advisory_lock" if self._alone else "pg_advisory_lock_shared"
        try:
            await connection.execute(
                f"SET LOCAL lock_timeout = '{ANSWER_SECONDS // 2}s'; SELECT {lock}({SERVING_LOCK})"
            )
        except asyncpg.LockNotAvailableError:
            await self._require_own_mark(connection)
            raise Unavailable(_IN_USE) from None
        await self._require_own_mark(connection)

    async def _require_own_mark(self, connection: Connection) -> None:
        """Once another has served, what this server has in memory is out of date."""
        if self._serving and await connection.fetchval("SELECT mark FROM probe") != self._mark:
            raise Unavailable(_TAKEN)


async def terminate_connections(other: str, pool: ConnectionPool) -> None:
    """End another process's connections, and with them its transactions and its locks."""
    await pool.run(_HANG_UP, f"tablee {other} ")


async def _commit_what_holds(connection: Connection, writes: Sequence[Write]) -> list[bool]:
    """Halving finds one conflict among hundreds of writes in a few round trips."""
    try:
        if await _commit_all(connection, writes):
            return [True] * len(writes)
        if len(writes) == 1:
            return [False]
    except _CONTENDED:
        # Two nodes that wait for each other both let go, and come back at different times.
        await connection.execute("ROLLBACK")
        if len(writes) == 1:
            await asyncio.sleep(random.uniform(0, 0.05))
            return await _commit_what_holds(connection, writes)
    half = len(writes) // 2
    first = await _commit_what_holds(connection, writes[:half])
    return first + await _commit_what_holds(connection, writes[half:])


async def _commit_all(connection: Connection, writes: Sequence[Write]) -> bool:
    await connection.execute("BEGIN")
    held = await _all_hold(connection, writes)
    await connection.execute("COMMIT" if held else "ROLLBACK")
    return held


async def _all_hold(connection: Connection, writes: Sequence[Write]) -> bool:
    try:
        for statement, rows in by_statement(writes):
            if not statement.required:
                await connection.executemany(statement.sql, rows)
            elif len(await connection.fetchmany(f"{statement.sql} RETURNING 1", rows)) != len(rows):
                return False
    except asyncpg.IntegrityConstraintViolationError:
        return False
    return True
