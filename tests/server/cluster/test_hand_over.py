"""What a room is like after it has changed hands, and what a node keeps or asks for meanwhile."""

import asyncio

from tests.harness.cluster import until


async def test_everyone_is_put_back_as_they_were(cluster, connect):
    old, new = cluster.add({"lease_seconds": 600}, {"lease_seconds": 600})
    founder = await connect(old, "Anna")
    room = await founder.create("devine")
    anna = await connect(new, token=founder.token)
    screen = await connect(new, token=founder.token)
    ben, lost, heir, gone = [await connect(new, name) for name in ("Ben", "Léa", "Léa", "Gus")]
    for player in (anna, ben, lost, gone):
        await player.do("join", room=room)
    for player in (screen, heir):
        await player.do("join", room=room, watch=True)
    await gone.do("leave", room=room)
    await ben.do("ready", room=room, ready=False)
    lost.vanish()
    await anna.next("room", where=lambda push: not all(s["connected"] for s in push["seats"]))
    await heir.do("claim", room=room, player=lost.id)
    await anna.do("grant", room=room, player=heir.id)
    await anna.do("configure", room=room, listed=True)
    for player in (anna, ben, heir, screen):
        await player.next("room", listed=True)
    for player in (anna, ben, heir, screen, gone):
        player.inbox.clear()

    await asyncio.to_thread(old.stop)
    for player, seat in ((anna, 0), (ben, 1), (heir, 2), (screen, None)):
        await player.insist("chat", room=room)
        push = await player.next("room", where=lambda p: all(s["connected"] for s in p["seats"]))
        assert (push["seat"], [s["ready"] for s in push["seats"]]) == (seat, [True, False, True])
    assert await gone.refused("chat", room=room) == "not_joined"
    assert [listing["room"] for listing in (await gone.do("lobby"))["rooms"]] == [room]
    assert await cluster.owner_of(room) is new
    cluster.check_logs()


async def test_a_newcomer_learns_the_lobby_and_a_dead_nodes_rooms_leave_it(cluster, connect):
    (doomed,) = cluster.add({})
    anna = await connect(doomed, "Anna")
    room = await anna.create("devine", listed=True)
    (newcomer,) = cluster.add({})
    ben = await connect(newcomer, "Ben")

    async def shows(*rooms):
        return [listing["room"] for listing in (await ben.do("lobby"))["rooms"]] == list(rooms)

    await until(lambda: shows(room))
    doomed.kill()
    await until(shows)
    assert (await ben.insist("join", room=room))["seat"] == 1


async def test_those_who_missed_their_removal_are_told_when_their_node_is_back(
    cluster, valkey, wire, connect
):
    link = wire(valkey)
    cluster.settings["lease_seconds"] = 600
    well, cut_off = cluster.add({}, {"bus": link.to(valkey.url)})
    anna = await connect(well, "Anna")
    room = await anna.create("devine")
    removed, barred = await connect(cut_off, "Ben"), await connect(cut_off, "Eve")
    for player in (removed, barred):
        await player.do("join", room=room)
    link.cut()
    await anna.do("remove", room=room, player=removed.id)
    await anna.do("remove", room=room, player=barred.id, bar=True)
    link.mend()
    assert (await removed.next("removed"))["reason"] == "removed"
    assert (await barred.next("removed"))["reason"] == "barred"


async def test_rooms_that_wait_cost_no_query_and_moves_cost_only_their_commit(cluster, connect):
    owner, other = cluster.add({}, {})
    anna, ben = await connect(owner, "Anna"), await connect(other, "Ben")
    room = await anna.create("devine")
    await ben.insist("join", room=room)
    await anna.insist("start", room=room)
    latest = "SELECT max(query_start) FROM pg_stat_activity WHERE application_name ~ $1"

    async def silent(lanes, during):
        before = await cluster.query(latest, lanes)
        await during()
        return await cluster.query(latest, lanes) == before

    async def five_renewals():
        for _ in range(5):
            seen = await cluster.query(latest, "lease$")
            while await cluster.query(latest, "lease$") == seen:
                await asyncio.sleep(0.1)

    async def a_move():
        seq = (await cluster.query("SELECT seq FROM rooms"))[0][0]
        for player in (anna, ben):
            if legal := (await player.next("update", seq=seq))["legal"]:
                await player.insist("move", room=room, seq=seq, action=legal[0])

    # A node's own chores, such as expiry, may fall within a first try.
    await until(lambda: silent("(queries|commits)$", five_renewals))
    await until(lambda: silent("queries$", a_move))
    assert not await silent("commits$", a_move)
