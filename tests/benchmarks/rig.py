"""The processes of a benchmark, and what they cost. Linux only."""

import json
import os
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from tests.harness.server import Server

NODE = Path(__file__).parent / "node"
# Not the system's temporary folder, which may be in memory, where a commit costs nothing.
ON_DISK = NODE.parent


class Meter:
    """Of a process and all its descendants."""

    def __init__(self, pid):
        self.process = psutil.Process(pid)

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self):
        return sum(sum(member.cpu_times()[:4]) for member in self.family())

    def rss_kib(self):
        return sum(member.memory_info().rss for member in self.family()) / 1024


class Node(Meter):
    """A Node process that obeys commands: see node/control.js."""

    def __init__(self, *arguments):
        self.child = subprocess.Popen(
            ["node", *map(str, arguments)],
            cwd=NODE,
            env={"PATH": os.environ["PATH"], "NODE_ENV": "production"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        super().__init__(self.child.pid)

    def ask(self, *command):
        print(json.dumps(command), file=self.child.stdin, flush=True)
        line = self.child.stdout.readline()
        assert line, f"{self.child.args} gave no answer to {command[0]}."
        return json.loads(line)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.kill()
        self.child.wait()


@contextmanager
def tablee(*flags, **settings):
    with (
        tempfile.TemporaryDirectory(prefix=".bench-", dir=ON_DISK) as folder,
        Server(folder, *flags, **settings) as server,
    ):
        yield server


def wait_until_idle(server):
    """Its first round of expiry goes through every table."""
    time.sleep(3)
    meter, before = Meter(server.process.pid), -1
    while (used := meter.cpu_seconds()) > before + 0.02:
        before = used
        time.sleep(1)


def load_on(port, server="tablee", flags=(), **options):
    return Node(*flags, "load.js", server, port, json.dumps(options))


def lap(server, load, seconds):
    """Watch a server and its load for a while."""

    def reading():
        received = load.process.io_counters().read_chars
        return time.monotonic(), server.cpu_seconds(), load.cpu_seconds(), received

    load.ask("lap")
    before = reading()
    time.sleep(seconds)
    seen = load.ask("lap")
    elapsed, server_cpu, load_cpu, received = (
        b - a for a, b in zip(before, reading(), strict=True)
    )
    return {
        "moves_per_s": seen["moves"] / elapsed,
        "server_us_per_move": server_cpu * 1e6 / seen["moves"],
        "load_us_per_move": load_cpu * 1e6 / seen["moves"],
        "server_cpu_percent": server_cpu * 100 / elapsed,
        "bytes_per_move": received / seen["moves"],
        "p50_ms": seen["p50_ms"],
        "p99_ms": seen["p99_ms"],
        "rss_mib": server.rss_kib() / 1024,
    }


def finish(load, server=None):
    """Check that no room stalled and, on Tablée, that every acknowledged move survives a kill."""
    assert load.ask("stop") == 0, "A room stalled."
    if server:
        acknowledged = {(room, s) for room, seqs in load.ask("acknowledged").items() for s in seqs}
        server.kill()
        with closing(sqlite3.connect(server.data / "tablee.db")) as file:
            assert acknowledged
            assert acknowledged <= set(file.execute("SELECT room, seq FROM moves"))
