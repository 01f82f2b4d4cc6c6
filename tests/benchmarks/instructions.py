"""What a move costs in machine instructions, which a busy machine does not change."""

import asyncio
import re
import shutil
import subprocess
from functools import partial
from random import Random

from tests.benchmarks.rig import tablee
from tests.benchmarks.versions import in_turns
from tests.harness.player import CODECS, Player
from tests.harness.server import tablee_after

ROOMS = 30
WARMING, COUNTED = 15, 25
"""Moves in each room, all within the shortest match."""
CALLGRIND = ["valgrind", "--tool=callgrind", "--instr-atstart=no", "--callgrind-out-file=counts"]
# The collector goes by the clock, so under valgrind it would run hundreds of times too often.
SERVER = tablee_after("import gc; gc.collect = lambda generation=2: 0")


def run(runs, seconds):
    assert shutil.which("valgrind"), "This benchmark needs valgrind on PATH."
    rows = in_turns({codec: partial(per_move, codec) for codec in CODECS}, runs)
    return {"a move of 49.3, in the whole server but its timed collector": rows}


def per_move(codec):
    with tablee(
        "--no-rate-limits", command=[*CALLGRIND, *SERVER], env={"PYTHONHASHSEED": "0"}
    ) as server:
        asyncio.run(play(server, codec))
        counts = "".join(file.read_text() for file in server.folder.glob("counts.*"))
    total = sum(map(int, re.findall(r"^totals: (\d+)", counts, re.MULTILINE)))
    return {"thousand_instructions": total / (ROOMS * COUNTED) / 1000}


async def play(server, codec):
    def control(flag):
        pid = str(server.process.pid)
        subprocess.run(["callgrind_control", flag, pid], check=True, capture_output=True)

    async def all_move(moves):
        """In step, so that commits are shared alike from one run to the next."""
        for _ in range(moves):
            await asyncio.gather(*(move(players, rng) for players, rng in tables))

    tables = [(await seat(server, codec), Random(number)) for number in range(ROOMS)]
    await all_move(WARMING)
    control("--instr=on")
    await all_move(COUNTED)
    control("--dump")
    for players, _ in tables:
        for player in players:
            player.vanish()


async def seat(server, codec):
    players = [await Player.connect(server.ws, codec) for _ in range(3)]
    for player in players:
        await player.hello(name="Anna")
    room = await players[0].create("49.3")
    for player in players[1:]:
        await player.do("join", room=room)
    await players[0].do("start", room=room)
    return players


async def move(players, rng):
    for player, update in [(player, await player.next("update")) for player in players]:
        if legal := update["legal"]:
            await player.do(
                "move", room=update["room"], seq=update["seq"], action=rng.choice(legal)
            )
