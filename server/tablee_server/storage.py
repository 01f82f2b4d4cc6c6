"""Opens the database that the settings name, once no other server is in the way."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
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
    """Raises `CannotStart`."""
    _warn(settings)
    if settings.database:
        return await _open_postgres(settings.database.get_secret_value(), settings, standby, stack)
    pause = partial(asyncio.sleep, RETRY_SECONDS)
    embedded = await _in_turn(partial(_open_embedded, settings), pause, settings, standby)
    stack.push_async_callback(embedded.close)
    return embedded, Topology()


async def _open_postgres(
    text: str, settings: Settings, standby: Standby, stack: AsyncExitStack
) -> tuple[Database, Topology]:
    """Each driver is imported only by a server that uses it."""
    require_driver("asyncpg", "--database")
    from tablee_server.db import postgres_turn
    from tablee_server.db.postgres import Postgres
    from tablee_server.db.postgres_url import PostgresUrl

    url, bus = PostgresUrl(text), settings.bus.get_secret_value() if settings.bus else None
    if bus:
        require_driver("redis", "--bus")
        from tablee_server.cluster.bus import require_reachable
        from tablee_server.cluster.node import Node

    @asynccontextmanager
    async def checked_standby() -> AsyncIterator[None]:
        # Once this server says that it is healthy, a platform stops the one that works.
        await postgres_turn.require_usable(url)
        if bus:
            await require_reachable(bus)
        async with standby():
            yield

    pause = partial(postgres_turn.until_left, url, alone=not bus)
    attempt = partial(Postgres.open, url, alone=not bus)
    database = await _in_turn(attempt, pause, settings, checked_standby)
    stack.push_async_callback(database.close)
    if not bus:
        return database, Topology()
    return database, await Node.prepare(database, bus, settings.lease_seconds)


async def _open_embedded(settings: Settings) -> Sqlite:
    if settings.backup_hours:
        # A rescued copy is later than any backup, so it is named first.
        if not os.path.lexists(file := settings.data / FILE):
            report_copies(file)
        require_no_orphans(settings, file)
    return Sqlite(settings.data)


async def _in_turn(
    attempt: Callable[[], Awaitable[D]],
    pause: Callable[[], Awaitable[None]],
    settings: Settings,
    standby: Standby,
) -> D:
    """`pause` lasts until another attempt is worth making."""
    seconds, deadline = settings.seconds_to_wait, None
    async with AsyncExitStack() as stack:
        while True:
            try:
                return await attempt()
            except CannotStart as error:
                if not (error.in_use and seconds):
                    raise
                cause = str(error)
            if deadline is None:
                await stack.enter_async_context(standby())
                log.info("waiting for another server to leave the database", seconds=seconds)
                deadline = asyncio.get_running_loop().time() + seconds
            try:
                async with asyncio.timeout_at(deadline):
                    await pause()
            except TimeoutError:
                raise CannotStart(f"Gave up after waiting {seconds:g} s. {cause}") from None


def _warn(settings: Settings) -> None:
    if settings.database:
        if settings.backup_hours:
            log.warning("backup_hours does not apply to PostgreSQL: back it up with pg_dump")
        if os.path.lexists(file := settings.data / FILE):
            log.warning(
                "this file is not used: `tablee transfer` copies it into an empty PostgreSQL",
                file=str(file),
            )
        return
    if settings.backup_folder and not settings.backup_hours:
        log.warning("backup_folder is set, but no backup is made without backup_hours")
    if settings.hosted:
        log.warning(
            "there is no DATABASE_URL, so the data is lost at each deploy unless it is on a volume",
            folder=str(settings.data),
        )
