"""What a move and a connection cost, beside boardgame.io and Colyseus."""

import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial

from tests.benchmarks import floor
from tests.benchmarks.rig import ON_DISK, Meter, Node, finish, lap, load_on, tablee
from tests.benchmarks.versions import in_turns

ROOMS = 100
IDLE_ROOMS = 500
STEADY_MOVES_PER_S = 2000
TABLEE = {
    "Tablée, JSON": {"codec": "json"},
    "Tablée, msgpack": {"codec": "msgpack"},
    "Tablée, JSON, compressed": {"codec": "json", "deflate": True},
}
FLOOR = "Sockets and commit alone"
STORING = "Colyseus, storing each move"
PEERS = {"boardgame.io": "boardgame", STORING: "colyseus", "Colyseus": "colyseus"}


@contextmanager
def playing(name, pace):
    """A fresh server with its load in play: its meter, the load, and Tablée's own handle."""
    if name in PEERS:
        with (
            tempfile.TemporaryDirectory(prefix=".bench-", dir=ON_DISK) as data,
            Node("--expose-gc", f"{PEERS[name]}-server.js", *[data] * (name == STORING)) as peer,
            load_on(peer.ask("port"), PEERS[name]) as load,
        ):
            yield peer, _started(load, pace), None
            if name == STORING:
                _check_stored(peer, load, data)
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


def _check_stored(peer, load, data):
    """That it stored every move that was seen."""
    seen = load.ask("moves")
    peer.child.kill()
    peer.child.wait()
    with closing(sqlite3.connect(f"{data}/moves.db")) as file:
        assert 0 < seen <= file.execute("SELECT count(*) FROM moves").fetchone()[0]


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
        each = {name: partial(trial, name) for name in names}
        table = tables[title] = in_turns(each, runs, compared=names[:1])
        cost = "kib_per_connection" if trial is memory else "server_us_per_move"
        for row in table.values():
            row |= {f"to {peer}": row[cost][0] / table[peer][cost][0] for peer in PEERS}
    return tables
