"""Coming, going, and meeting people."""

import json
import stat

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee_clients.sdk import connect
from tablee_clients.terminal.people import tell_apart
from tests.clients.terminal.player import playing
from tests.harness.paths import ROOT
from tests.harness.relay import against_bots
from tests.harness.server import with_grace


async def test_started_again_it_is_back_in_its_seat(server, tmp_path):
    async with playing(tmp_path, server.url) as player:
        await player.choose("New table", "Devine", "Open the table", "Start")
        await player.sees("Your turn")
        code = player.app.screen.room.code
        await player.press("f2")
    async with playing(tmp_path, None, name=None, language=None) as player:
        await player.sees("À vous de jouer")
        assert code in player.screen
    settings = tmp_path / "settings.json"
    kept = {"format": 1, "name": "Léa", "language": "fr", "server": server.url, "room": code}
    kept |= {"tournament": None, "options": {"devine": {}}}
    assert json.loads(settings.read_bytes()) == kept
    assert stat.S_IMODE(settings.stat().st_mode) == 0o600


async def test_it_asks_for_the_password_and_plays_on_after_a_crash(serve, tmp_path):
    server = serve("--no-rate-limits", password="sésame")
    async with playing(tmp_path, server.url) as player:
        await player.sees("This server needs its password.")
        await player.type("sésame")
        await player.choose("New table", "Devine", "Open the table", "Start")
        await player.sees("Your turn")
        server.kill()
        await player.sees("Offline")
        await player.press("h", "l")
        server.start()
        await player.sees("Léa: higher.")
        assert "Offline" not in player.screen
        assert player.app.screen.room.update.seq == 2


async def test_names_and_chat_stay_plain_text(server, relay, tmp_path):
    def with_escapes(message, _):
        return [json.loads(json.dumps(message).replace("ESC", "\\u001b[2J"))]

    relay.tamper = with_escapes
    name = "[red]&x{name}[/]ESC"
    async with connect(server.url, name) as host, playing(tmp_path, relay.url) as player:
        room = await host.create("devine", listed=True)
        await room.say("[@click=app.quit]hi")
        await player.click("[red]&x{name}[/][2J")
        await player.sees("[@click=app.quit]hi")
        await player.press("tab")
        await player.type("[b]salut[/b] ESC")
        await player.sees("Léa › [b]salut[/b] [2J")
        await player.choose("More", "Report")
        await player.choose("[red]&x{name}[/][2J")
        await room.start()
        await player.sees("[red]&x{name}[/][2J is to move")
        assert "\x1b" not in player.screen


async def test_namesakes_are_told_apart_and_a_removed_player_is_back_home(server, tmp_path):
    async with connect(server.url, "Léa") as host, playing(tmp_path, server.url) as player:
        room = await host.create("devine")
        await player.choose("Join")
        await player.type("ZZZZZZ")
        await player.until(lambda: "no table with this code" in "".join(player.notices))
        await player.type(room.code.lower())
        await player.sees("Léa (2)")
        await room.until(lambda state: len(state.seats) == 2)
        await room.request("remove", player=room.state.seats[1].player)
        await player.sees("What shall we play?")
        assert "The host has removed you from this table." in player.notices


async def test_a_watcher_sees_no_hand_and_can_claim_an_absent_players_seat(serve, tmp_path):
    server = serve(command=with_grace(0))
    async with connect(server.url, "Tom") as host:
        room = await host.create("49.3")
        async with connect(room.link, "Léa") as lost:
            await lost.join()
        await room.add_bot()
        await room.start()
        async with playing(tmp_path, room.link) as player:
            await player.sees("Léa away")
            assert "keep the round" not in player.screen
            await player.choose("More", "Ask for the seat of", "Léa")
            await room.until(lambda state: state.claims)
            await room.request("grant", player=room.state.claims[0].player)
            await player.sees("keep the round")


