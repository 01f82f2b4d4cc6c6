"""What a move and a connection cost, beside boardgame.io and Colyseus."""

import time
from contextlib import contextmanager

from tests.benchmarks import floor
from tests.benchmarks.report import medians
from tests.benchmarks.rig import Meter, Node, finish, lap, load_on, tablee

ROOMS = 100
IDLE_ROOMS = 500
STEADY_MOVES_PER_S = 2000
TABLEE = {
    "Tablée, JSON": {"codec": "json"},
    "Tablée, msgpack": {"codec": "msgpack"},
    "Tablée, JSON, compressed": {"codec": "json", "deflate": True},
}
FLOOR = "Sockets and commit alone"
PEERS = {"boardgame.io": "boardgame", "Colyseus": "colyseus"}


@contextmanager
def playing(name, pace):
    """A fresh server with its load in play: its meter, the load, and Tablée's own handle."""
    if name in PEERS:
        with (
            Node("--expose-gc", f"{PEERS[name]}-server.js") as peer,
            load_on(peer.ask("port"), PEERS[name]) as load,
        ):
            yield peer, _started(load, pace), None
    elif name == FLOOR:
        with tablee(command=floor.COMMAND) as server, load_on(server.port, codec="json") as load:
            yield Meter(server.process.pid), _started(load, pace), server
    else:
        with (
            tablee("--no-rate-limits", compression="deflate" in TABLEE[name]) as server,
            load_on(server.port, **TABLEE[name]) as load,
        ):
            yield Meter(server.process.pid), _started(load, pace), server


def _started(load, pace):
    load.ask("seat", ROOMS)
    load.ask("play", pace)
    return load


def speed(name, pace, seconds):
    with playing(name, pace) as (meter, load, server):
        time.sleep(seconds)
        figures = lap(meter, load, seconds)
        finish(load, server)
    return figures


def memory(name):
    """On a server of its own: the slack that a long load leaves behind would hide the growth."""
    with playing(name, 0) as (meter, load, _):

        def settled():
            for _ in range(2):
                if name in PEERS:
                    meter.ask("collect")
                time.sleep(0.25)
            return meter.rss_kib()

        time.sleep(1)
        finish(load)
        before = settled()
        load.ask("seat", IDLE_ROOMS)
        return {"kib_per_connection": (settled() - before) / (IDLE_ROOMS * 3)}


def run(runs, seconds):
    trials = {
        "flat out": lambda name: speed(name, 0, seconds),
        "steady": lambda name: speed(name, 1000 * ROOMS / STEADY_MOVES_PER_S, seconds),
        "idle": memory,
    }
    tables = {}
    for title, trial in trials.items():
        names = [*TABLEE, *PEERS] if trial is memory else [*TABLEE, FLOOR, *PEERS]
        rounds = [{name: trial(name) for name in names} for _ in range(runs)]
        table = tables[title] = {name: medians([r[name] for r in rounds]) for name in rounds[0]}
        cost = "kib_per_connection" if trial is memory else "server_us_per_move"
        for row in table.values():
            row |= {f"to {peer}": row[cost][0] / table[peer][cost][0] for peer in PEERS}
    return tables
