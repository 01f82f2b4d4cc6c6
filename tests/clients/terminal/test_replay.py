"""A short match of 49.3, from its start with bots to its result, its replay and its record."""

import subprocess

from tests.clients.terminal.player import playing
from tests.harness.server import TABLEE


async def a_short_match(player):
    await player.choose("New table", "49.3")
    await player.sees("Rounds (empty")
    for field, text in ("#option-0", "0"), ("#option-2", "1"):
        player.app.screen.query_one(field).value = text
    await player.choose("Open the table", "Start with 2 bots")
    await player.sees("Round 1 of 1")


async def test_its_result_outlasts_enter_and_its_history_goes_with_the_game(server, tmp_path):
    async with playing(tmp_path, server.url) as player:
        await a_short_match(player)
        await player.sees("From •, you can.")
        await player.choose("More", "Turn the aid off")
        await player.until(lambda: "•" not in player.screen)
        await player.press("down")
        await player.finish()
        await player.press("enter", "enter", "enter", "tab")
        await player.type("Bravo")
        await player.sees("Léa › Bravo")
        assert "Winning side: M" in player.screen and "→" in player.screen
        await player.choose("Game and options", "Devine", "Save")
        await player.sees("Devine · table")
        assert "Bravo" in player.screen and "→" not in player.screen


async def test_the_host_sets_the_pace_and_skips_the_wait(serve, tmp_path):
    async with playing(tmp_path, serve(bot_delay=60).url) as player:
        await a_short_match(player)
        await player.choose("More", "Pace of the bots", "Slow")
        await player.until(lambda: player.app.screen.room.state.pace == "slow")
        await player.choose("Skip to my turn")
        await player.sees("Your turn")


async def test_it_is_replayed_with_its_review_and_its_record_verifies(
    server, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    async with playing(tmp_path, server.url) as player:
        await a_short_match(player)
        await player.finish()
        await player.choose("Review")
        await player.sees("Move 0 of 21")
        match = player.app.screen.match
        assert " ".join(map(str, match.positions[0].view["hands"][1])) in " ".join(
            player.screen.split()
        )
        await player.press("enter")
        await player.sees("Move 1 of 21")
        await player.press("end")
        await player.sees("Move 21 of 21")
        await player.until(lambda: len(match.notes) == 21)
        agrees = match.notes[-1].best == match.record.moves[-1].action
        await player.sees("clearly better" if agrees else "choice")
        await player.choose("Save the record")
        path = tmp_path / f"tablee-{match.id}.json"
        await player.until(lambda: f"The record is in {path}" in player.notices)
        subprocess.run([*TABLEE, "verify", path], check=True)
        await player.press("escape")
        await player.choose("More", "Leave")
        await player.click("replay  49.3")
        await player.sees("Replay of 49.3")
    async with playing(tmp_path, f"{server.url}#replay/{match.id}") as player:
        await player.sees("Replay of 49.3")
        await player.press("escape")
        await player.sees("What shall we play?")
