"""A node of the release and one of today, in one cluster, as in the middle of an upgrade."""

import asyncio

import pytest

from tests.clients.terminal.player import playing
from tests.harness.cluster import lobby_shows
from tests.harness.invited import online
from tests.harness.waiting import until
from tests.server.admin.test_admin import SECRET
from tests.server.cluster.test_programs import lists
from tests.server.cluster.test_removal import expel


@pytest.fixture
def nodes(release, cluster):
    cluster.settings |= {"lease_seconds": 600, "admin_secret": SECRET}
    (old,) = cluster.add({"env": release.env})
    (new,) = cluster.add({})
    return old, new


@pytest.mark.parametrize("leaving", ["old", "new"])
async def test_a_match_is_played_across_both_and_outlives_its_owner(
    cluster, nodes, connect, leaving
):
    owner, other = nodes if leaving == "old" else reversed(nodes)
    founder = await connect(owner, "Anna")
    room = await founder.create("49.3", bots=1)
    anna, ben = await connect(other, token=founder.token), await connect(other, "Ben")
    for player in (anna, ben):
        await player.do("join", room=room)
    await anna.do("start", room=room)
    await ben.do("stand_in", room=room, player=ben.id)
    update = await ben.next("update")
    await ben.next("room", where=lambda push: push["seats"][-1]["stand_in"])
    ben.inbox.clear()
    await asyncio.to_thread(owner.stop)
    await ben.insist("chat", room=room)
    assert (await ben.next("update"))["view"]["hand"] == update["view"]["hand"]
    assert (await ben.next("room"))["seats"][-1]["stand_in"]
    await anna.insist("give_up", room=room)
    assert (await anna.next("room", status="finished"))["seat"] == 0
    cluster.check_logs()


@pytest.mark.parametrize("owner", ["old", "new"])
async def test_resume_works_whichever_owns_the_room(cluster, nodes, connect, owner):
    old, new = nodes
    anna = await connect(old if owner == "old" else new, "Anna")
    room = await anna.create("devine")
    ben = await connect(old, "Ben")
    await ben.do("join", room=room)
    await ben.do("ready", room=room, ready=False)
    ben.vanish()

    back, screen = await connect(new, token=ben.token), await connect(new, token=ben.token)
    assert ((await back.do("resume", room=room))["seat"], back.inbox) == (1, [])
    assert not (await back.next("room"))["seats"][1]["ready"]
    assert (await screen.do("resume", room=room, watch=True))["seat"] is None
    await anna.do("remove", room=room, player=ben.id)
    assert (await back.next("removed"))["reason"] == "removed"
    assert await back.refused("resume", room=room) == "not_seated"
    cluster.check_logs()


async def test_a_leave_that_follows_a_resume_at_once_is_the_last_word(nodes, connect):
    old, new = nodes
    anna = await connect(old, "Anna")
    room = await anna.create("devine")
    back = await connect(new, token=anna.token, codec="msgpack")
    for type in ("resume", "leave"):
        await back.send({"type": type, "room": room})
    replies = [await back.next(where=lambda message: "re" in message) for _ in range(2)]
    assert [reply["type"] for reply in replies] == ["joined", "ok"]
    assert (await back.do("history"))["rooms"] == []


@pytest.mark.parametrize("how", ["forget", "ban"])
@pytest.mark.parametrize("owner", ["old", "new"])
async def test_a_ban_a_deletion_and_the_lobby_cross_between_them(
    cluster, nodes, connect, owner, how
):
    owner, other = nodes if owner == "old" else reversed(nodes)
    anna = await connect(owner, "Anna")
    room = await anna.create("devine", listed=True)
    gone = await connect(other, "Zéphyrine")
    await until(lambda: lobby_shows(gone, room))
    await (tab := await connect(owner, token=gone.token)).do("join", room=room)
    anna.inbox.clear()
    await anna.next("room", where=lambda push: len(push["seats"]) == 2)
    await expel(how, other, gone)
    assert await tab.closed() == {"forget": 4001, "ban": 4003}[how]
    await anna.next("room", where=lambda push: len(push["seats"]) == 1)
    cluster.check_logs()


async def test_a_ban_that_an_older_owner_misreads_takes_the_seat_once_that_node_has_gone(
    nodes, connect
):
    old, new = nodes
    troll, ben = await connect(old, "Troll"), await connect(new, "Ben")
    room = await troll.create("devine")
    await ben.do("join", room=room)
    await (screen := await connect(old, token=troll.token)).do("join", room=room, watch=True)
    await screen.do("leave", room=room)
    await expel("ban", new, troll)
    await asyncio.to_thread(old.stop)
    await ben.next("room", host=ben.id, where=lambda push: len(push["seats"]) == 1)


async def test_what_only_today_stores_outlasts_an_older_owner_and_yields_to_it(
    cluster, nodes, connect
):
    old, new = nodes
    anna, ben = await connect(new, "Anna"), await connect(new, "Ben")
    room = await anna.create("devine")
    await ben.do("join", room=room)
    await anna.do("configure", room=room, stand_ins=False)
    await anna.do("start", room=room)
    await ben.do("leave", room=room)
    await asyncio.to_thread(new.stop)
    await (await connect(old, token=ben.token)).insist("join", room=room)
    await asyncio.to_thread(old.stop)

    anna = await connect(await asyncio.to_thread(new.start), token=anna.token)
    await anna.insist("resume", room=room)
    push = await anna.next("room")
    assert (push["stand_ins"], push["seats"][1]["state"]) == (False, "away")
    cluster.check_logs()


async def test_an_older_node_never_runs_a_daily_set_as_an_ordinary_room(nodes, connect):
    old, new = nodes
    anna = await connect(new, "Anna")
    room = (await anna.do("daily", game="devine"))["room"]
    await asyncio.to_thread(new.stop)
    there = await connect(old, token=anna.token)
    assert (await there.persist("join", room=room))["code"] == "broken_room"
    await asyncio.to_thread(old.stop)
    anna = await connect(await asyncio.to_thread(new.start), token=anna.token)
    assert (await anna.insist("daily", game="devine"))["room"] == room


async def test_an_older_node_plays_beside_a_program_and_never_matches_it_with_people(
    cluster, nodes, connect
):
    old, new = nodes
    async with online(new.url) as (deep, _):
        anna, ben = await connect(new, "Anna"), await connect(old, "Ben")
        await until(lambda: lists(anna, "Deep"))
        await deep.request("quick_match", game="devine")
        await ben.do("quick_match", game="devine")
        assert (await ben.next("queue"))["waiting"] == 1
        elsewhere = await ben.create("devine")
        back = await connect(new, token=ben.token)
        program = deep.welcome.player
        assert await back.refused("invite", room=elsewhere, player=program) == "unavailable"
        room = await anna.create("devine", options={"deck": [1, 2, 3, 4, 5]})
        await anna.do("invite", room=room, player=program)
        await ben.do("join", room=room)
        await anna.do("start", room=room)
        await asyncio.gather(anna.play(room), ben.play(room))
        assert "matched" not in [message["type"] for message in ben.inbox]
    cluster.check_logs()


async def test_todays_terminal_plays_on_the_releases_server(release, serve, tmp_path):
    server = serve(env=release.env)
    async with playing(tmp_path, server.url) as player:
        await player.choose("New table", "Devine", "Open the table", "Add a bot", "Easy")
        await player.sees("Arsène")
        await player.choose("Start")
        await player.finish()
        await player.choose("More", "Leave", "Quick match", "Devine")
        await player.sees("1 of 2")
