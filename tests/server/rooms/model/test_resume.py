"""`resume` brings someone back to what they had, and to nothing more."""

import pytest


def names(guest):
    return [seat["name"] for seat in guest.room["seats"]]


async def test_it_gives_the_seat_back_from_a_stand_in_even_after_a_restart(app):
    code, anna, ben = await app.table("49.3", "Anna", "Ben", bots=1)
    await ben.vanish()
    await app.wait(15)
    await anna.do("stand_in", room=code, player=ben.player)
    await app.restart()
    back = ben.again()
    for _ in range(2):
        await back.do("resume", room=code)
    assert [message["type"] for message in back.inbox] == ["joined", "room", "update"] * 2
    assert (back.inbox[0]["seat"], back.update["view"]) == (1, ben.update["view"])
    assert not back.room["seats"][1]["stand_in"]


@pytest.mark.parametrize("ready", [False, True])
async def test_it_leaves_ready_as_it_was_and_join_does_not(app, ready):
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False)
    await ben.do("ready", room=code, ready=ready)
    await ben.vanish()
    await ben.again().do("resume", room=code)
    assert anna.room["seats"][1]["ready"] == ready
    await ben.again().do("join", room=code)
    assert anna.room["seats"][1]["ready"]


@pytest.mark.parametrize("how", ["removed", "left", "granted", "barred"])
async def test_it_says_when_the_seat_is_gone_and_takes_no_other(app, how):
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False)
    await ben.vanish()
    if how == "left":
        await ben.again().do("leave", room=code)
    elif how == "granted":
        await (heir := await app.guest("Heir")).do("join", room=code, watch=True)
        await app.wait(15)
        await heir.do("claim", room=code, player=ben.player)
        await anna.do("grant", room=code, player=heir.player)
    else:
        await anna.do("remove", room=code, player=ben.player, bar=how == "barred")
    back = ben.again()
    assert await back.refused("resume", room=code) == {"barred": how}.get(how, "not_seated")
    await anna.do("say", room=code, text="Not for Ben")
    assert "Ben" not in names(anna) and len(back.inbox) == 1


async def test_a_watcher_goes_on_watching_within_the_limit_on_watchers(open_app):
    app = await open_app(watchers_per_room=1)
    code, anna = await app.table("49.3", "Anna", bots=2)
    screen, zoe = anna.again(), await app.guest("Zoé")
    assert (await screen.do("resume", room=code, watch=True))["seat"] is None
    assert screen.update["view"]["hand"] is None
    assert await zoe.refused("resume", room=code, watch=True) == "room_full"


async def test_it_counts_against_the_rooms_of_a_connection(serve, connect):
    server = serve(rooms_per_player=1)
    anna, ben = await connect(server, "Anna"), await connect(server, "Ben")
    await anna.create("devine")
    assert "resume" in anna.welcome["features"]
    assert (
        await anna.refused("resume", room=await ben.create("devine"), watch=True) == "rate_limited"
    )
