"""An invited program at its table: it has no say, and is let go when it is not needed."""

import pytest

from tablee_server.features.programs.bookings import CHECK_SECONDS
from tablee_server.features.programs.release import ASLEEP_SECONDS, AWAY_SECONDS, IDLE_SECONDS
from tests.server.features.programs.test_inviting import listed


async def seated(app, *names, rooms=1, start=True, **fields):
    """The code, the program, and the people. The program sits next to the host."""
    code, anna = await app.table("devine", "Anna", start=False, **fields)
    deep = await app.program("Deep", "devine", rooms=rooms)
    await anna.invite(deep, code)
    others = [await app.guest(name) for name in names]
    for other in others:
        await other.do("join", room=code)
    if start:
        await anna.do("start", room=code)
    return code, deep, anna, *others


def reasons(program):
    return [push["reason"] for push in program.all("removed")]


async def test_it_never_becomes_the_host(app):
    code, deep, anna, ben = await seated(app, "Ben")
    assert await anna.refused("configure", room=code, host=deep.player) == "not_allowed"
    await anna.vanish()
    await app.wait(61)
    assert deep.room["host"] == ben.player
    await anna.again().do("leave", room=code)
    await (screen := await app.guest("Screen")).do("join", room=code, watch=True)
    await ben.do("leave", room=code)
    assert screen.room["host"] is None
    assert deep.player not in {push["host"] for push in screen.all("room") + deep.all("room")}


async def test_it_has_no_vote_and_decides_nothing_about_people(app):
    code, deep, anna, ben = await seated(app, "Ben")
    await ben.vanish()
    await app.wait(16)
    assert deep.room["may"] == []
    for type in "stand_in", "claim":
        assert await deep.refused(type, room=code, player=ben.player) == "not_allowed"
    assert await deep.refused("give_up", room=code, agree=False) == "not_allowed"
    await anna.do("give_up", room=code)
    assert anna.update["result"]["ended"] == "abandoned"


async def test_a_claim_does_not_wait_for_it_and_nobody_can_claim_its_seat(app):
    code, deep, anna = await seated(app)
    await anna.vanish()
    await (back := await app.guest("Anna", local=True)).do("join", room=code, watch=True)
    await app.wait(16)
    await back.do("claim", room=code, player=anna.player)
    assert back.room["claims_go_to"] == "server"
    assert await deep.refused("grant", room=code, player=back.player) == "not_allowed"
    await deep.vanish()
    await app.wait(16)
    assert await back.refused("claim", room=code, player=deep.player) == "not_allowed"


async def test_it_is_always_ready_for_a_rematch_among_strangers(open_app):
    app = await open_app(public=True)
    code, deep, anna = await seated(app, listed=True)
    await app.play_out(anna, deep)
    await deep.do("ready", room=code, ready=False)
    assert anna.room["needs_ready"] and not anna.room["last"]["rated"]
    await anna.do("start", room=code)


async def test_it_is_sent_away_when_the_game_changes(app):
    code, deep, anna = await seated(app, start=False)
    await anna.do("configure", room=code, options={"lives": True})
    assert len(anna.room["seats"]) == 2
    await anna.do("configure", room=code, game="49.3")
    assert (len(anna.room["seats"]), reasons(deep)) == (1, ["removed"])


async def test_a_room_sleeps_without_its_people_and_calls_it_back_with_them(app):
    code, deep, anna = await seated(app, listed=True)
    reader = await app.guest("Reader")
    await anna.vanish()
    assert deep.room["paused"] and (await reader.do("lobby"))["rooms"] == []
    await app.wait(ASLEEP_SECONDS + CHECK_SECONDS)
    assert (reasons(deep), app.live, await listed(reader)) == (["asleep"], set(), ["Deep"])
    await app.wait(3600)
    await (anna := anna.again()).do("resume", room=code)
    assert len(deep.all("invited")) == 2
    await deep.do("accept", room=code)
    await app.play_out(anna, deep)
    assert set(app.movers(code)) == {"player"}


async def test_a_room_that_wakes_waits_its_turn_for_a_full_program(app):
    code, deep, anna = await seated(app)
    await anna.vanish()
    await app.wait(ASLEEP_SECONDS + CHECK_SECONDS)
    other, ben = await app.table("devine", "Ben", start=False)
    await ben.invite(deep, other)
    await anna.again().do("resume", room=code)
    assert [push["room"] for push in deep.all("invited")] == [code, other]
    await ben.do("remove", room=other, player=deep.player)
    assert [push["room"] for push in deep.all("invited")] == [code, other, code]


