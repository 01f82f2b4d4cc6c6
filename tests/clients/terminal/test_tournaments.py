"""A tournament, played, watched and run on screen against a real server."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from tablee_clients.sdk import connect
from tablee_clients.terminal.screens import room as room_screen
from tests.clients.terminal.player import playing
from tests.harness.relay import against_bots, first


@pytest.fixture
async def person(server):
    async with AsyncExitStack() as stack:
        yield lambda name: stack.enter_async_context(connect(server.url, name))


@pytest.fixture
async def evening(person):
    """Tom organises and has entered. His table waits for him, since he makes no move."""
    tom = await person("Tom")
    return await tom.create_tournament("49.3", 2, title="[b]Club")


async def close_stage(tournament):
    await tournament.request("close_stage")
    await tournament.until(lambda state: state.status != "playing")


async def test_it_is_taken_to_each_table_and_back_until_the_final_result(
    evening, tmp_path, monkeypatch
):
    monkeypatch.setattr(room_screen, "LAST_RESULT_MS", 0)
    async with playing(tmp_path, evening.link) as player:
        await player.sees("The organiser will start")
        assert "[b]Club" in player.screen and "Start stage" not in player.screen
        tom = asyncio.create_task(evening.play(first))
        await evening.start_stage()
        await player.sees("Match 1 of 3")
        for end in "Match 2 of 3", "Match 3 of 3", "After stage 1 of 2":
            await player.finish(end)
        await evening.start_stage()
        await player.sees("Match 1 of 3")
        await evening.request("close_stage")
        own = next(line for line in (await tom).standings if line.name == "Léa")
        place = {1: "1st of 2", 2: "2nd of 2"}[own.rank]
        await player.sees(f"You finish {place}")
        assert player.notices == []
        await player.choose("Home")
        await player.click(place)
        await player.sees("Final results")


async def test_the_organiser_starts_and_closes_a_stage_in_french(server, person, tmp_path):
    async with connect(server.url, "Léa", token_file=tmp_path / "tokens.json") as lea:
        made = await lea.create_tournament("49.3", 2, title="Club", duplicate=True)
    async with playing(tmp_path, server.url, language="fr") as player:
        await player.click("Club")
        await player.sees("au moins deux joueurs")
        await (await person("Tom")).join_tournament(made.code)
        await player.choose("Lancer la ronde 1")
        await player.sees("Partie 1 sur 3")
        await player.choose("Menu")
        await player.sees("Réagir")
        assert "Abandonner" not in player.screen
        await player.choose("Classement", "Clore la ronde", "Faire finir")
        await player.sees("Après la ronde 1 sur 2")
        await player.sees("%")


async def test_someone_late_types_the_code_leaves_comes_back_and_is_removed(
    evening, person, tmp_path
):
    await (await person("Papi")).join_tournament(evening.code)
    await evening.start_stage()
    async with playing(tmp_path, evening.link.partition("#")[0]) as player:
        await player.choose("Join")
        await player.type(evening.code.lower())
        await player.sees("will play from the next one.")
        await player.choose("Home")
        await player.sees("What shall we play?")
        await close_stage(evening)
        await evening.start_stage()
        await player.sees("Match 1 of 3")
        await player.choose("More", "Standings", "Leave", "Leave the tournament")
        await player.sees("You have left the tournament")
        await player.choose("Come back")
        await player.sees("Match 1 of 3")
        await evening.request("remove_entrant", player=player.app.screen.client.welcome.player)
        await player.sees("The organiser has removed you")
        assert player.notices == []
    async with playing(tmp_path, evening.link) as player:
        await player.sees("The organiser has removed you")


async def test_started_again_it_is_back_and_someone_absent_must_say_so(server, evening, tmp_path):
    async with playing(tmp_path, evening.link) as player:
        await player.sees("You are in, Léa!")
    await evening.start_stage()
    async with playing(tmp_path, None) as player:
        await player.sees("Match 1 of 3")
    async with connect(server.url, token_file=tmp_path / "tokens.json") as lea:
        await (await lea.join(evening.state.room)).leave()
    await (await anext(evening.rooms())).play_all(first)
    async with playing(tmp_path, None) as player:
        await player.sees("Are you still there?")
        await player.choose("Come back")
        await player.sees("You are in, Léa!")


async def test_a_finished_table_gives_way_to_the_next(evening, tmp_path):
    async with playing(tmp_path, evening.link) as player:
        await player.sees("You are in, Léa!")
        await evening.start_stage()
        await player.sees("Match 1 of 3")
        await close_stage(evening)
        await player.sees("That was the last match.")
        assert not any(label in player.screen for label in ("Review", "Play again", "Ready"))
        await evening.start_stage()
        await player.sees("Match 1 of 3")
        assert player.app.screen.room.code == evening.state.room
        assert player.notices == []


async def test_the_pause_between_matches_ends_when_it_is_ready(serve, tmp_path):
    server = serve("--no-rate-limits", bot_delay=10)
    async with connect(server.url, "Tom") as tom, connect(server.url, "Papi") as papi:
        evening = await tom.create_tournament("49.3", 1)
        entered = evening, await papi.join_tournament(evening.code)
        others = asyncio.gather(*(tournament.play(first) for tournament in entered))
        async with playing(tmp_path, evening.link) as player:
            await player.sees("You are in, Léa!")
            await evening.start_stage()
            await player.sees("Match 1 of 3")
            await player.finish("Match 2 of 3 in ")
            await player.choose("Ready")
            await player.sees("49.3 · Match 2 of 3")
            await evening.request("close_stage")
            await others


async def test_another_match_is_not_interrupted(server, evening, tmp_path):
    async with connect(server.url, "Léa", token_file=tmp_path / "tokens.json") as lea:
        room = await against_bots(lea)
    async with playing(tmp_path, evening.link) as player:
        await player.choose("Home")
        await player.click(room.code)
        await player.sees("Your turn")
        await evening.start_stage()
        await player.until(lambda: "stage has started" in "".join(player.notices))
        assert player.app.screen.room.code == room.code


async def test_a_watcher_is_not_entered_and_among_200_its_own_line_is_in_sight(
    server, relay, evening, tmp_path
):
    def crowded(message, _):
        if message["type"] == "tournament":
            line = message["standings"][0]
            crowd = [line | {"player": f"p{n}", "name": f"Guest {n:03}"} for n in range(198)]
            message["standings"] = [*crowd[:99], *message["standings"], *crowd[99:]]
        return [message]

    relay.tamper = crowded
    async with playing(tmp_path, f"{relay.url}#standings/{evening.code}") as player:
        await player.sees("You are watching")
        assert len(evening.state.standings) == 1
        await player.choose("Play in it")
        await player.sees("You are in, Léa!")
        assert "Guest 000" in player.screen and "  Léa  " in player.screen
        for _ in range(20):
            player.app.simulate_key("pagedown")
        await player.sees("Guest 197")
        assert "  Léa  " in player.screen


async def test_an_older_server_is_asked_for_nothing_new(relay, tmp_path):
    def older(message, _):
        if message["type"] == "welcome":
            new = ("daily", "join_tournament")
            message["features"] = [name for name in message["features"] if name not in new]
        return [message]

    relay.tamper = older
    async with playing(tmp_path, f"{relay.url}#tournament/K7M2QX") as player:
        await player.sees("What shall we play?")
        assert "does not offer that" in player.notices[0] and "Deal of the day" not in player.screen
        await player.choose("Join")
        await player.type("K7M2QX")
        await player.until(lambda: "no table with this code" in "".join(player.notices))
        assert relay.sent("join_tournament") == []
