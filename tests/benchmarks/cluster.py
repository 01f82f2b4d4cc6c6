"""A cluster's cost for each move and when idle, and its pauses. Default settings, no limits."""

import asyncio
import contextlib
import gc
import signal
import tempfile
import time
from pathlib import Path

from tests.benchmarks.cluster_load import Crowd
from tests.benchmarks.report import medians
from tests.benchmarks.rig import Meter
from tests.benchmarks.versions import in_turns
from tests.harness.cluster import Cluster
from tests.harness.services import PostgresServer, ValkeyServer

ROOMS_PER_NODE = 100
THINK_SECONDS = 1
BUSY_ROOMS_PER_NODE = 50


@contextlib.contextmanager
def running(nodes, **postgres_settings):
    with (
        PostgresServer(**postgres_settings) as postgres,
        ValkeyServer() as valkey,
        postgres.database() as url,
        tempfile.TemporaryDirectory() as folder,
        Cluster(Path(folder), url, valkey.url) as cluster,
    ):
        cluster.add(*[{}] * nodes)
        # The ledger grows large, and collecting it would pause every player at once.
        gc.disable()
        try:
            yield cluster, postgres, valkey
        finally:
            gc.enable()
        cluster.check_logs()


def cost(runs, seconds):
    """Each node has the same load however many there are, as in a cluster that grows."""
    paces = {
        "each node at 100 moves a second": (ROOMS_PER_NODE, THINK_SECONDS),
        "each node with 50 rooms flat out": (BUSY_ROOMS_PER_NODE, 0),
    }
    shapes = (1, "anywhere"), (2, "anywhere"), (4, "anywhere"), (2, "elsewhere"), (4, "elsewhere")
    return {
        title: {
            f"{nodes} × node, players {where}": asyncio.run(
                _cost(nodes, where, *pace, runs, seconds)
            )
            for nodes, where in shapes
        }
        for title, pace in paces.items()
    }


async def _cost(nodes, where, rooms, think, runs, seconds):
    with running(nodes) as (cluster, postgres, valkey):
        parts = {"nodes": cluster.nodes, "postgresql": [postgres], "valkey": [valkey]}

        def reading():
            cpu = [sum(Meter(p.process.pid).cpu_seconds() for p in ps) for ps in parts.values()]
            return len(crowd.ledger.acknowledged), time.monotonic(), *cpu

        laps = []
        async with Crowd(cluster.nodes, cluster.nodes, rooms * nodes, where, think) as crowd:
            for _ in range(runs):
                before = reading()
                await asyncio.sleep(seconds)
                moves, elapsed, *cpu = (b - a for a, b in zip(before, reading(), strict=True))
                each = {
                    f"{p}_us_per_move": c * 1e6 / moves for p, c in zip(parts, cpu, strict=True)
                }
                laps.append({"moves_per_s": moves / elapsed, **each})
        await cluster.check(crowd.ledger)
        ((size,),) = await cluster.query(
            "SELECT pg_total_relation_size('moves') / count(*) FROM moves"
        )
        return medians(laps) | {"stored_bytes_per_move": size}


def idle(runs, seconds):
    """Every statement that PostgreSQL runs in a minute, from its own log."""

    async def count(rooms):
        with running(2, log_statement="all") as (cluster, postgres, _):
            async with Crowd(cluster.nodes, cluster.nodes, rooms, "anywhere", think=3600):
                await asyncio.sleep(3)
                log = postgres.folder / "log"
                before = log.read_text().count(" LOG: ")
                await asyncio.sleep(60)
                statements = log.read_text().count(" LOG: ") - before
                memory = sum(Meter(node.process.pid).rss_kib() for node in cluster.nodes)
                return {"statements_per_minute": statements, "nodes_rss_mib": memory / 1024}

    one, many = asyncio.run(count(1)), asyncio.run(count(500))
    return {"2 idle nodes": {"1 room": one, "500 rooms, 1,500 players connected": many}}


def pauses(runs, seconds):
    """The longest that any room went without a move, less the time that its player thought."""
    faults = {
        "SIGKILL": (_kill, 30, 0.2, "anywhere"),
        "SIGKILL, no socket closes": (_kill, 30, 0.2, "elsewhere"),
        "SIGKILL, no socket closes, 1,000 rooms": (_kill, 1000, 5, "elsewhere"),
        "SIGSTOP, no socket closes": (_freeze, 30, 0.2, "elsewhere"),
        "SIGSTOP, no socket closes, 1,000 rooms": (_freeze, 1000, 5, "elsewhere"),
        "SIGTERM to each in turn": (_restart_in_turn, 30, 0.2, "anywhere"),
    }
    trials = {name: lambda f=fault: asyncio.run(_pause(*f)) for name, fault in faults.items()}
    return {"3 nodes": in_turns(trials, runs, [name for name in trials if "1,000" in name])}


async def _pause(fault, rooms, think, where):
    with running(3) as (cluster, _, _):
        owners = cluster.nodes[:1] if where == "elsewhere" else cluster.nodes
        async with Crowd(owners, cluster.nodes, rooms, where, think) as crowd:
            await crowd.all_move(1)
            crowd.ledger.longest_pause = 0
            await fault(cluster, crowd)
            await crowd.all_move(2)
        await cluster.check(crowd.ledger)
        return {"longest_pause_s": crowd.ledger.longest_pause}


async def _kill(cluster, crowd):
    cluster.nodes[0].kill()


async def _freeze(cluster, crowd):
    cluster.nodes[0].process.send_signal(signal.SIGSTOP)


async def _restart_in_turn(cluster, crowd):
    for node in cluster.nodes:
        assert await asyncio.to_thread(node.stop) == 0
        await asyncio.to_thread(node.start)
        await crowd.all_move(2)