@pytest.mark.parametrize(("start", "reason"), [(False, "ended"), (True, "asleep")])
async def test_it_is_free_at_once_when_everyone_has_left(app, start, reason):
    code, deep, anna = await seated(app, start=start)
    await anna.do("leave", room=code)
    assert (reasons(deep), await listed(anna)) == ([reason], ["Deep"])
    await app.wait(3)
    assert app.live == set()


async def test_two_programs_play_for_a_host_who_only_watches(app):
    code, deep, anna = await seated(app, start=False, watch=True)
    await anna.invite(blue := await app.program("Blue", "devine"), code)
    await anna.do("start", room=code)
    await app.wait(ASLEEP_SECONDS + CHECK_SECONDS)
    assert not anna.room["paused"] and await app.play_out(deep, blue)
    await anna.vanish()
    await app.wait(ASLEEP_SECONDS + CHECK_SECONDS)
    assert reasons(deep) == reasons(blue) == ["asleep"]


async def test_after_a_restart_it_is_called_to_its_seat_and_is_still_a_guest(app):
    code, deep, anna = await seated(app)
    await app.restart()
    await (anna := anna.again()).do("resume", room=code)
    await (deep := deep.again()).do("take_invitations", games=["devine"])
    assert [message["type"] for message in deep.inbox] == ["ok", "invited"]
    await deep.do("accept", room=code)
    await anna.do("give_up", room=code)
    assert anna.room["status"] == "finished"


async def test_one_that_stays_offline_is_stood_in_for_and_then_loses_its_seat(app):
    code, deep, anna = await seated(app)
    await deep.vanish()
    await app.wait(AWAY_SECONDS + CHECK_SECONDS)
    await anna.do("stand_in", room=code, player=deep.player)
    await app.play_out(anna)
    await app.wait(AWAY_SECONDS - 1)
    assert (anna.room["status"], len(anna.room["seats"])) == ("finished", 2)
    await app.wait(CHECK_SECONDS + 1)
    assert len(anna.room["seats"]) == 1


async def test_an_idle_table_loses_only_a_program_that_is_full_and_can_ask_it_back(app):
    code, deep, anna = await seated(app, rooms=2)
    await app.wait(IDLE_SECONDS + CHECK_SECONDS)
    assert reasons(deep) == []
    other, ben = await app.table("devine", "Ben", start=False)
    await ben.invite(deep, other)
    await app.wait(CHECK_SECONDS)
    assert deep.all("removed") == [{"type": "removed", "room": code, "reason": "ended"}]
    assert {"what": "invite", "player": deep.player, "wait_ms": 0} in anna.room["may"]
    await anna.invite(deep, code)
    await app.wait(IDLE_SECONDS - CHECK_SECONDS * 2)
    assert anna.room["seats"][1]["state"] == "present"


@pytest.mark.parametrize("trick", ["reconnect", "invite another"])
async def test_only_play_lets_a_table_keep_a_program_that_is_full(app, trick):
    code, deep, anna = await seated(app, start=False)
    await app.wait(IDLE_SECONDS - 100)
    if trick == "reconnect":
        await anna.vanish()
        await anna.again().do("resume", room=code)
    else:
        await anna.invite(await app.program("Blue", "devine"), code)
    await app.wait(100 + CHECK_SECONDS)
    assert reasons(deep) == ["ended"]


async def test_the_time_for_which_it_was_let_go_does_not_count_as_idle(app):
    code, deep, anna = await seated(app)
    await (await app.guest("Screen")).do("join", room=code, watch=True)
    await anna.vanish()
    await app.wait(IDLE_SECONDS * 2)
    await anna.again().do("resume", room=code)
    await deep.do("accept", room=code)
    await app.wait(IDLE_SECONDS - CHECK_SECONDS)
    assert reasons(deep) == ["asleep"]


async def test_nobody_can_skip_while_it_plays(app):
    code, deep, anna = await seated(app)
    assert "skip" not in [offer["what"] for offer in anna.room["may"]]
    assert await anna.refused("skip", room=code) == "not_allowed"
    await deep.do("leave", room=code)
    await anna.do("skip", room=code)
