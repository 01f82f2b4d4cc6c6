"""What a room is like after it has changed hands, and what a node keeps or asks for meanwhile."""

import asyncio
import contextlib
import gc
import secrets
from functools import partial

from tablee_server.cluster import forwarder, remote_members, subscription
from tablee_server.cluster.node import Node
from tablee_server.config.settings import Settings
from tablee_server.db.postgres import Postgres
from tablee_server.runtime.clock import SteadyClock
from tests.harness.application import LocalPlayer, application
from tests.harness.cluster import lobby_shows
from tests.harness.server import with_grace
from tests.harness.waiting import until


async def test_everyone_is_put_back_as_they_were(cluster, connect):
    cluster.settings |= {"lease_seconds": 600, "command": with_grace(0)}
    old, new = cluster.add({}, {})
    founder = await connect(old, "Anna")
    room = await founder.create("devine")
    anna = await connect(new, token=founder.token)
    screen = await connect(new, token=founder.token)
    ben, lost, heir, gone = [await connect(new, name) for name in ("Ben", "Léa", "Léa", "Gus")]
    await anna.do("resume", room=room)
    for player in (ben, lost, gone):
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
    assert await lobby_shows(gone, room)
    assert await cluster.owner_of(room) is new
    cluster.check_logs()


async def test_a_newcomer_learns_the_lobby_and_a_dead_nodes_rooms_leave_it(cluster, connect):
    (doomed,) = cluster.add({})
    anna = await connect(doomed, "Anna")
    room = await anna.create("devine", listed=True)
    (newcomer,) = cluster.add({})
    ben = await connect(newcomer, "Ben")
    await until(lambda: lobby_shows(ben, room))
    doomed.kill()
    await until(lambda: lobby_shows(ben))
    assert (await ben.insist("join", room=room))["seat"] == 1


async def test_a_link_that_comes_back_restarts_clocks_and_brings_word_of_removals(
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
    timed = await anna.create("devine", turn_seconds=60)
    await removed.do("join", room=timed)
    await anna.do("start", room=timed)
    await anna.next("update")
    link.cut()
    await anna.do("remove", room=room, player=removed.id)
    await anna.do("remove", room=room, player=barred.id, bar=True)
    link.mend()
    assert (await removed.next("removed"))["reason"] == "removed"
    assert (await barred.next("removed"))["reason"] == "barred"
    assert (await anna.next("update", seq=1))["clock_ms"] > 59_000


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

    async def renewed_since(seen):
        return await cluster.query(latest, "lease$") != seen

    async def five_renewals():
        for _ in range(5):
            await until(partial(renewed_since, await cluster.query(latest, "lease$")))

    async def a_move():
        seq = (await cluster.query("SELECT seq FROM rooms"))[0][0]
        for player in (anna, ben):
            if legal := (await player.next("update", seq=seq))["legal"]:
                await player.insist("move", room=room, seq=seq, action=legal[0])

    # A node's own chores, such as expiry, may fall within a first try.
    await until(lambda: silent("(queries|commits)$", five_renewals))
    await until(lambda: silent("queries$", a_move))
    assert not await silent("commits$", a_move)


class InProcess(contextlib.AsyncExitStack):
    """A node but for its sockets, whose memory a test can look through."""

    async def start(self, database_url, bus):
        database, clock = await Postgres.open(database_url, alone=False), SteadyClock()
        self.push_async_callback(database.close)
        self.callback(clock.stop)
        node = await Node.prepare(database, bus, lease_seconds=600)
        self.application = application(
            Settings(), database, clock, secrets.token_bytes, topology=node
        )
        self.push_async_callback(self.application.stop)
        await self.application.start()
        return LocalPlayer(self, {"name": "Anna"})


async def test_nothing_is_kept_of_those_who_have_gone(database_url, valkey):
    def kept():
        gc.collect()
        return sum(
            type(o)
            in (remote_members.RemoteMember, subscription.RemoteSubscription, forwarder._RemoteRoom)
            for o in gc.get_objects()
        )

    async def reply(guest, kind, **fields):
        label = guest.request(kind, **fields)
        await until(lambda: guest.replies(label))
        return guest.replies(label)[0]

    async with InProcess() as left, InProcess() as right:
        anna, ben = [await node.start(database_url, valkey.url) for node in (left, right)]
        room = (await reply(anna, "create", game="devine"))["room"]
        await reply(ben, "ping")
        leaver, removed, asker = ben.again(), ben.again(), ben.again()
        for guest, kind in (
            (leaver, "join"),
            (leaver, "leave"),
            (removed, "join"),
            (asker, "chat"),
        ):
            await reply(guest, kind, room=room)
        await reply(asker, "join", room="AAAAAA")
        await reply(anna, "remove", room=room, player=ben.player)
        await reply(ben, "join", room=room)
        await until(lambda: kept() == 2 * 3)
        for guest in (anna, ben):
            await guest.vanish()
        await until(lambda: kept() == 0)
