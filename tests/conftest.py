import contextlib
import os
import signal
from collections import Counter

import pytest
import structlog
from hypothesis import settings

from tests.harness.application import LocalApp
from tests.harness.player import Player
from tests.harness.release import Release
from tests.harness.server import Server
from tests.harness.services import PostgresServer, ValkeyServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Left to itself, structlog takes seconds to draw each traceback.
structlog.configure([structlog.processors.format_exc_info, structlog.processors.KeyValueRenderer()])
# A shell's background job ignores Ctrl-C, and so would every program that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failing_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failing_if_skipped((yield))


def _failing_if_skipped(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", ())
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section("left out", yellow=True)
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:4} {'test' if count == 1 else 'tests'}. {reason}")


@pytest.fixture
def serve(tmp_path):
    """`serve(*flags, env=…, **settings)` starts a real `tablee serve` on loopback."""
    servers = []

    def start(*flags, **settings):
        servers.append(Server(tmp_path / f"server-{len(servers)}", *flags, **settings))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that need nothing special of it."""
    with Server(
        tmp_path_factory.mktemp("shared"), "--no-rate-limits", leaderboard_opponents=1
    ) as shared:
        yield shared


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer(fsync="off") as service:
        yield service


@pytest.fixture
def database_url(postgres):
    with postgres.database() as url:
        yield url


@pytest.fixture(scope="session")
def valkey():
    with ValkeyServer() as service:
        yield service


@pytest.fixture
async def connect():
    """`await connect(server, "Léa")` gives a raw player who has said hello."""
    players = []

    async def open_one(server, name=None, *, token=None, password=None, **options):
        players.append(player := await Player.connect(server.ws, **options))
        if name or token:
            await player.hello(name=name, token=token, password=password)
        return player

    yield open_one
    for player in players:
        player.vanish()


@pytest.fixture
async def open_app(tmp_path):
    """`await open_app(**settings)` gives a server without sockets, on a clock moved by hand."""
    async with contextlib.AsyncExitStack() as stack:
        yield lambda **settings: stack.enter_async_context(LocalApp(tmp_path / "app", **settings))


@pytest.fixture
async def app(open_app):
    return await open_app()
