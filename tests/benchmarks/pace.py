"""People at a human pace, in open loop and with default limits: alone, and in company."""

import os
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from statistics import median

from tests.benchmarks.report import medians
from tests.benchmarks.rig import ON_DISK, Meter, Node, finish, lap, load_on, tablee
from tests.benchmarks.versions import in_turns

PACE_MS = 2000
SHORT_PAUSES = (
    *("--max-semi-space-size=2", "--initial-old-space-size=2048", "--no-memory-reducer"),
    "--external-memory-accounted-in-global-limit",
)
"""Otherwise the load's own collector takes both cores every few seconds, and decides the p99."""
HALF_A_MATCH = 100
ENDS = "100 players", "10,000 players"
SHOWN = ("moves_per_s", "p50_ms", "p99_ms", "server_cpu_percent", "server_us_per_move", "rss_mib")


@contextmanager
def people(count, pace=PACE_MS):
    with (
        tablee(bot_delay=1.2) as server,
        load_on(server.port, flags=SHORT_PAUSES, turnSeconds=600) as load,
    ):
        load.ask("seat", -(-count // 3))
        load.ask("play", pace)
        time.sleep(3)
        yield server, load
        finish(load, server)


def watch(server, load, runs, seconds):
    figures = medians([lap(Meter(server.process.pid), load, seconds) for _ in range(runs)])
    return {name: figures[name] for name in SHOWN}


def pace(runs, seconds):
    def trial(count):
        with people(count) as (server, load):
            seen = lap(Meter(server.process.pid), load, seconds)
            figures = {name: seen[name] for name in SHOWN}
            if count == 10_000:
                figures |= kill_and_recover(server, load)
                deepen(load)
                figures["all_moved_later_s"] = kill_and_recover(server, load)["all_moved_s"]
        return figures

    trials = {f"{count:,} players": partial(trial, count) for count in (100, 1000, 10_000)}
    return {
        "human pace, and then seconds from a SIGKILL": in_turns(trials, runs, ENDS),
        "the disk alone": {"write and sync": medians([syncs(10) for _ in range(runs)])},
    }


def syncs(seconds):
    """With no server: 64 KiB written and synced every 4 ms, about as with 10,000 players."""
    took, size, end = [], 65_536, time.monotonic() + seconds
    with tempfile.TemporaryFile(dir=ON_DISK) as file:
        while (began := time.monotonic()) < end:
            os.pwrite(file.fileno(), os.urandom(size), len(took) % 64 * size)
            os.fdatasync(file.fileno())
            took.append(time.monotonic() - began)
            time.sleep(max(0, 0.004 - took[-1]))
    return {"median_ms": 1000 * median(took), "longest_ms": 1000 * max(took)}


def deepen(load):
    """Play flat out, until the rooms have as many moves to replay as on a server at any instant."""
    enough = HALF_A_MATCH * len(load.ask("rooms"))
    load.ask("play", 0)
    while load.ask("moves") < enough:
        time.sleep(0.5)
    load.ask("play", None)
    load.ask("play", PACE_MS)
    time.sleep(3)


def kill_and_recover(server, load):
    """`last_try_s` is when the last back-off ended: after that, only the server counts."""
    killed = time.time()
    server.kill()
    server.launch()
    assert load.ask("present", 0)
    load.ask("hurry")
    server.wait_until_ready()
    figures = {"listening_s": time.time() - killed}
    assert load.ask("present", 3)
    figures["all_back_s"] = time.time() - killed
    assert load.ask("allMoved")
    figures["all_moved_s"] = time.time() - killed
    return figures | {"last_try_s": load.ask("lastTry") / 1000 - killed}


def company(runs, seconds):
    """Each kind of company joins 1,000 players who were measured alone a moment before."""

    def abuse(crowd, rooms):
        crowd.ask("flood")
        crowd.ask("neverRead", rooms)
        crowd.ask("staySilent")

    kinds = {
        "1 flooding, 100 never reading, 1,000 silent": abuse,
        "50 tables of hard bots": lambda crowd, _: crowd.ask("hardBots", 50),
        "500 watchers of one room": lambda crowd, rooms: crowd.ask("watch", rooms[0], 500),
    }
    table = {}
    for name, invite in kinds.items():
        with people(1000) as (server, load), Node("crowd.js", server.port) as crowd:
            table[f"before: {name}"] = watch(server, load, runs, seconds)
            invite(crowd, load.ask("rooms"))
            time.sleep(2)
            table[f"with {name}"] = watch(server, load, runs, seconds)
    return {"1,000 players in company": table}
