"""Copying an embedded database into PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path

from asyncpg import Connection

from tablee_server.db.folder import FILE, DataFolder
from tablee_server.db.postgres import Postgres
from tablee_server.runtime.errors import CannotStart, Unavailable


async def transfer(data: Path, url: str) -> dict[str, int]:
    """Everything or nothing, with no server on either side. Gives each table's number of rows.

    Raises `CannotStart`.
    """
    folder = DataFolder(data)
    folder.require_database()
    writing, source = folder.open()
    try:
        with closing(writing), closing(source):
            database = await Postgres.open(url, alone=True)
            try:
                async with database.commits.connection(seconds=None) as target:
                    return await _copy(source, target)
            finally:
                await database.close()
    except sqlite3.Error as error:
        raise CannotStart(f"Can't read {data / FILE} ({error}). Nothing was copied.") from None
    except Unavailable as error:
        raise CannotStart(f"PostgreSQL failed ({error.cause}). Run this again.") from None
    finally:
        folder.release()


async def _copy(source: sqlite3.Connection, target: Connection) -> dict[str, int]:
    tables = source.execute(
        "SELECT name FROM sqlite_master"
        " WHERE type = 'table' AND name <> 'probe' AND name NOT LIKE 'sqlite%'"
    ).fetchall()
    await target.execute(
        "BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;"
        " SET LOCAL idle_in_transaction_session_timeout = 0"
    )
    # Every database has this table's one row, and the data's own takes its place.
    await target.execute("DELETE FROM expiry")
    counts = {}
    for (table,) in tables:
        if await target.fetchval(f'SELECT 1 FROM "{table}" LIMIT 1'):
            raise CannotStart(
                f"The PostgreSQL database has {table} already, so nothing was copied. "
                "Name an empty one."
            )
        rows = source.execute(f'SELECT * FROM "{table}"')
        columns = [column[0] for column in rows.description]
        status = await target.copy_records_to_table(table, records=rows, columns=columns)
        counts[table] = int(status.split()[-1])
        await target.execute(f'ANALYZE "{table}"')
    await target.execute("COMMIT")
    return counts
