"""A real server is killed, stopped and starved while tables play on it."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing
from random import Random

import psutil
import pytest

from tests.harness.player import CODECS
from tests.harness.tables import Tables
from tests.harness.waiting import until

KILLS = int(os.environ.get("TABLEE_TEST_KILLS", "4"))
ROOMS = int(os.environ.get("TABLEE_TEST_ROOMS", "12"))
PASS = {"kind": "pass"}


def check_against_the_disk(tables, server):
    server.kill()
    with closing(sqlite3.connect(server.data / "tablee.db")) as file:
        moves = file.execute("SELECT room, seq, action FROM moves").fetchall()
        tables.ledger.check(moves, file.execute("SELECT code, seq FROM rooms"))
    # With no clock, a retry is never stale: it was played once, or is played now.
    assert {code for request, code in tables.ledger.refusals if request == "move"} <= {
        "unavailable"
    }
    return moves


@pytest.mark.timeout(60 + 10 * KILLS)
async def test_no_move_is_lost_or_doubled_when_the_server_is_killed(serve):
    server, rng = serve("--no-rate-limits"), Random(0)
    async with Tables(lambda: server.ws, ROOMS) as tables:
        for _ in range(KILLS):
            await tables.all_move()
            await asyncio.sleep(rng.uniform(0, 0.3))
            await asyncio.to_thread(server.restart)
        await tables.all_move()
    moves = check_against_the_disk(tables, server)
    print(f"{KILLS} kills, {len(moves)} moves, {len(tables.ledger.acknowledged)} acknowledged")


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "SIGINT"])
async def test_a_signal_finishes_what_is_in_flight_and_tells_clients(serve, connect, how):
    server = serve("--no-rate-limits")
    idle, thinker = await connect(server, "Zoé"), await connect(server, "Anna")
    room = await thinker.create("49.3", bots=3, level="hard", watch=True)
    await thinker.do("start", room=room)
    await thinker.next("update", seq=2)
    children = psutil.Process(server.process.pid).children()
    async with Tables(lambda: server.ws, 4) as tables:
        await tables.all_move()
        assert await asyncio.to_thread(server.stop, how) == 0
    assert await idle.closed() == 1001
    assert "Traceback" not in server.log
    assert not (server.data / "tablee.db-wal").exists()
    check_against_the_disk(tables, server)
    await until(lambda: not any(map(alive, children)))


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


async def test_bots_play_on_when_their_pool_is_killed_and_it_dies_with_the_server(serve, connect):
    server = serve()
    anna = await connect(server, "Anna")
    room = await anna.create("49.3", bots=3, level="hard", watch=True)
    await anna.do("start", room=room)
    await anna.next("update", seq=2)
    family = psutil.Process(server.process.pid).children()
    (worker,) = [child for child in family if "spawn_main" in " ".join(child.cmdline())][:1]
    worker.kill()
    assert (await anna.play(room))["result"]["ended"] == "played"
    family += psutil.Process(server.process.pid).children()
    server.kill()
    await until(lambda: not any(map(alive, family)))


@pytest.mark.parametrize("codec", CODECS)
async def test_a_full_disk_gets_unavailable_and_play_resumes_when_it_clears(serve, connect, codec):
    server = serve()
    anna = await connect(server, "Anna", codec=codec)
    room = await anna.create("devine", bots=1)
    await anna.do("start", room=room)
    # The log's file stays below this size, and the database's may not grow.
    size = (server.data / "tablee.db-wal").stat().st_size
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    assert await anna.refused("move", room=room, seq=1, action=PASS) == "unavailable"
    health = server.get_json("healthz")
    assert (health["status"], health["storage"][:7]) == ("degraded", "failing")
    returning = await connect(server, token=anna.token, codec=codec)
    await returning.do("join", room=room)
    assert (await returning.next("update"))["seq"] == 1

    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY,) * 2)
    await until(lambda: server.get_json("healthz")["status"] == "ok")
    await anna.do("move", room=room, seq=1, action=PASS)
    await anna.next("update", seq=3)


async def test_a_client_that_stops_reading_is_dropped_while_its_table_plays_on(serve, connect):
    server = serve("--no-rate-limits", metrics_port=0)
    anna, deaf = await connect(server, "Anna"), await connect(server, "Ben")
    room = await anna.create("49.3", bots=2)
    await deaf.do("join", room=room, watch=True)
    deaf.socket.transport.pause_reading()
    port = deaf.socket.local_address[1]
    assert server.metrics()["tablee_connections",] == 2
    while server.metrics()["tablee_connections",] == 2:
        await anna.do("start", room=room)
        await anna.play(room)
        anna.inbox.clear()
    links = psutil.Process(server.process.pid).net_connections
    await until(lambda: not any(link.raddr and link.raddr.port == port for link in links()))
    await anna.do("start", room=room)
