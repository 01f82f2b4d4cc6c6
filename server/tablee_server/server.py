"""A running server, from its start to its orderly end."""

import asyncio
import gc
import secrets
import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources.abc import Traversable

import structlog

from tablee_engine.catalog import installed_games
from tablee_server import metrics
from tablee_server.admin.desk import Desk
from tablee_server.admin.entrance import Entrance
from tablee_server.assembly import Assembly
from tablee_server.backends import require_driver
from tablee_server.clock import SteadyClock
from tablee_server.gateway.accepting import accepting
from tablee_server.gateway.addresses import Addresses
from tablee_server.gateway.door import Door
from tablee_server.gateway.link import Link
from tablee_server.gateway.links import Links
from tablee_server.gateway.listening import bind, raise_file_limit, tls_context
from tablee_server.gateway.sessions import Sessions
from tablee_server.gateway.site import site
from tablee_server.lan.presence import LanPresence, Whereabouts
from tablee_server.logs import configure_logs
from tablee_server.placement import Placement
from tablee_server.settings import Settings
from tablee_server.storage.database import Database
from tablee_server.storage.sqlite import Sqlite

log = structlog.get_logger(__name__)

GOODBYE_SECONDS = 0.3
STRANDED = "This node is cut off from its cluster. Reconnect."

Banner = Callable[[Whereabouts], None]


def run(settings: Settings, web: Traversable, banner: Banner) -> None:
    """Serve until a signal comes. Raises `CannotStart`."""
    configure_logs(settings.log_level, as_json=settings.log_format == "json")
    with asyncio.Runner(loop_factory=_event_loop) as runner:
        runner.run(_serve_until_signalled(settings, web, banner))


@asynccontextmanager
async def serving(settings: Settings, web: Traversable, banner: Banner) -> AsyncIterator[None]:
    """`banner` is told where the server is: once it listens, and whenever that changes."""
    async with AsyncExitStack() as stack:
        open_files, tls, games = raise_file_limit(), tls_context(settings), installed_games()
        listener = stack.enter_context(bind(settings.host, settings.port))
        database, placement = await _open_storage(settings, stack)
        if settings.metrics_port is not None:
            stack.enter_context(metrics.served(settings.metrics_host, settings.metrics_port))
        clock = SteadyClock()
        stack.callback(clock.stop)
        assembly = Assembly(settings, games, database, clock, secrets.token_bytes, placement)
        stack.push_async_callback(assembly.close)

        bound, port = listener.getsockname()[:2]
        lan = LanPresence(bound, port, settings)
        pages = site(
            web,
            games,
            settings,
            lambda: lan.whereabouts.lan,
            lambda: {"storage": database.fault, **placement.faults()},
        )
        addresses = Addresses(settings.proxies, settings.origins)
        sessions = Sessions(assembly.hall, settings, clock, assembly.tasks)
        desk = Desk(assembly.stores, assembly.hall.rooms, assembly.hall.news, clock)
        secret = settings.admin_secret
        admit = Entrance(secret, desk, assembly.tasks, clock).admit if secret else None
        door = Door(pages, sessions, addresses, settings.base_path, admit)
        links = Links(door, addresses, settings, clock)
        stack.push_async_callback(links.close, GOODBYE_SECONDS)
        stack.push_async_callback(assembly.finish)
        await placement.join(clock, lambda: links.send_away(STRANDED))
        await stack.enter_async_context(
            accepting(listener, lambda: Link(links), tls, assembly.tasks)
        )

        log.info("serving", port=port, games=list(games), open_files=open_files)
        banner(lan.whereabouts)
        if not settings.public:
            assembly.tasks.spawn(lan.follow(banner))
        yield
    log.info("stopped")


async def _open_storage(settings: Settings, stack: AsyncExitStack) -> tuple[Database, Placement]:
    """Each driver is imported only by a server that uses it."""
    if settings.database is None:
        embedded = Sqlite(settings.data)
        stack.push_async_callback(embedded.close)
        return embedded, Placement()
    require_driver("asyncpg", "--database")
    from tablee_server.storage.postgres import Postgres

    database = await Postgres.open(settings.database.get_secret_value(), alone=not settings.bus)
    stack.push_async_callback(database.close)
    if not settings.bus:
        return database, Placement()
    require_driver("redis", "--bus")
    from tablee_server.cluster.node import Node

    bus = settings.bus.get_secret_value()
    return database, await Node.prepare(database, bus, settings.lease_seconds)


async def _serve_until_signalled(settings: Settings, web: Traversable, banner: Banner) -> None:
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
