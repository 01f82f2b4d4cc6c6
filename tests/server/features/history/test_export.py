"""Older pages of a history, a player's own data, and `tablee export`."""

import asyncio
import json
import shutil

import pytest
from typer.testing import CliRunner

from tablee.command import app as tablee
from tablee_server.db.postgres import Postgres
from tablee_server.features.history import export, service
from tablee_server.rooms.held_back import hold_back
from tests.harness.application import FlakySqlite
from tests.harness.paths import ROOT
from tests.harness.stores import Seeder

DAY = 86_400


def run(*words, **options):
    return CliRunner().invoke(tablee, list(map(str, words)), catch_exceptions=False, **options)


async def pages(player, request):
    found = [await player.do(request)]
    while found[-1]["next"]:
        found.append(await player.do(request, before=found[-1]["next"]))
    return found


async def test_every_match_is_on_one_page_even_if_many_ended_at_once(open_app, monkeypatch):
    app = await open_app(rate_limits=False)
    code, anna = await app.table("devine", "Anna", start=False, options={"deck": [1, 2, 3, 4, 5]})
    for number in range(104):
        await anna.do("start", room=code)
        await app.play_out(anna)
        await app.wait(number % 30 == 0)
    # As a node of an older version leaves them.
    app.database.execute("UPDATE match_seats SET finished = NULL WHERE match_id < '2'")
    history = await pages(anna, "history")
    assert [len(page["matches"]) for page in history] == [50, 50, 4]
    matches = [match for page in history for match in page["matches"]]
    assert len({match["match_id"] for match in matches}) == 104
    assert [match["at"] for match in matches] == sorted((m["at"] for m in matches), reverse=True)
    assert await anna.refused("history", before="yesterday") == "bad_request"

    monkeypatch.setattr(service, "EXPORTED_MOVES", 30)
    exported = await pages(anna, "export")
    assert len(exported) > 3
    assert [m["match_id"] for p in exported for m in p["matches"]] == [
        m["match_id"] for m in matches
    ]


async def test_ones_own_data_has_no_token_and_no_seed_that_is_held_back(app):
    _, anna = await app.table("devine", "Anna")
    await app.play_out(anna)
    await app.wait(1)
    room = (await anna.do("daily", game="devine"))["room"]
    await app.play_out(anna)
    data = await anna.do("export")
    assert (data["player"], data["name"], data["address"]) == (anna.player, "Anna", anna.address)
    assert [match["record"] is None for match in data["matches"]] == [True, False]
    seeds = [
        seed for (seed,) in app.database.query("SELECT seed FROM matches WHERE room = $1", room)
    ]
    assert not any(secret in str(data) for secret in [anna.welcome["token"], *seeds])
    assert run("verify", "-", input=json.dumps(data)).output.startswith("The record holds")


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_export_writes_released_records_beside_a_server(kind, request, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "PAGE", 2)
    url = kind == "postgres" and request.getfixturevalue("database_url")
    db = Seeder(await Postgres.open(url, alone=True) if url else FlakySqlite(tmp_path))

    async def exported(*flags):
        source = ["--database", url] if url else ["--data", tmp_path]
        result = await asyncio.to_thread(run, "export", *source, *flags)
        assert result.exit_code == 0 and result.stdout.isascii()
        return [json.loads(line)["match_id"] for line in result.stdout.splitlines()], result

    try:
        # From 2024-01-15, at 08:00 UTC.
        db.clock.set_date(-1096 * DAY)
        first = [await db.finish(await db.started("Léa\u202e", "Ben")) for _ in range(3)]
        db.clock.time += DAY
        other = await db.finish(await db.started("Anna", "Ben", "Zoé", game="49.3"))
        await db.database.write(hold_back((await db.finish(await db.started("Held"))).code))
        await db.move(await db.started("In play"))
        devine = sorted(room.match.id for room in first)

        every, result = await exported()
        assert every == [*devine, other.match.id] and "Left out 1" in result.stderr
        assert run("verify", "-", input=result.stdout).output == "All 4 records hold.\n"
        assert (await exported("--game", "devine"))[0] == devine
        assert (await exported("--until", "2024-01-15"))[0] == devine
        assert (await exported("--since", "2024-01-15T09:01+01:00"))[0] == [other.match.id]
        assert "such as" in (await exported("--game", "Devine"))[1].stderr
    finally:
        await db.database.close()


def test_it_reads_the_releases_database_and_leaves_it_as_it_is(tmp_path):
    source = ROOT / "tests/server/db/fixtures/version-1-full.db"
    file, output = shutil.copy(source, tmp_path / "tablee.db"), tmp_path / "all.jsonl"
    assert run("export", "--data", tmp_path, "--output", output).exit_code == 0
    assert run("verify", output).output.endswith("records hold.\n")
    assert file.read_bytes() == source.read_bytes()
    assert "exists already" in run("export", "--data", tmp_path, "--output", output).output


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "There is no database"),
        (["--since", "31/01/2027"], "such as 2027-01-31"),
        (["--since", "2027-02-01", "--until", "2027-01-31"], "later than"),
        (["--database", "postgresql://x"], "not both"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_file(tmp_path, flags, cause):
    result = run("export", "--data", tmp_path, "--output", tmp_path / "all.jsonl", *flags)
    assert result.exit_code and cause in result.output and not list(tmp_path.iterdir())
