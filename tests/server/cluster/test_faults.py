"""Whatever fails while rooms play and clients retry, the store holds all that anyone saw."""

import asyncio
import signal

from tests.harness.cluster import lobby_shows
from tests.harness.waiting import until

FOR_EVER = 600


def health(node):
    return node.get_json("healthz")


async def table(connect, owner, other, **options):
    """A match whose room is on one node, and whose two players are both on another."""
    founder = await connect(owner, "Anna")
    room = (await founder.insist("create", game="devine", **options))["room"]
    anna, ben = await connect(other, token=founder.token), await connect(other, "Ben")
    for player in (anna, ben):
        await player.insist("join", room=room)
    await anna.insist("start", room=room)
    founder.vanish()
    for player in (anna, ben):
        player.update = await player.next("update")
    return room, *sorted((anna, ben), key=lambda player: not player.update["legal"])


def first_move(player):
    update = player.update
    return {"room": update["room"], "seq": update["seq"], "action": update["legal"][0]}


async def test_a_killed_nodes_rooms_play_on_even_for_sockets_that_never_closed(cluster, connect):
    # Its lease can't lapse in this test's time: the others must see that it is dead.
    doomed, survivor, _ = cluster.add({"lease_seconds": FOR_EVER}, {}, {})
    async with cluster.tables() as tables:
        room, mover, waiter = await table(connect, doomed, survivor)
        await tables.all_move()
        doomed.kill()
        assert await mover.refused("move", **first_move(mover)) == "unavailable"
        again = await waiter.next("update")
        assert (again["seq"], again["events"]) == (waiter.update["seq"], [])
        await mover.insist("move", **first_move(mover))
        assert (await waiter.next("update", seq=again["seq"] + 1))["events"]
        await tables.all_move()
    assert await cluster.owner_of(room) is survivor
    await cluster.check(tables.ledger)


async def test_clocks_and_bots_outlive_their_node_even_with_nobody_there(cluster, connect):
    doomed, survivor = cluster.add(
        {"public": True, "bot_delay": 60}, {"public": True, "bot_delay": 0.05}
    )
    timed, _, waiter = await table(connect, doomed, survivor, turn_seconds=5)
    host = await connect(doomed, "Chloé")
    deserted = await host.create("devine", bots=1, listed=True)
    await host.do("start", room=deserted)
    await host.do("leave", room=deserted)
    doomed.kill()

    assert (await waiter.next("update"))["clock_ms"] > 4000, "the pause is charged to nobody"
    await waiter.next("update", seq=waiter.update["seq"] + 1)
    movers = "SELECT DISTINCT mover FROM moves WHERE room = $1"
    assert await cluster.query(movers, timed) == [("clock",)]
    assert await cluster.query(f"{movers} ORDER BY mover", deserted) == [("bot",), ("stand_in",)]
    cluster.check_logs()


async def test_a_node_that_wakes_past_its_lease_writes_nothing_and_catches_up(cluster, connect):
    frozen, other = cluster.add({}, {})
    async with cluster.tables() as tables:
        room, asleep, watching = await table(connect, frozen, frozen)
        await tables.all_move()
        frozen.process.send_signal(signal.SIGSTOP)
        # One player has two devices, and plays a different move on each.
        played, seq = first_move(asleep), asleep.update["seq"]
        rival = played | {"action": asleep.update["legal"][1]}
        await asleep.send({"type": "move", "id": "rival", **rival})
        awake = await connect(other, token=asleep.token)
        await awake.insist("move", **played)
        assert await cluster.owner_of(room) is other

        frozen.process.send_signal(signal.SIGCONT)
        assert (await asleep.next(re="rival"))["code"] in ("unavailable", "stale_move")
        for player in (asleep, watching):
            await player.next("update", seq=seq + 1)
        assert (await asleep.persist("move", **rival))["code"] == "stale_move"
        await asleep.insist("move", **played)
        await tables.all_move()
    assert await cluster.query("SELECT seq FROM moves WHERE room = $1", room) == [(seq,)]
    await cluster.check(tables.ledger)


async def test_nodes_that_restart_in_turn_hand_their_rooms_over(cluster, connect):
    # No lease can lapse in this test's time, so only a hand-over moves a room.
    nodes = cluster.add(*[{"lease_seconds": FOR_EVER}] * 2)
    async with cluster.tables() as tables:
        for node, following in zip(nodes, nodes[1:] + nodes[:1], strict=True):
            _, mover, waiter = await table(connect, node, following)
            assert await asyncio.to_thread(node.stop) == 0
            await mover.insist("move", **first_move(mover))
            await waiter.next("update", seq=waiter.update["seq"] + 1)
            assert not [message for message in waiter.inbox if message["type"] == "removed"]
            await tables.all_move()
            await asyncio.to_thread(node.start)
    assert await cluster.counts(nodes=2)
    await cluster.check(tables.ledger)


