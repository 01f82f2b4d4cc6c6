"""A node of the release and one of today, in one cluster, as in the middle of an upgrade."""

import asyncio

import pytest


@pytest.fixture
def nodes(release, cluster):
    cluster.settings["lease_seconds"] = 600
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
    update = await ben.next("update")
    ben.inbox.clear()
    await asyncio.to_thread(owner.stop)
    await ben.insist("chat", room=room)
    assert (await ben.next("update"))["view"]["hand"] == update["view"]["hand"]
    for player in (anna, ben):
        await player.insist("give_up", room=room)
    assert (await anna.next("room", status="finished"))["seat"] == 0
    cluster.check_logs()


@pytest.mark.parametrize("owner", ["old", "new"])
async def test_resume_works_whichever_owns_the_room(cluster, nodes, connect, owner):
    old, new = nodes
    anna = await connect(old if owner == "old" else new, "Anna")
    room = await anna.create("devine")
    ben = await connect(old, "Ben")
    await ben.do("join", room=room)
    ben.vanish()

    back, screen = await connect(new, token=ben.token), await connect(new, token=ben.token)
    assert (await back.do("resume", room=room))["seat"] == 1
    assert (await screen.do("resume", room=room, watch=True))["seat"] is None
    await anna.do("remove", room=room, player=ben.id)
    assert (await back.next("removed"))["reason"] == "removed"
    assert await back.refused("resume", room=room) == "not_seated"
    cluster.check_logs()
