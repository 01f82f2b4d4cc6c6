"""Starts the server, waits for a signal, and stops it, each in its order."""

import asyncio
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

import structlog

from tablee_engine.catalog import installed_games
from tablee_protocol.games import GameTypes
from tablee_server.app import Application
from tablee_server.config.settings import Settings
from tablee_server.db.database import Database
from tablee_server.http.site import Website
from tablee_server.http.standby import standing_by
from tablee_server.lan.announcer import LanAnnouncer, ServerUrls
from tablee_server.runtime import metrics
from tablee_server.runtime.clock import SteadyClock
from tablee_server.runtime.errors import CannotStart
from tablee_server.runtime.garbage import GarbageCollector
from tablee_server.runtime.logs import configure_logs
from tablee_server.storage import open_storage
from tablee_server.transport.accept import accepting
from tablee_server.transport.http_connection import HttpConnection
from tablee_server.transport.sockets import bind, raise_file_limit, tls_context

log = structlog.get_logger(__name__)

SWITCH_SECONDS = 0.0003
"""How long a thread waits for the interpreter. SQLite's ask for it again after each row, so with
Python's 5 ms they would hardly advance while the event loop is busy."""

Banner = Callable[[ServerUrls], None]
MakeWebsite = Callable[[Mapping[str, GameTypes]], Website]
"""Given the games that are offered, by id."""


def run(settings: Settings, web: MakeWebsite, banner: Banner, warnings: Sequence[str] = ()) -> None:
    """Serve until a signal comes. `warnings` are those about the settings. Raises `CannotStart`."""
    configure_logs(settings.log_level, as_json=settings.log_format == "json")
    sys.setswitchinterval(SWITCH_SECONDS)
    for warning in warnings:
        log.warning(warning)
    with asyncio.Runner(loop_factory=_event_loop) as runner:
        runner.run(_serve_until_signalled(settings, web, banner))


@asynccontextmanager
async def serving(
    settings: Settings, web: MakeWebsite, banner: Banner
) -> AsyncIterator[asyncio.Future[None]]:
    """`banner` is told where the server is: once it listens, and whenever that changes.

    The future that it gives raises `CannotStart` if the server can't go on.
    """
    async with AsyncExitStack() as stack:
        open_files, tls, games = raise_file_limit(), tls_context(settings), installed_games()
        socket = stack.enter_context(bind(settings.host, settings.port))
        clock = SteadyClock()
        stack.callback(clock.stop)
        standby = partial(standing_by, socket, tls, settings, clock)
        database, topology = await open_storage(settings, standby, stack)
        if settings.metrics_port is not None:
            stack.enter_context(metrics.served(settings.metrics_host, settings.metrics_port))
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

        stack.callback(GarbageCollector(clock, app.listener).stop)

        ended: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        app.tasks.spawn(_watch(database, ended))
        log.info("serving", port=port, games=list(games), open_files=open_files)
        banner(lan.urls)
        if not settings.public:
            app.tasks.spawn(lan.follow(banner))
        yield ended
    log.info("stopped")


async def _watch(database: Database, ended: asyncio.Future[None]) -> None:
    try:
        await database.watch()
    except CannotStart as error:
        if not ended.done():
            ended.set_exception(error)


async def _serve_until_signalled(settings: Settings, web: MakeWebsite, banner: Banner) -> None:
    ended: asyncio.Future[None] | None = None

    async def serve() -> None:
        nonlocal ended
        async with serving(settings, web, banner) as ended:
            await ended

    def stop() -> None:
        if ended is None:
            # A start can be long, since it may wait for its turn.
            if not server.cancelling():
                server.cancel()
        elif not ended.done():
            ended.set_result(None)

    loop, server = asyncio.get_running_loop(), asyncio.create_task(serve())
    # `loop.add_signal_handler` does not exist on Windows, whose Ctrl-Break is SIGBREAK.
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop))
    with suppress(asyncio.CancelledError):
        await server


def _event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
