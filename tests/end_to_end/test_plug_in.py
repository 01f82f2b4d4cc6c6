"""A third game, from a package of its own, gets all that ours get."""

import asyncio
import json
import subprocess
import sys

import pytest
from jsonschema import Draft202012Validator

from tablee_clients.sdk import connect
from tests.clients.examples.plug_in import EXAMPLES, tricks_folder, tricks_installed  # noqa: F401
from tests.clients.terminal.player import playing
from tests.harness.paths import ROOT
from tests.harness.relay import against_bots, first, relayed

pytestmark = pytest.mark.usefixtures("tricks_installed")


def python(*arguments):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_passes_the_property_suite():
    test = (EXAMPLES / "tricks" / "test_tricks.py").read_text()
    call = "test_tricks_keeps_the_promises_of_a_game(); print('passed')"
    assert python("-c", test + call) == "passed\n"


async def test_it_gets_storage_stand_ins_records_and_a_schema(serve, tmp_path):
    server = serve("--no-rate-limits")
    async with connect(server.url, "Léa") as lea, connect(server.url, "Tom") as tom:
        room = await lea.create("tricks", {"cards": 5}, turn_seconds=3600)
        left = await tom.join(room.code)
        await room.start()
        assert room.update.clock_ms > 0
        await left.leave()
        await room.move(room.update, room.update.legal[0])
        server.restart()
        assert sum((await room.play(first)).scores) == 5
        record = await room.record()
    async with relayed(server.url) as relay, connect(relay.url, "Léa") as lea:
        await (await against_bots(lea, "tricks", bots=3)).play(first)
    assert {(move.seat, move.by) for move in record.moves} == {(0, "player"), (1, "stand_in")}
    (tmp_path / "record.json").write_text(record.model_dump_json(), "utf-8")
    python("-m", "tablee", "verify", tmp_path / "record.json")
    schema = json.loads(python("-m", "tablee", "schema"))
    assert {"TricksView", "TricksPlay", "TricksOptions", "TricksPlayed"} <= set(schema["$defs"])
    for message in relay.requests + relay.answers:
        Draft202012Validator(schema).validate(message)


async def test_it_gets_tournaments_and_a_deal_of_the_day(serve):
    server = serve()
    async with connect(server.url, "Léa") as lea, connect(server.url, "Tom") as tom:
        tournament = await lea.create_tournament("tricks", 1, table_size=3, duplicate=True)
        other = await tom.join_tournament(tournament.code)
        await tournament.start_stage()
        final, _ = await asyncio.gather(tournament.play(first), other.play(first))
        await (await lea.daily("tricks")).play_all(first)
        today = (await lea.daily_results("tricks")).today
    assert (final.status, len(final.tables), len(final.standings)) == ("finished", 2, 2)
    assert today.attempt.rank and "normal" in {line.bot for line in today.standings}


async def test_a_terminal_without_it_plays_it_and_a_broken_game_is_skipped(
    serve, tmp_path, monkeypatch
):
    info = tmp_path / "site" / "broken-1.0.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: broken\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(
        "[tablee.games]\nbroken = broken:Game\n[tablee.web]\nbroken = broken:WEB\n"
    )
    (info.parent / "broken.py").write_text("raise RuntimeError('missing a card')")
    monkeypatch.setenv("PYTHONPATH", str(info.parent), prepend=":")
    server = serve("--no-rate-limits")
    assert "missing a card" in server.log and "'broken' in tablee.web" in server.log
    async with playing(tmp_path, server.url) as player:
        await player.choose("New table", "Tricks", "Open the table", "Add a bot", "Easy", "Start")
        await player.sees("play (card")
        await player.sees("hand")
        await player.finish()
        assert "Léa played (card" in player.screen


def test_where_it_is_installed_the_terminal_has_its_board_rules_and_words(serve, tmp_path):
    program = f"""
import asyncio, pathlib
from tests.clients.terminal.player import playing

async def main():
    async with playing(pathlib.Path({str(tmp_path)!r}), {serve().url!r}, language="fr") as player:
        await player.choose("Nouvelle table", "Plis")
        await player.sees("Cartes")
        await player.choose("Ouvrir la table", "Ajouter un robot", "Facile", "Commencer")
        for text in "Jouer le ", "Votre main", "0 pli":
            await player.sees(text)
        await player.press("f1")
        await player.sees("La plus forte remporte le pli")
        await player.press("escape")
        await player.sees("Votre main")
        await player.finish("Rejouer")
        await player.sees("remporte le pli.")

asyncio.run(main())
"""
    python("-c", f"import sys; sys.path.append({str(ROOT)!r})\n{program}")
