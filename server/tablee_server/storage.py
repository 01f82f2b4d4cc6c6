"""Opens the database that the settings name, once no other server is in the way."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from functools import partial
from typing import TypeVar

import structlog

from tablee_server.config.settings import Settings
from tablee_server.db.database import Database
from tablee_server.db.drivers import require_driver
from tablee_server.db.folder import FILE
from tablee_server.db.rescue import report_copies
from tablee_server.db.sqlite import Sqlite
from tablee_server.features.backups import require_no_orphans
from tablee_server.rooms.topology import Topology
from tablee_server.runtime.errors import CannotStart

log = structlog.get_logger(__name__)

RETRY_SECONDS = 0.1

D = TypeVar("D", bound=Database)
Standby = Callable[[], AbstractAsyncContextManager[None]]
"""What the server does while it waits."""


async def open_storage(
    settings: Settings, standby: Standby, stack: AsyncExitStack
) -> tuple[Database, Topology]:
    """Each driver is imported only by a server that uses it. Raises `CannotStart`."""
    _warn(settings)
    if settings.database is None:
        embedded = await _in_turn(partial(_open_embedded, settings), settings, standby)
        stack.push_async_callback(embedded.close)
        return embedded, Topology()
    require_driver("asyncpg", "--database")
    from tablee_server.db.postgres import Postgres
    from tablee_server.db.postgres_url import PostgresUrl

    url = PostgresUrl(settings.database.get_secret_value())
    database = await _in_turn(partial(Postgres.open, url, not settings.bus), settings, standby)
    stack.push_async_callback(database.close)
    if not settings.bus:
        return database, Topology()
    require_driver("redis", "--bus")
    from tablee_server.cluster.node import Node

    bus = settings.bus.get_secret_value()
    return database, await Node.prepare(database, bus, settings.lease_seconds)


async def _open_embedded(settings: Settings) -> Sqlite:
    if settings.backup_hours:
        # A rescued copy is later than any backup, so it is named first.
        if not os.path.lexists(file := settings.data / FILE):
            report_copies(file)
        require_no_orphans(settings, file)
    return Sqlite(settings.data)


async def _in_turn(attempt: Callable[[], Awaitable[D]], settings: Settings, standby: Standby) -> D:
    now, seconds = asyncio.get_running_loop().time, settings.seconds_to_wait
    deadline, waiting = now() + seconds, False
    async with AsyncExitStack() as stack:
        while True:
            try:
                return await attempt()
            except CannotStart as error:
                if not (error.in_use and seconds):
                    raise
                if now() > deadline:
                    raise CannotStart(f"Gave up after waiting {seconds:g} s. {error}") from None
            if not waiting:
                waiting = True
                await stack.enter_async_context(standby())
                log.info("waiting for another server to leave the database", seconds=seconds)
            await asyncio.sleep(RETRY_SECONDS)


def _warn(settings: Settings) -> None:
    if settings.database:
        if settings.backup_hours:
            log.warning("backup_hours does not apply to PostgreSQL: back it up with pg_dump")
        return
    if settings.backup_folder and not settings.backup_hours:
        log.warning("backup_folder is set, but no backup is made without backup_hours")
    if settings.hosted:
        log.warning(
            "there is no DATABASE_URL, so the data is lost at each deploy unless it is on a volume",
            folder=str(settings.data),
        )
