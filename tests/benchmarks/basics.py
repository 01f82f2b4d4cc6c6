"""How long the command takes to answer and to stop, and how fast the engines play."""

import subprocess
import time
from random import Random

from tablee_engine import Shuffler
from tablee_engine.catalog import installed_games
from tests.benchmarks.report import medians
from tests.benchmarks.rig import load_on, tablee
from tests.harness.server import TABLEE


def help_time():
    began = time.monotonic()
    subprocess.run([*TABLEE, "--help"], check=True, capture_output=True)
    return {"seconds": time.monotonic() - began}


def stop_time():
    with tablee() as server, load_on(server.port) as load:
        load.ask("seat", 334)
        load.ask("play", 500)
        time.sleep(2)
        began = time.monotonic()
        assert server.stop() == 0
        return {"seconds": time.monotonic() - began}


def playouts(game, seconds):
    rng, matches, moves, began = Random(0), 0, 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        state, _ = game.start(game.types.options(), 3, matches, Shuffler(rng.randbytes(32)))
        while game.turn(state) is not None:
            state, _ = game.apply(state, rng.choice(game.legal(state)))
            moves += 1
        matches += 1
    return {"matches_per_s": matches / spent, "moves_per_s": moves / spent}


def run(runs, seconds):
    return {
        "command": {
            "tablee --help": medians([help_time() for _ in range(3 * runs)]),
            "SIGTERM to exit, 1,000 players": medians([stop_time() for _ in range(runs)]),
        },
        "random playouts, 3 seats": {
            name: medians([playouts(game, 1) for _ in range(runs)])
            for name, game in installed_games().items()
        },
    }
