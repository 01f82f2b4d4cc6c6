"""A class of 35 behind one address does everything together, with the limits and without."""

import asyncio
import time
from random import Random

from tests.benchmarks.client import Browser
from tests.benchmarks.rig import Meter, tablee
from tests.harness.application import WEBSITE
from tests.harness.player import Player

PUPILS, FILES, SOCKETS = 35, 90, 6
THINKING_SECONDS = 1, 5


def run(runs, seconds):
    table = {}
    for name, level, flags in (
        ("normal bots, the default limits", "normal", []),
        ("hard bots, the default limits", "hard", []),
        ("hard bots, no limits", "hard", ["--no-rate-limits"]),
    ):
        with tablee(*flags, bot_delay=1.2, metrics_port=0) as server:
            table[name] = asyncio.run(_lesson(server, level))
            counters = server.metrics()
            for metric in "moves", "hurried_bots":
                table[name][metric] = counters[f"tablee_{metric}_total",]
    return {"35 pupils, each against two bots for three rounds": table}


async def _lesson(server, level):
    moves, rng, meter = [], Random(0), Meter(server.process.pid)

    async def together(step, each):
        began = time.monotonic()
        return await asyncio.gather(*map(step, each)), time.monotonic() - began

    async def fetch(first):
        browser = Browser(server, "127.0.0.1")
        for name in list(WEBSITE.versioned)[first % SOCKETS : FILES : SOCKETS]:
            await browser.get(f"/app/{WEBSITE.build}/{name}")
        browser.vanish()

    async def sit_down(number):
        pupil = await Player.connect(server.ws)
        await pupil.hello(name=f"Élève {number}")
        room = await pupil.create("49.3", 2, level, options={"rounds": 3})
        await pupil.do("qr", text=f"{server.url}#{room}")
        await pupil.do("start", room=room)
        return pupil, room

    async def play(table):
        pupil, room = table
        while not (update := await pupil.next("update"))["result"]:
            if update["legal"]:
                await asyncio.sleep(rng.uniform(*THINKING_SECONDS))
                began = time.monotonic()
                await pupil.do("move", room=room, seq=update["seq"], action=update["legal"][0])
                moves.append(time.monotonic() - began)
        return pupil, (await pupil.do("record", room=room))["match_id"]

    async def replay(played):
        await played[0].do("replay", match_id=played[1])

    async def review(played):
        while not (await played[0].do("review", match_id=played[1]))["done"]:
            await asyncio.sleep(1)

    _, page = await together(fetch, range(PUPILS * SOCKETS))
    tables, seated = await together(sit_down, range(PUPILS))
    before = meter.cpu_seconds()
    played, playing = await together(play, tables)
    return {
        "page_s": page,
        "seated_s": seated,
        "match_s": playing,
        "match_cpu_percent": 100 * (meter.cpu_seconds() - before) / playing,
        "move_p99_ms": 1000 * sorted(moves)[len(moves) * 99 // 100],
        "replays_s": (await together(replay, played))[1],
        "reviews_s": (await together(review, played))[1],
    }
