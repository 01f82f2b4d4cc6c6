"""Starting on PostgreSQL, and moving there."""

import asyncio
import subprocess

import pytest

from tablee_clients.website import website
from tablee_server.config.loader import read_settings
from tablee_server.db.sqlite import Sqlite
from tablee_server.main import serving
from tablee_server.runtime.errors import CannotStart
from tests.harness.server import TABLEE, tablee_after
from tests.harness.services import PASSWORD, free_port, query
from tests.harness.stores import Seeder


async def refusal(tmp_path, **flags):
    (tmp_path / "app").mkdir(exist_ok=True)
    (tmp_path / "index.html").touch()
    settings = read_settings({"host": "127.0.0.1", "port": 0, "announce": False} | flags)
    with pytest.raises(CannotStart) as caught:
        async with serving(settings, website, print):
            pass
    assert "hush" not in str(caught.value) and "\n" not in str(caught.value)
    return str(caught.value)


async def test_a_service_that_cant_be_used_is_named_and_its_password_is_not(
    tmp_path, postgres, database_url, valkey
):
    database, nowhere = database_url, str(free_port())
    for url, cause in {
        database.replace(str(postgres.port), nowhere): f"127.0.0.1:{nowhere}: Connection refused",
        database.replace(PASSWORD, "hush"): "password authentication failed",
        postgres.url("absent"): '"absent" does not exist',
        f"{database}?sslmode=hush": "`sslmode` parameter must be",
        f"{database}?hush": "wrong option",
        database.replace(PASSWORD, "1/hush"): "percent-encoded",
        database.replace(PASSWORD, "a@hush"): "percent-encoded",
        database.replace(PASSWORD, "hush#"): "percent-encoded",
        database.replace(PASSWORD, "[hush]"): "percent-encoded",
        valkey.url: "should begin with postgresql://",
        f"jdbc:{database}": "should begin with postgresql://",
    }.items():
        assert cause in await refusal(tmp_path, database=url)
    for url, cause in {
        valkey.url.replace(str(valkey.port), nowhere): f"127.0.0.1:{nowhere}: Connection refused",
        valkey.url.replace(PASSWORD, "hush"): "invalid username-password pair",
        valkey.url.replace(f":{PASSWORD}@", ""): "uthentication required",
        f"{valkey.url}?hush=1": "wrong option",
        database: "should begin with redis://",
    }.items():
        assert cause in await refusal(tmp_path, database=database, bus=url)
    assert await query(database, "SELECT id FROM nodes") == []


async def test_a_single_server_needs_neither_driver(serve, connect, tmp_path):
    hidden = "import sys; sys.modules['asyncpg'] = sys.modules['redis'] = None"
    command = tablee_after(hidden)
    await (await connect(serve(command=command), "Anna")).create("devine")
    flags = ["--host=127.0.0.1", "--port=0", "--database=postgresql://127.0.0.1:1/tablee"]
    refused = subprocess.run([*command, "serve", *flags], capture_output=True, text=True)
    assert refused.returncode == 1
    assert refused.stderr == "--database needs an extra. In a clone: pip install '.[cluster]'\n"


async def transfer(data, url, status):
    command = [*TABLEE, "transfer", "--data", data, "--database", url]
    run = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
    assert run.returncode == status, run.stderr
    return run.stdout + run.stderr


async def test_a_match_begun_on_sqlite_ends_on_postgresql(serve, connect, database_url):
    embedded, url = serve(), database_url
    anna = await connect(embedded, "Anna")
    room = await anna.create("49.3", bots=2)
    await anna.do("start", room=room)
    await anna.play(room)
    record = (await anna.do("record", room=room))["record"]
    await anna.do("start", room=room)
    position = await anna.next("update", where=lambda update: update["legal"])
    assert "Another server is using" in await transfer(embedded.data, url, 1)
    embedded.stop()
    assert "players: 1, rooms: 1, matches: 2" in await transfer(embedded.data, url, 0)
    assert "nothing was copied" in await transfer(embedded.data, url, 1)

    back = await connect(serve(database=url), token=anna.token)
    await back.do("join", room=room)
    assert (await back.do("record", room=room))["record"] == record
    assert back.inbox[-1] == position | {"events": []}
    assert (await back.play(room))["result"]["ended"] == "played"


async def test_a_transfer_takes_every_row_of_every_table_or_none(tmp_path, database_url):
    url, source = database_url, Sqlite(tmp_path)
    assert "There is no database" in await transfer(tmp_path / "elsewhere", url, 1)
    await Seeder(source).fill()
    # The probe's row marks the file that it is in, and stays there.
    tables = await source.read(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'probe'"
    )
    rows = {table: await source.read(f"SELECT * FROM {table}") for (table,) in tables}
    assert all(rows.values()), "a table that this test leaves empty"
    await source.close()

    await transfer(tmp_path, url, 0)
    for table, expected in rows.items():
        copied = await query(url, f"SELECT * FROM {table}")
        assert sorted(row[: len(expected[0])] for row in copied) == sorted(expected)

    await query(url, f"TRUNCATE {', '.join(rows.keys() - {'reports'})}")
    assert "has reports already" in await transfer(tmp_path, url, 1)
    assert await query(url, "SELECT id FROM players") == []


async def test_a_node_that_lost_its_lease_to_an_upgrade_sends_its_players_away(cluster, connect):
    (node,) = cluster.add({})
    anna = await connect(node, "Anna")
    await cluster.query("UPDATE formats SET version = version + 1")
    await cluster.query("DELETE FROM nodes")
    assert await anna.closed() == 1001
    assert node.log.count("from a newer Tablée") == 1
    assert node.get_json("healthz")["status"] == "degraded"
    cluster.check_logs()
