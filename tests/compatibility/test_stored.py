"""What the release stored opens whole: in SQLite, in PostgreSQL, and on a player's computer."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee_clients.sdk import connect as sdk_connect
from tablee_server.db.postgres import Postgres
from tablee_server.db.sqlite import Sqlite
from tests.clients.terminal.player import playing
from tests.compatibility import breaks
from tests.harness.paths import FIXTURES

FIXTURE = FIXTURES / "version-1-full.db"
PLAYERS = json.loads(FIXTURE.with_suffix(".json").read_text("utf-8"))
SECRET = "a-long-enough-secret"
UNCHANGING = {
    **{f"keep_{what}_days": 36500 for what in ("rooms", "records", "players", "reports")},
    "bot_delay": 60,
    "admin_secret": SECRET,
}


def copy_of_the_fixture(folder):
    folder.mkdir()
    shutil.copy(FIXTURE, folder / "tablee.db")
    return folder


@pytest.fixture(params=["sqlite", "postgresql"])
def stored(request, release, tmp_path):
    """The setting that leads to the fixture's data, in tables that the release made."""
    data = copy_of_the_fixture(tmp_path / "stored")
    if request.param == "sqlite":
        return {"data": data}
    url = request.getfixturevalue("database_url")
    release.tablee("transfer", "--data", data, "--database", url)
    return {"database": url}


async def test_every_row_of_every_table_is_still_there(stored):
    if "data" in stored:
        database = Sqlite(stored["data"])
    else:
        database = await Postgres.open(stored["database"], alone=True)
    try:
        with closing(sqlite3.connect(f"{FIXTURE.as_uri()}?mode=ro", uri=True)) as fixture:
            for (table,) in fixture.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
                rows = fixture.execute(f"SELECT * FROM {table}")
                columns = ", ".join(column[0] for column in rows.description)
                found = await database.read(f"SELECT {columns} FROM {table}")
                assert set(map(tuple, found)) == set(rows) != set(), table
    finally:
        await database.close()


async def all_that_can_be_read(server, connect):
    """Through the protocol and `tablee admin`, by each player of the fixture."""
    told, players = {}, {}
    for listing in ("rooms", "reports", "bans"):
        words = ["admin", listing, "--server", server.url]
        result = CliRunner().invoke(app, words, env={"TABLEE_ADMIN_SECRET": SECRET})
        told[listing] = result.output
    for name, kept in PLAYERS.items():
        player = await connect(server)
        hello = await player.ask("hello", token=kept["token"])
        told[name] = {key: hello.get(key) for key in ("code", "player", "name", "rooms")}
        if hello["type"] == "welcome":
            players[name], told[name]["history"] = player, await player.do("history")
    anna = players["Anna"]
    for game in ("devine", "49.3"):
        # Equal ratings come in no set order.
        standings = (await anna.do("leaderboard", game=game))["standings"]
        told[game] = sorted(standings, key=lambda standing: standing["name"])
    for room in sorted({room for name in players for room in told[name]["rooms"]}):
        for name, player in players.items():
            reply = await player.ask("join", room=room, watch=room not in told[name]["rooms"])
            told[name][room] = [reply.get("code"), reply.get("seat")]
            if reply["type"] == "joined":
                push = await player.next("room", room=room)
                seats = [seat | {"stand_in_ms": None} for seat in push["seats"]]
                told[name][room].append(push | {"seats": seats})
                if push["status"] != "waiting":
                    update = await player.next("update", room=room)
                    told[name][room].append(update | {"clock_ms": None})
    matches = {match["match_id"] for name in players for match in told[name]["history"]["matches"]}
    for match_id in sorted(matches):
        told[match_id] = await anna.do("replay", match_id=match_id)
    oldest = told["Anna"]["history"]["matches"][-1]["match_id"]
    told["review"] = await anna.do("review", match_id=oldest)
    return told, players


async def test_todays_server_tells_all_that_the_release_told_and_plays_on(
    release, stored, serve, connect, tmp_path
):
    old = serve(env=release.env, data=copy_of_the_fixture(tmp_path / "old"), **UNCHANGING)
    expected, _ = await all_that_can_be_read(old, connect)
    assert (expected["Eve"]["code"], expected["Gone"]["code"]) == ("banned", "unknown_token")
    assert "Tricheuse" in expected["reports"] and expected["review"]["done"]

    server = serve(**stored, **UNCHANGING)
    told, players = await all_that_can_be_read(server, connect)
    assert list(breaks.in_data(expected, told)) == []

    server.settings["bot_delay"] = 0
    server.restart()
    (room,) = told["Heir"]["rooms"]
    names = [name for name in players if room in told[name]["rooms"]]
    back = [await connect(server, token=PLAYERS[name]["token"]) for name in names]
    for player in back:
        await player.do("join", room=room)
    await asyncio.gather(*(player.play(room) for player in back))
    record = (await back[0].do("record", room=room))["record"]
    assert "The record holds" in release.tablee("verify", "-", input=json.dumps(record))


SAVE_ON_A_COMPUTER = """
import asyncio, pathlib, sys
from tablee_clients.sdk import connect
from tablee_clients.terminal.settings import Settings

async def main(url, folder):
    async with connect(url, "Léa", token_file=folder / "tokens.json") as client:
        room = await client.create("devine")
        await room.start()
        settings = Settings(name="Léa", language="fr", server=url, room=room.code)
        settings.save(folder / "settings.json")
        print(client.welcome.player, room.code)

asyncio.run(main(sys.argv[1], pathlib.Path(sys.argv[2])))
"""


async def test_the_sdks_and_the_terminals_files_lead_back_to_the_match(release, serve, tmp_path):
    server, folder = serve(env=release.env), tmp_path / "computer"
    player, room = release.python("-c", SAVE_ON_A_COMPUTER, server.url, folder).split()
    # Killed, it leaves its last commits in the write-ahead log.
    server.env = {}
    server.restart()
    async with sdk_connect(server.url, token_file=folder / "tokens.json") as client:
        assert (client.welcome.player, client.welcome.rooms) == (player, (room,))
    async with playing(folder, None, name=None, language=None) as terminal:
        await terminal.sees("À vous de jouer")
        await terminal.sees(room)


async def test_the_names_of_barred_players_can_be_erased_from_what_it_stored(
    release, stored, serve, connect
):
    server = serve(env=release.env, **stored, **UNCHANGING)
    heir = await connect(server, token=PLAYERS["Heir"]["token"])
    (room,) = heir.welcome["rooms"]
    await (await connect(server, token=PLAYERS["Pest"]["token"])).do("forget")
    await heir.do("join", room=room)
    assert (await heir.next("room"))["seats"][2]["name"] == "Pest"

    server.env = {}
    heir = await connect(server.restart(), token=heir.token)
    await heir.do("join", room=room)
    await heir.next("room", where=lambda push: push["seats"][2]["name"] == "?")
