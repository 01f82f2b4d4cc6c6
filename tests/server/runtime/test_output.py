"""What the server prints and logs never stops play, and what it refuses is logged."""

import contextlib
import fcntl
import os
import re
import resource
import subprocess

import pytest
import websockets

from tests.harness.server import TABLEE, Server, tablee_after
from tests.harness.services import free_port
from tests.harness.waiting import until


@pytest.fixture
async def launch(tmp_path):
    """A server whose streams are the test's own."""
    processes = []

    async def start(command, **streams):
        server, port = Server(tmp_path), free_port()
        server.url, server.ws = f"http://127.0.0.1:{port}/", f"ws://127.0.0.1:{port}/ws"
        flags = ["--host=127.0.0.1", f"--port={port}", "--no-announce", f"--data={server.data}"]
        flags += ["--set=log_level=debug", "--no-rate-limits"]
        server.process = subprocess.Popen([*command, "serve", *flags], **streams)
        processes.append(server.process)

        def healthy():
            assert server.process.poll() is None
            with contextlib.suppress(OSError):
                return server.get_json("healthz")["status"] == "ok"

        await until(healthy)
        return server

    yield start
    for process in processes:
        process.kill()
        process.wait()


def full_pipe(blocking=True):
    reading, writing = os.pipe()
    os.write(writing, b"." * fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096))
    os.set_blocking(writing, blocking)
    os.set_blocking(reading, False)
    return reading, writing


async def plays(server, connect):
    anna = await connect(server, "Anna")
    room = await anna.create("devine")
    await anna.do("start", room=room)
    return (await anna.play(room))["result"]["ended"] == "played"


@pytest.mark.parametrize("unbuffered", ["", "1"])
async def test_it_starts_plays_and_stops_with_both_streams_blocked(launch, connect, unbuffered):
    _, pipe = full_pipe()
    env = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    server = await launch(TABLEE, stdout=pipe, stderr=pipe, env=env)
    assert await plays(server, connect)
    assert server.stop() == 0


@pytest.mark.parametrize("blocking", [True, False])
async def test_what_does_not_fit_is_counted_once_the_stream_flows_again(launch, connect, blocking):
    (reading, pipe), log = full_pipe(blocking), bytearray()
    small = tablee_after("from tablee_server.runtime import output; output.QUEUE_BYTES = 1000")
    server = await launch(small, stdout=subprocess.DEVNULL, stderr=pipe)
    for _ in range(30):
        await connect(server, "Anna")

    def counted():
        with contextlib.suppress(BlockingIOError):
            log.extend(os.read(reading, 65_536))
        return re.search(rb"some was dropped +lines=(\d+)\n", log)

    dropped = int((await until(counted))[1])
    assert dropped > 10 and dropped + log.count(b"] connected") == 30


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-", "> >(true) 2>&1"])
async def test_it_plays_with_streams_that_are_closed(launch, connect, closed):
    server = await launch(["bash", "-c", f'exec "$@" {closed}', "bash", *TABLEE])
    assert await plays(server, connect)
    assert server.stop() == 0


async def test_a_refused_origin_is_logged_as_text_and_not_each_time(serve, connect):
    server = serve()
    for _ in range(3):
        stranger = await connect(server, origin="https://" + "x'" * 2000)
        assert await stranger.closed() == 4004
    (line,) = [line for line in server.log.splitlines() if "refused for its origin" in line]
    assert "https://x'x'" in line and "--origin" in line and len(line) < 500


async def test_the_limit_on_open_files_is_logged_and_leaves_the_server_some(serve, connect):
    server = serve(metrics_port=0)
    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (100, 100))
    anna = await connect(server, "Anna")
    with pytest.raises((OSError, websockets.InvalidMessage)):
        for _ in range(100):
            await connect(server)
    assert re.search(r"limit on open files.*open_files=100", server.log)
    assert server.metrics()["tablee_dropped_total", "open_files"] == 1
    room = await anna.create("devine", hints=True)
    await anna.do("start", room=room)
    await anna.do("hint", room=room)
