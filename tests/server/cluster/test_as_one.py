"""Two nodes, and players who can't tell."""

import asyncio

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tests.harness.cluster import Cluster
from tests.harness.server import with_grace
from tests.harness.waiting import until

SECRET = "a-long-enough-secret"


@pytest.fixture(scope="module")
def pair(tmp_path_factory, postgres, valkey):
    folder, settings = (
        tmp_path_factory.mktemp("pair"),
        {"lease_seconds": 600, "leaderboard_opponents": 1},
    )
    with (
        postgres.database() as url,
        Cluster(folder, url, valkey.url, admin_secret=SECRET) as cluster,
    ):
        cluster.add(settings, settings)
        yield cluster
        cluster.check_logs()


@pytest.fixture
async def players(pair, connect):
    left, right = pair.nodes
    return await connect(left, "Anna"), await connect(right, "Ben", codec="msgpack")


def admin(node, *words):
    words = ["admin", *words, "--server", node.url]
    result = CliRunner().invoke(app, words, env={"TABLEE_ADMIN_SECRET": SECRET})
    assert result.exit_code == 0, result.output
    return result.output


def listed(page):
    return [listing["room"] for listing in page["rooms"]]


@pytest.mark.parametrize("game", ["devine", "49.3"])
async def test_a_match_is_played_watched_and_recorded_across_nodes(pair, players, connect, game):
    anna, ben = players
    room = await anna.create(game, bots=1)
    watchers = [await connect(pair.nodes[1], "Watcher") for _ in range(2)]
    await ben.do("join", room=room.lower())
    for watcher in watchers:
        assert (await watcher.do("join", room=room, watch=True))["seat"] is None
    assert await ben.refused("start", room=room) == "not_host"
    await anna.do("start", room=room)
    ends = await asyncio.gather(*(one.play(room) for one in (anna, ben, *watchers)))
    assert [end["seat"] for end in ends] == [0, 2, None, None]
    assert [end["result"] for end in ends] == [ends[0]["result"]] * 4
    records = [(await player.do("record", room=room))["record"] for player in players]
    assert records[0] == records[1] and len(records[0]["moves"]) == ends[0]["seq"] - 1
    assert await ben.refused("join", room="AAAAAA") == "no_such_room"


async def test_requests_keep_their_order_and_each_reply_comes_before_its_pushes(players):
    anna, ben = players
    room = await anna.create("devine")
    for label, kind in enumerate(["join", "leave", "join"]):
        await ben.send({"type": kind, "id": str(label), "room": room})
    heard = [await ben.receive() for _ in range(5)]
    assert [(message["type"], message.get("re")) for message in heard] == [
        *[("joined", "0"), ("room", None), ("ok", "1"), ("joined", "2"), ("room", None)]
    ]


async def test_a_token_works_anywhere_and_presence_follows_its_sockets(pair, players, connect):
    anna, ben = players
    room = await anna.create("devine", turn_seconds=30)
    await ben.do("join", room=room)
    ben.vanish()
    await anna.next("room", where=lambda push: not push["seats"][-1]["connected"])
    elsewhere = await connect(pair.nodes[1], token=anna.token)
    assert elsewhere.welcome["rooms"] == [room]
    await elsewhere.do("configure", room=room, hints=True)
    assert (await anna.next("room", hints=True))["turn_seconds"] == 30
    await elsewhere.do("configure", room=room, turn_seconds=None)
    await anna.next("room", turn_seconds=None)


async def test_chat_and_the_hosts_word_reach_the_other_node(players):
    anna, ben = players
    room = await anna.create("devine")
    await ben.do("join", room=room)
    await ben.do("say", room=room, text="Ça va ? 🂡")
    said = await anna.next("said", name="Ben", text="Ça va ? 🂡")
    assert (await ben.do("chat", room=room))["lines"] == [said]
    await anna.do("remove", room=room, player=ben.id, bar=True)
    assert (await ben.next("removed"))["reason"] == "barred"
    assert await ben.refused("say", room=room, text="Hé !") == "not_joined"


