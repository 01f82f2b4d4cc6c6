"""A program on one node, and its host on another."""

import asyncio

from tests.harness.invited import online
from tests.harness.waiting import until


async def lists(reader, *names):
    programs = (await reader.do("programs", game="devine"))["programs"]
    return [program["name"] for program in programs] == list(names)


async def test_a_program_is_invited_across_nodes_and_outlives_the_rooms_owner(cluster, connect):
    owner, other = cluster.add({}, {})
    async with online(other.url) as (deep, _):
        anna = await connect(owner, "Anna")
        await until(lambda: lists(anna, "Deep"))
        room = await anna.create("devine", options={"deck": [1, 2, 3, 4, 5]})
        await anna.do("invite", room=room, player=deep.welcome.player)
        await anna.do("start", room=room)
        anna = await connect(other, token=anna.token)
        await until(lambda: lists(anna))
        await asyncio.to_thread(owner.kill)
        await anna.insist("resume", room=room)
        await anna.play(room)
        await anna.do("leave", room=room)
        await until(lambda: lists(anna, "Deep"))
    cluster.check_logs()


async def test_a_new_node_hears_of_programs_and_a_dead_nodes_are_no_longer_listed(cluster, connect):
    (first,) = cluster.add({})
    async with online(first.url):
        (second,) = await asyncio.to_thread(cluster.add, {})
        anna = await connect(second, "Anna")
        await until(lambda: lists(anna, "Deep"))
        await asyncio.to_thread(first.kill)
        await until(lambda: lists(anna))
