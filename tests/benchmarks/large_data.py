"""A large database: copies of real matches, a player who has played 20,000, and long ones."""

import asyncio
import json
import os
import sqlite3
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from types import SimpleNamespace

from tablee_protocol.messages.matches import Note
from tablee_protocol.text import CODE_ALPHABET
from tablee_server.rooms.model import hosting, match
from tablee_server.rooms.model.room import Seat
from tests.benchmarks.rig import ON_DISK
from tests.harness.application import FlakySqlite
from tests.harness.stores import Seeder

MATCHES, PLAYERS, VETERANS_MATCHES = 200_000, 100_000, 20_000
LONG, LONG_COPIES = 4400, 40
"""The moves of the longest match that our games allow."""
DAY_MS = 86_400_000


@contextmanager
def large_database():
    """Its data folder, and what a benchmark must know to ask for what is in it."""
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=ON_DISK) as folder:
        known = _fill(Path(folder))
        os.sync()
        yield Path(folder), known


def _fill(folder):
    known = asyncio.run(_real_matches(folder))
    with closing(sqlite3.connect(folder / "tablee.db")) as file, file:
        file.execute("PRAGMA cache_size = -1000000")
        players = [(f"p{n}", f"hash {n}", f"Player {n}", known.date) for n in range(PLAYERS)]
        file.executemany("INSERT INTO players VALUES (?, ?, ?, '192.0.2.1', ?)", players)
        file.execute(
            "INSERT INTO ratings SELECT id, 'devine', 1500 + random() % 300, 9, 5, 0 FROM players"
        )
        rng = Random(0)
        owners = ["veteran"] * VETERANS_MATCHES
        owners += [f"p{rng.randrange(PLAYERS)}" for _ in range(MATCHES - len(owners))]
        _copy(file, known.usual, owners, rng)
        known.copies = _copy(file, known.long, ["veteran"] * LONG_COPIES, rng)
    return known


def age(file, count):
    """So many of the rooms, with their matches, are then due to expire."""
    with closing(sqlite3.connect(file)) as database, database:
        old = "SELECT room FROM room_players WHERE player LIKE 'p%' ORDER BY room LIMIT ?"
        database.execute(f"CREATE TEMP TABLE old AS {old}", (count,))
        database.execute("UPDATE rooms SET touched = 1 WHERE code IN old")
        database.execute("UPDATE matches SET ended = 1 WHERE room IN old")


async def _real_matches(folder):
    db = Seeder(database := FlakySqlite(folder), seed=1)
    db.clock.date = lambda: time.time_ns() // 1_000_000
    await db.person("Veteran")

    async def dealt(game, **options):
        seats = (Seat("veteran", "Veteran"), Seat("bot-1", "Odile", "normal"))
        seats += (Seat("bot-2", "Firmin", "normal"),)
        draft = hosting.new_room(db.config, game, options, seats=seats, host="veteran")
        await db.rooms.create(draft)
        return await db.change(draft, match.deal(draft).room)

    async def by_rounds(room, moves=0):
        while room.playing:
            for choice in _round(room.game, room.match.state, rng, room.seq < moves - 30):
                room = await db.move(room, choice)
        assert room.seq > moves
        return room

    known, rng = SimpleNamespace(date=db.clock.date(), token="token of Veteran"), Random(0)
    known.usual = await by_rounds(await dealt("49.3", rounds=5))
    known.long = await by_rounds(await dealt("49.3"), LONG)
    best = {"kind": "play", "cards": [-7, 3], "bonus": []}
    note = Note(best=best, chance=0.512, thrown_away=0.123, odds=None)
    await db.matches.save_review(known.long.match.id, [note] * LONG)
    await database.close()
    return known


def _round(game, start, rng, go_on):
    """Random choices up to the next king. With `go_on`, ones that leave the match wide open."""
    for _ in range(10_000):
        state, choices, action = start, [], None
        while game.turn(state) is not None and getattr(action, "kind", "") != "take_king":
            choices.append(rng.randrange(len(legal := game.legal(state))))
            state = game.apply(state, action := legal[choices[-1]]).state
        if not go_on or max(game.scores(state)) <= 3:
            return choices
    raise AssertionError("The match can't be kept going.")


def _copy(file, room, owners, rng):
    """One for each owner, in a room of its own. Gives their codes and ids."""
    taken = {code for (code,) in file.execute("SELECT code FROM rooms")}
    codes = {"".join(rng.choices(CODE_ALPHABET, k=6)) for _ in range(len(owners) + 500)} - taken
    codes = rng.sample(sorted(codes), len(owners))
    copies = sorted(
        (code, rng.randbytes(12).hex(), owner, rng.randrange(DAY_MS))
        for code, owner in zip(codes, owners, strict=True)
    )
    file.execute("CREATE TEMP TABLE copies (new_code, new_id, owner, earlier)")
    file.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", copies)
    changed = {"code": "new_code", "room": "new_code", "id": "new_id", "match_id": "new_id"}
    changed |= {"player": "replace(player, 'veteran', owner)"}
    changed |= {"setup": f"replace(setup, '{json.dumps('veteran')}', json_quote(owner))"}
    changed |= {date: f"{date} - earlier" for date in ("touched", "changed", "ended", "finished")}
    for table, column, value in [
        ("rooms", "code", room.code),
        ("room_players", "room", room.code),
        ("matches", "id", room.match.id),
        ("match_seats", "match_id", room.match.id),
        ("moves", "room", room.code),
    ]:
        names = [row[1] for row in file.execute(f"PRAGMA table_info({table})")]
        copied = ", ".join(changed.get(name, name) for name in names)
        source = f"copies CROSS JOIN {table} WHERE {column} = ?"
        file.execute(f"INSERT INTO {table} SELECT {copied} FROM {source}", (value,))
    file.execute("DROP TABLE copies")
    return [(code, match_id) for code, match_id, *_ in copies]
