"""What must not grow: with history, with rooms, with the length of a match, or with churn."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.benchmarks.report import medians
from tests.benchmarks.rig import Meter, finish, lap, load_on, tablee
from tests.harness.player import Player

SETTLE_SECONDS = 5


def history(runs, seconds):
    table = {}
    with tablee() as server:
        asyncio.run(one_match(server, "49.3", bots=2))
        for count in (1, 10_000, 100_000):
            server.stop()
            moves = _clone_until(server.data / "tablee.db", count)
            row = medians([_start_up(server) for _ in range(runs)])
            size = (server.data / "tablee.db").stat().st_size
            table[f"{count:,}"] = row | {"moves": moves, "file_mb": size / 1e6}
    return {"stored matches": table}


def _start_up(server):
    server.kill()
    began = time.monotonic()
    server.start().get("").read()
    elapsed = time.monotonic() - began
    # By now it has also looked for what to expire.
    time.sleep(4)
    return {"first_page_s": elapsed, "rss_mib": Meter(server.process.pid).rss_kib() / 1024}


def _clone_until(path, count):
    """Copies of the one real match, each in a room of its own."""
    with closing(sqlite3.connect(path)) as file, file:
        code, match_id, stored = file.execute(
            "SELECT max(room), max(id), count(*) FROM matches"
        ).fetchone()
        file.execute("CREATE TEMP TABLE copies (n)")
        file.executemany(
            "INSERT INTO copies VALUES (?)", [(f"{n:06}",) for n in range(stored, count)]
        )
        for table, column, value in [
            ("rooms", "code", code),
            ("matches", "id", match_id),
            ("match_seats", "match_id", match_id),
            ("moves", "room", code),
        ]:
            names = [row[1] for row in file.execute(f"PRAGMA table_info({table})")]
            copied = ", ".join("n" if c in ("code", "room", "id", "match_id") else c for c in names)
            source = f"copies CROSS JOIN {table} WHERE {column} = ?"
            file.execute(f"INSERT INTO {table} SELECT {copied} FROM {source}", (value,))
        return file.execute("SELECT count(*) FROM moves").fetchone()[0]


async def one_match(server, game, bots=0, **fields):
    player = await Player.connect(server.ws)
    await player.hello(name="Anna")
    room = await player.create(game, bots, **fields)
    await player.do("start", room=room)
    await player.play(room, lambda update: update["legal"][-1])
    player.vanish()


def churn(runs, seconds):
    async def matches(count):
        async def one_after_another():
            for _ in range(count // 20):
                await one_match(server, "devine", bots=1, options={"deck": [1, 2, 3, 4, 5]})

        await asyncio.gather(*(one_after_another() for _ in range(20)))

    def at_rest():
        time.sleep(SETTLE_SECONDS)
        gauges = server.metrics()
        meter = Meter(server.process.pid)
        row = {"rss_mib": meter.rss_kib() / 1024, "descriptors": meter.process.num_fds()}
        return row | {name: gauges[f"tablee_{name}",] for name in ("connections", "rooms", "tasks")}

    table = {}
    with tablee("--no-rate-limits", metrics_port=0) as server:
        for title, count in [
            ("after 20", 20),
            ("10,000 more", 10_000),
            ("and 10,000 more", 10_000),
        ]:
            asyncio.run(matches(count))
            table[title] = at_rest()
    return {"matches, each on a new connection": table}


def scale(runs, seconds):
    by_rooms = {}
    for rooms in (100, 1000, 3000):
        with tablee("--no-rate-limits") as server, load_on(server.port) as load:
            load.ask("seat", rooms)
            load.ask("play", rooms // 2)
            time.sleep(seconds / 2)
            laps = medians([lap(Meter(server.process.pid), load, seconds) for _ in range(runs)])
            by_rooms[f"{rooms:,} rooms"] = {"server_us_per_move": laps["server_us_per_move"]}
            finish(load, server)
    with tablee("--no-rate-limits") as server:
        by_length = asyncio.run(_endless_matches(server))
    return {"2,000 moves a second": by_rooms, "one match of Devine in each of 50 rooms": by_length}


async def _endless_matches(server):
    """Lone players who win cards only to lose them again, so that the pile never empties."""
    meter, tables = Meter(server.process.pid), []
    for _ in range(50):
        player = await Player.connect(server.ws)
        await player.hello(name="Anna")
        room = await player.create("devine", options={"deck": [*range(40)], "memory_aid": True})
        await player.do("start", room=room)
        tables.append((player, room))

    async def play(player, room, moves):
        for _ in range(moves):
            update = await player.next("update")
            view = update["view"]
            higher = sum(card > view["table_top"] for card in view["pile_values"])
            likely = higher * 2 > view["pile_size"]
            call = "higher" if likely != bool(view["seats"][0]["face_up"]) else "lower"
            action = {"kind": "guess", "call": call}
            await player.do("move", room=room, seq=update["seq"], action=action)

    table = {}
    for start in range(0, 900, 300):
        before = meter.cpu_seconds()
        await asyncio.gather(*(play(*one, 300) for one in tables))
        cost = (meter.cpu_seconds() - before) * 1e6 / (300 * len(tables))
        table[f"moves {start + 1} to {start + 300}"] = {"server_us_per_move": cost}
    return table