async def test_the_lobby_shows_the_rooms_of_every_node(players):
    anna, ben = players
    await ben.do("lobby", follow=True)
    room = await anna.create("devine", listed=True)
    await ben.next("lobby_changed", where=lambda page: room in listed(page))
    anna.vanish()
    await ben.next("lobby_changed", where=lambda page: room not in listed(page))


async def test_strangers_on_different_nodes_are_matched_once_and_rated_once(pair, connect):
    people = [await connect(pair.nodes[number % 2], f"P{number}") for number in range(8)]

    async def play(player):
        await player.do("quick_match", game="devine")
        room = (await player.next("matched"))["room"]
        await player.do("join", room=room)
        await player.play(room)
        return room

    rooms = await asyncio.gather(*map(play, people))
    assert [rooms.count(room) for room in rooms] == [2] * 8
    await until(lambda: pair.counts(ratings=8))
    for player in people[:2]:
        standings = (await player.do("leaderboard", game="devine"))["standings"]
        assert [standing["matches"] for standing in standings] == [1] * 8


async def test_an_operator_acts_through_any_node(pair, players, connect):
    anna, ben = players
    left, right = pair.nodes
    room = await anna.create("devine")
    await ben.do("join", room=room)
    await ben.do("report", room=room, player=anna.id, reason="Too good")
    assert "Too good" in admin(right, "reports") and room in admin(right, "rooms")
    admin(left, "announce", "Bonsoir")
    for player in players:
        await player.next("announcement", text="Bonsoir")

    admin(left, "ban", ben.id)
    assert await ben.closed() == 4003
    assert await (await connect(right)).refused("hello", token=ben.token) == "banned"
    admin(right, "close", room)
    assert (await anna.next("removed"))["reason"] == "closed"


async def test_a_player_who_is_forgotten_on_one_node_is_gone_from_all(pair, players, connect):
    anna, ben = players
    room = await anna.create("devine")
    twin = await connect(pair.nodes[0], token=ben.token)
    await twin.do("join", room=room)
    await anna.next("room", where=lambda push: len(push["seats"]) == 2)
    anna.inbox.clear()
    await ben.do("forget")
    assert await twin.closed() == 4001
    await anna.next("room", where=lambda push: len(push["seats"]) == 1)


async def test_a_rename_and_a_seat_taken_back_cross_the_nodes(cluster, connect):
    owner, other = cluster.add({"command": with_grace(0)}, {"command": with_grace(0)})
    anna = await connect(owner, "Anna")
    room = await anna.create("devine")
    await anna.do("start", room=room)
    anna.vanish()
    heir = await connect(other, "Heir")
    await heir.do("join", room=room, watch=True)
    await heir.next("room", claims_go_to="server")
    await heir.do("claim", room=room, player=anna.id)
    await heir.do("grant", room=room, player=heir.id)
    await connect(owner, "Héritier", token=heir.token)
    assert (await heir.next("renamed"))["name"] == "Héritier"
    await heir.next("room", where=lambda push: push["seats"][0]["name"] == "Héritier")

    anna = await connect(other, token=anna.token)
    await anna.do("join", room=room, watch=True)
    await anna.do("reclaim", room=room)
    await anna.next("update", seat=0)
    anna.inbox.clear()
    await asyncio.to_thread(owner.stop)
    assert (await anna.next("update"))["seat"] == 0
    cluster.check_logs()


async def test_replacing_a_token_closes_its_connections_on_every_node(pair, players, connect):
    anna, ben = players
    room = await ben.create("devine")
    await anna.do("join", room=room)
    thieves = [await connect(node, token=anna.token) for node in pair.nodes]
    for thief in thieves:
        await thief.do("join", room=room)
    await anna.do("replace_token", token=(token := anna.id + "x" * 32))
    assert [await thief.closed() for thief in thieves] == [4002, 4002]
    await anna.do("say", room=room, text="Still here")
    right = pair.nodes[1]
    assert await (await connect(right)).refused("hello", token=anna.token) == "unknown_token"
    assert (await connect(right, token=token)).welcome["rooms"] == [room]
