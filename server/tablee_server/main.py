"""Starts the server, waits for a signal, and stops it, each in its order."""

import asyncio
import gc
import os
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager

import structlog

from tablee_engine.catalog import installed_games
from tablee_protocol.games import GameTypes
from tablee_server.app import Application
from tablee_server.config.settings import Settings
from tablee_server.db.database import Database
from tablee_server.db.drivers import require_driver
from tablee_server.db.folder import FILE
from tablee_server.db.rescue import report_copies
from tablee_server.db.sqlite import Sqlite
from tablee_server.features.backups import require_no_orphans
from tablee_server.http.site import Website
from tablee_server.lan.announcer import LanAnnouncer, ServerUrls
from tablee_server.rooms.topology import Topology
from tablee_server.runtime import metrics
from tablee_server.runtime.clock import SteadyClock
from tablee_server.runtime.logs import configure_logs
from tablee_server.transport.accept import accepting
from tablee_server.transport.http_connection import HttpConnection
from tablee_server.transport.sockets import bind, raise_file_limit, tls_context

log = structlog.get_logger(__name__)

Banner = Callable[[ServerUrls], None]
MakeWebsite = Callable[[Mapping[str, GameTypes]], Website]
"""Given the games that are offered, by id."""


def run(settings: Settings, web: MakeWebsite, banner: Banner) -> None:
    """Serve until a signal comes. Raises `CannotStart`."""
    configure_logs(settings.log_level, as_json=settings.log_format == "json")
    with asyncio.Runner(loop_factory=_event_loop) as runner:
        runner.run(_serve_until_signalled(settings, web, banner))


@asynccontextmanager
async def serving(settings: Settings, web: MakeWebsite, banner: Banner) -> AsyncIterator[None]:
    """`banner` is told where the server is: once it listens, and whenever that changes."""
    async with AsyncExitStack() as stack:
        open_files, tls, games = raise_file_limit(), tls_context(settings), installed_games()
        socket = stack.enter_context(bind(settings.host, settings.port))
        database, topology = await _open_storage(settings, stack)
        if settings.metrics_port is not None:
            stack.enter_context(metrics.served(settings.metrics_host, settings.metrics_port))
        clock = SteadyClock()
        stack.callback(clock.stop)
        bound, port = socket.getsockname()[:2]
        lan = LanAnnouncer(bound, port, settings)
        app = Application(
            settings,
            games,
            web({name: game.types for name, game in games.items()}),
            database,
            topology,
            clock,
            secrets.token_bytes,
            lambda: lan.urls.lan,
        )
        stack.push_async_callback(app.stop)
        await app.start()
        await stack.enter_async_context(
            accepting(socket, lambda: HttpConnection(app.listener), tls, app.tasks)
        )

        app.tasks.spawn(database.watch())
        log.info("serving", port=port, games=list(games), open_files=open_files)
        banner(lan.urls)
        if not settings.public:
            app.tasks.spawn(lan.follow(banner))
        yield
    log.info("stopped")


async def _open_storage(settings: Settings, stack: AsyncExitStack) -> tuple[Database, Topology]:
    """Each driver is imported only by a server that uses it."""
    if settings.database is None:
        if settings.backup_hours:
            # A rescued copy is later than any backup, so it is named first.
            if not os.path.lexists(file := settings.data / FILE):
                report_copies(file)
            require_no_orphans(settings, file)
        elif settings.backup_folder:
            log.warning("backup_folder is set, but no backup is made without backup_hours")
        embedded = Sqlite(settings.data)
        stack.push_async_callback(embedded.close)
        return embedded, Topology()
    if settings.backup_hours:
        log.warning("backup_hours does not apply to PostgreSQL: back it up with pg_dump")
    require_driver("asyncpg", "--database")
    from tablee_server.db.postgres import Postgres

    database = await Postgres.open(settings.database.get_secret_value(), alone=not settings.bus)
    stack.push_async_callback(database.close)
    if not settings.bus:
        return database, Topology()
    require_driver("redis", "--bus")
    from tablee_server.cluster.node import Node

    bus = settings.bus.get_secret_value()
    return database, await Node.prepare(database, bus, settings.lease_seconds)


async def _serve_until_signalled(settings: Settings, web: MakeWebsite, banner: Banner) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # `loop.add_signal_handler` does not exist on Windows, whose Ctrl-Break is SIGBREAK.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    async with serving(settings, web, banner):
        # Play leaves few cycles behind, and each pass of the collector is a pause for everyone.
        gc.freeze()
        gc.set_threshold(20_000, 10, 100)
        await stop.wait()


def _event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