async def test_a_quick_match_can_be_cancelled_or_found_and_then_left(server, tmp_path):
    async with connect(server.url, "Tom") as other, playing(tmp_path, server.url) as player:
        await player.choose("Quick match", "49.3")
        await player.sees("Waiting for players: 1 of 3")
        await player.choose("Cancel", "Ratings", "Devine")
        await player.sees("Esc Back")
        await player.press("escape")
        await player.choose("Quick match", "49.3")
        await player.sees("Waiting for players: 1 of 3")
        room = await other.quick_match("49.3", bots=True)
        await player.sees(f"table {room.code}")
        await player.choose("More", "Leave")
        await player.sees("your seat")


async def test_a_wrong_address_is_explained_and_can_be_corrected(server, tmp_path):
    async with connect(server.url, "Tom") as host:
        room = await against_bots(host)
        async with playing(tmp_path, None, name=None) as player:
            await player.sees("Your name")
            await player.type("Léa")
            await player.type("a b")
            await player.sees("is not a server’s address")
            await player.type(server.url + "nowhere")
            await player.sees("No Tablée server answers there.")
            await player.type(room.link)
            await player.sees("Tom is to move")


@pytest.mark.parametrize(
    ("address", "settings", "cause"),
    [("a b", "{}", "not a server's address"), ("localhost", '{"format": 2}', "newer Tablée")],
)
def test_the_command_refuses_bad_input_in_one_line(tmp_path, address, settings, cause):
    (tmp_path / "settings.json").write_text(settings)
    result = CliRunner().invoke(app, ["play", address, "--data", str(tmp_path)])
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert (tmp_path / "settings.json").read_text() == settings


async def test_it_goes_back_to_its_rated_match_and_tells_a_forfeit(server, tmp_path):
    async with connect(server.url, "Tom") as tom:
        async with playing(tmp_path, f"{server.url}#quick/devine") as player:
            room = await tom.quick_match("devine")
            await player.sees(room.code)
        async with playing(tmp_path, f"{server.url}#quick/devine") as player:
            await player.sees(room.code)
            await player.choose("More", "Leave")
            await player.sees("forfeit this rated match")
            await player.press("escape", "escape")
            await room.leave()
            await player.finish("Léa wins!")
            await player.sees("rating +")
            await player.sees("Tom left or ran out of time")


async def test_it_is_told_of_its_granted_seat_and_takes_it_back(serve, tmp_path):
    server = serve(command=with_grace(0))
    async with connect(server.url, "Papi") as papi, connect(server.url, "Tom") as tom:
        room = await papi.create("devine", {"first": 1})
        async with playing(tmp_path, room.link) as player:
            await room.until(lambda state: len(state.seats) == 2)
            await room.start()
        watching, lea = await tom.join(room.code, watch=True), room.state.seats[1].player
        await watching.until(lambda _: watching.may("claim", lea))
        await watching.request("claim", player=lea)
        await room.request("grant", player=tom.welcome.player)
        async with playing(tmp_path, None) as player:
            await player.sees("seat was given to someone else")
            await player.choose("Take my seat back")
            await player.sees("Your turn")


def test_names_that_look_the_same_are_told_apart():
    for kind, pairs in json.loads((ROOT / "tests/clients/lookalikes.json").read_bytes()).items():
        for pair in pairs:
            assert ("(2)" in tell_apart(pair)[1]) == (kind == "same"), pair


async def test_it_undoes_neither_a_rename_nor_a_deletion(server, tmp_path):
    async with playing(tmp_path, server.url) as player:
        await player.sees("What shall we play?")
    tokens = (tmp_path / "tokens.json").read_bytes()
    (token,) = json.loads(tokens)["tokens"].values()
    async with connect(server.url, "Léonie", token=token) as elsewhere:
        async with playing(tmp_path, server.url, name=None) as player:
            await player.sees("What shall we play?")
            await player.sees("Léonie")
        await elsewhere.request("forget")
    async with playing(tmp_path, server.url, name=None) as player:
        await player.sees("does not know this identity")
    assert (tmp_path / "tokens.json").read_bytes() == tokens
