"""The form for a game's options, and the numbers that are typed into it."""

import json

import pytest

from tablee_clients.terminal.numbers import UnreadableNumbers, read_numbers
from tests.clients.terminal.player import playing
from tests.harness import added_games
from tests.harness.paths import ROOT

CASES = json.loads((ROOT / "tests/clients/numbers.json").read_bytes())


@pytest.mark.parametrize(("text", "values"), CASES["read"])
def test_numbers_are_read_as_people_type_them(text, values):
    assert read_numbers(text) == values


@pytest.mark.parametrize(("text", "why", "part"), CASES["refused"])
def test_what_is_doubtful_is_named(text, why, part):
    with pytest.raises(UnreadableNumbers) as refused:
        read_numbers(text)
    assert (refused.value.why, refused.value.text) == (why, part)


async def test_a_deck_is_shown_as_understood_and_outlasts_another_game_and_run(server, tmp_path):
    deck = "1000, 2000, 5000, 5500, 6000"
    async with playing(tmp_path, server.url) as player:
        await player.choose("New table", "Devine")
        await player.sees(", 9, 10")
        await player.type("1 500 2 500 3 500")
        await player.sees("“1 500” could be one number or two")
        player.app.focused.value = "1 000, 2 000, 5 000, 5 500, 6 000"
        await player.sees(f"Read as 5 values: {deck}")
        assert "could be" not in player.screen
        await player.press("enter")
        await player.sees(f"Deck: {deck}")
        await player.choose("Game and options", "49.3", "Save")
        await player.sees("49.3 · table")
        await player.choose("Game and options", "Devine", "Save", "Start")
        await player.sees("5 cards, 1000 to 6000")
        await player.choose("More", "Leave")
        await player.sees("What shall we play?")
    async with playing(tmp_path, server.url) as player:
        await player.sees("What shall we play?")
        await player.press("n", "enter")
        await player.sees(deck)
        await player.click(deck)
        await player.type("")
        await player.choose("Start")
        await player.sees("Cards 1 to 15")


async def test_an_inherited_table_keeps_its_deck_and_its_host_their_own(server, connect, tmp_path):
    papi = await connect(server, "Papi")
    code = await papi.create("devine", options={"deck": [10, 20, 30, 40, 50]})
    async with playing(tmp_path, server.url) as player:
        await player.sees("What shall we play?")
        player.app.remember_options("devine", own := {"deck": [1, 2, 3, 4, 5]})
        await player.app.enter(code)
        await papi.do("leave", room=code)
        await player.choose("Game and options", "49.3", "Save")
        await player.sees("49.3 · table")
        await player.choose("Game and options", "Devine", "Save")
        await player.sees("Deck: 10, 20, 30, 40, 50")
        assert player.app.settings.options["devine"] == own


async def test_a_game_that_only_the_server_has_gets_a_real_form(serve, tmp_path):
    server = serve(env=added_games.install(tmp_path / "site"))
    async with playing(tmp_path, server.url) as player:
        await player.choose("New table", "Lowball")
        await player.click("slow")
        await player.click("fast")
        await player.click("60")
        await player.sees("From 30 to 104 cards.")
        await player.type("7")
        await player.sees("should be greater than")
        player.app.focused.value = "40"
        await player.press("tab")
        await player.type("1, 3")
        await player.sees("Lowball · table")
        options = {"pace": "fast", "deck_size": 40, "jokers": [1, 3], "bonus": None}
        assert player.app.screen.room.state.options == options
