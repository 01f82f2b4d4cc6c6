"""A game has raised the version of its rules, and its rooms hold matches of the old one."""

import pytest

from tablee_engine.devine import Devine
from tablee_engine.forty_nine_three import FortyNineThree
from tests.server.features.matchmaking.test_quick_match import matched, ratings
from tests.server.features.players.test_players import dump


async def set_rules(app, version):
    game = Devine()
    game.rules = version
    app.games = {"devine": game}
    await app.restart()


async def test_a_finished_room_opens_gives_its_record_and_plays_again(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    await app.play_out(anna, ben)
    record = await anna.do("record", room=code)
    await set_rules(app, 2)

    await (anna := anna.again()).do("join", room=code)
    assert (anna.room["status"], anna.room["played"], anna.all("update")) == ("waiting", 1, [])
    assert (await anna.do("record", room=code))["record"] == record["record"]
    for kind in ("replay", "review"):
        assert "version 1 of" in (await anna.ask(kind, match_id=record["match_id"]))["message"]
    await ben.again().do("leave", room=code)
    await anna.do("start", room=code)
    await app.play_out(anna)
    again = (await anna.do("record", room=code))["record"]
    assert (again["match"], again["rules"], again["players"]) == (1, 2, ["Anna"])


async def test_an_unfinished_match_ends_as_abandoned_with_its_moves(app):
    code, anna, _ = await app.table("devine", "Anna", "Ben")
    await anna.move()
    for _ in range(2):
        await set_rules(app, 2)
        record = (await anna.again().do("record", room=code))["record"]
        assert (record["rules"], len(record["moves"])) == (1, 1)
        assert record["result"] == {"winners": [], "scores": [0, 0], "ended": "abandoned"}
    await set_rules(app, 1)
    await (anna := anna.again()).do("join", room=code)
    assert anna.update["result"] == record["result"]


async def test_a_rated_one_ends_by_itself_and_costs_nobody_anything(app):
    code, stayer, leaver = await matched(app, "devine", "Anna", "Ben")
    await leaver.do("leave", room=code)
    await set_rules(app, 2)
    await app.wait(120)
    assert (app.live, await ratings(stayer), await ratings(leaver)) == (set(), [], [])
    assert (await stayer.again().do("history"))["matches"][0]["result"]["ended"] == "abandoned"


@pytest.mark.parametrize("lacking", ["version 2 of the rules", "Its game, devine,"])
async def test_a_server_that_lacks_what_a_match_needs_says_so_and_leaves_it_whole(app, lacking):
    await set_rules(app, 2)
    code, anna = await app.table("devine", "Anna")
    if "version" in lacking:
        await set_rules(app, 1)
    else:
        app.games = {"49.3": FortyNineThree()}
        await app.restart()
    reply = await anna.again().ask("join", room=code)
    assert reply["code"] == "broken_room" and lacking in reply["message"]
    await set_rules(app, 2)
    await (anna := anna.again()).do("join", room=code)
    await anna.move()


async def test_a_deletion_meanwhile_erases_a_name_and_costs_the_others_nothing(app):
    await set_rules(app, 2)
    code, gone, ben = await app.table("devine", "Zéphyrine", "Ben")
    await set_rules(app, 1)
    await gone.again().do("forget")
    assert "Zéphyrine" not in dump(app)
    await set_rules(app, 2)
    await app.wait(3)
    await (ben := ben.again()).do("resume", room=code)
    assert ben.room["host"] == ben.player
    assert (await app.play_out(ben))["ended"] == "played"
