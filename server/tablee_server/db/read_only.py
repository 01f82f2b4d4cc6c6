"""Reads a database beside whatever server is using it: it takes no lock and migrates nothing."""

import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

from tablee_server.db import sqlite_file
from tablee_server.db.database import Row
from tablee_server.db.drivers import require_driver
from tablee_server.db.folder import DataFolder
from tablee_server.db.sqlite import dialect
from tablee_server.runtime.errors import CannotStart, Unavailable


class ReadOnly(NamedTuple):
    """Each query is its own transaction, so a long job holds up no checkpoint and no vacuum."""

    format: int
    fetch: Callable[..., Awaitable[Sequence[Row]]]

    async def read(self, sql: str, *arguments: Any) -> Sequence[Row]:
        return await self.fetch(sql, *arguments)


@asynccontextmanager
async def read_only_sqlite(data: Path) -> AsyncIterator[ReadOnly]:
    """Raises `CannotStart`, also for a query that fails."""
    folder = DataFolder(data)

    async def fetch(sql: str, *arguments: Any) -> Sequence[Row]:
        return connection.execute(dialect(sql), arguments).fetchall()

    try:
        folder.require_database()
        folder.require_whole()
        with sqlite_file.reading(folder.file) as connection:
            yield ReadOnly(sqlite_file.format_of(connection, folder.file), fetch)
    except sqlite3.Error as error:
        raise CannotStart(f"Can't read {folder.file}: {error}.") from None


@asynccontextmanager
async def read_only_postgres(text: str) -> AsyncIterator[ReadOnly]:
    """Raises `CannotStart`, also for a query that fails."""
    require_driver("asyncpg", "--database")
    from tablee_server.db.postgres_pool import ConnectionPool
    from tablee_server.db.postgres_schema import require_known_format
    from tablee_server.db.postgres_url import PostgresUrl

    url = PostgresUrl(text)
    pool = ConnectionPool(url, "tablee export", 1)
    try:
        # Only the URL limits the time to connect, since a database may have to wake up.
        async with pool.connection(seconds=None) as connection:
            known = await connection.fetchval("SELECT to_regclass('formats') IS NOT NULL")
            formats = await require_known_format(connection) if known else {}
        if "data" not in formats:
            raise CannotStart(f"The database at {url.place} has no table of Tablée's.")
        yield ReadOnly(formats["data"], pool.run)
    except Unavailable as error:
        raise CannotStart(f"Can't read PostgreSQL at {url.place}: {error.cause}.") from None
    finally:
        await pool.close()