async def test_play_resumes_after_valkey_restarts_empty(cluster, valkey, connect):
    nodes = cluster.add({}, {})
    async with cluster.tables() as tables:
        room, mover, waiter = await table(connect, *nodes, listed=True)
        await tables.all_move()
        valkey.stop()
        assert await mover.refused("move", **first_move(mover)) == "unavailable"
        await until(lambda: all(health(node)["bus"].startswith("failing") for node in nodes))
        valkey.start()
        await mover.insist("move", **first_move(mover))
        await waiter.next("update", seq=waiter.update["seq"] + 1)
        await tables.all_move()
    await until(lambda: lobby_shows(waiter, room))
    await until(lambda: all(health(node)["status"] == "ok" for node in nodes))
    await cluster.check(tables.ledger)


async def test_a_node_that_alone_loses_valkey_for_a_moment_misses_nothing(
    cluster, valkey, wire, connect
):
    link = wire(valkey)
    cluster.settings["lease_seconds"] = FOR_EVER
    well, cut_off = cluster.add({}, {"bus": link.to(valkey.url)})
    async with cluster.tables() as tables:
        room, mover, waiter = await table(connect, well, cut_off)
        _, visitor, host = await table(connect, cut_off, well)
        leaver = await connect(cut_off, "Chloé")
        nearby = await connect(well, token=mover.token)
        robbed = await connect(cut_off, "Dora")
        thief, new_token = await connect(well, token=robbed.token), robbed.id + "a" * 32
        await tables.all_move()

        link.cut()
        assert await mover.refused("move", **first_move(mover)) == "unavailable"
        assert await visitor.refused("move", **first_move(visitor)) == "unavailable"
        assert await robbed.refused("replace_token", token=new_token) == "unavailable"
        await nearby.do("move", **first_move(mover))
        await (await connect(well, token=leaver.token)).do("forget")
        link.mend()

        await waiter.next("update", room=room, seq=waiter.update["seq"] + 1)
        await visitor.insist("move", **first_move(visitor))
        await host.next("update", seq=host.update["seq"] + 1)
        assert await leaver.closed() == 4001
        await robbed.insist("replace_token", token=new_token)
        assert await thief.closed() == 4002
        await tables.all_move()
    await cluster.check(tables.ledger)


async def test_a_node_whose_link_falls_silent_loses_its_rooms_then_sends_its_players_away(
    cluster, valkey, wire, connect
):
    link = wire(valkey)
    well, cut_off = cluster.add({}, {"bus": link.to(valkey.url), "lease_seconds": 1.5})
    room, mover, _ = await table(connect, cut_off, well)
    stranded = await connect(cut_off, "Chloé")
    link.silence()
    await mover.insist("move", **first_move(mover))
    assert await cluster.owner_of(room) is well
    assert await stranded.closed() == 1001
    link.mend()
    await until(lambda: cluster.counts(nodes=2))
    await (await connect(cut_off, "Chloé")).insist("join", room=room, watch=True)
    cluster.check_logs()


async def test_play_resumes_after_postgresql_restarts(cluster, postgres, connect):
    nodes = cluster.add({}, {})
    async with cluster.tables() as tables:
        _, mover, waiter = await table(connect, *nodes)
        await tables.all_move()
        postgres.stop()
        assert await mover.refused("move", **first_move(mover)) == "unavailable"
        assert await (await connect(nodes[0])).refused("hello", name="Chloé") == "unavailable"
        await until(lambda: all(health(node)["lease"] != "ok" for node in nodes))
        await asyncio.to_thread(postgres.start)
        await mover.insist("move", **first_move(mover))
        await waiter.next("update", seq=waiter.update["seq"] + 1)
        await tables.all_move()
    await until(lambda: all(health(node)["status"] == "ok" for node in nodes))
    await cluster.check(tables.ledger)


async def test_a_commit_whose_answer_is_lost_counts_once(cluster, postgres, wire, connect):
    link = wire(postgres)
    cluster.settings["lease_seconds"] = FOR_EVER
    nodes = cluster.add(*[{"database": link.to(cluster.database)}] * 2)
    room, mover, waiter = await table(connect, *nodes)
    link.lose_an_answer()
    assert await mover.refused("move", **first_move(mover)) == "unavailable"
    assert await cluster.counts(moves=1)
    assert (await waiter.next("update", seq=waiter.update["seq"] + 1))["room"] == room
    await mover.insist("move", **first_move(mover))
    assert await cluster.counts(moves=1)

    async with cluster.tables() as tables:
        for _ in range(4):
            await tables.all_move()
            link.lose_an_answer()
        await tables.all_move()
    assert link.answers_lost == 5
    await cluster.check(tables.ledger)
