"""Tournaments and the deal of the day, with their people on different nodes."""

import asyncio
from contextlib import AsyncExitStack

from tablee_clients.sdk import connect as sdk
from tests.harness.relay import first
from tests.harness.tournaments import agree, points_from, records_of


async def test_a_tournament_runs_across_nodes_and_outlives_the_one_that_runs_its_tables(cluster):
    doomed, *others = cluster.add({}, {}, {})
    async with AsyncExitStack() as stack:
        founder = await stack.enter_async_context(sdk(doomed.url, "Founder"))
        own = await founder.create_tournament("49.3", 2, duplicate=True, watch=True)
        people = [
            await stack.enter_async_context(sdk(others[number % 2].url, f"P{number}"))
            for number in range(8)
        ]
        entries = await asyncio.gather(*(one.join_tournament(own.code) for one in people))
        await own.start_stage()
        killed = asyncio.Event()

        async def choose(update):
            if update.match == 1:
                doomed.kill()
                killed.set()
            return first(update)

        playing = asyncio.gather(*(entry.play(choose) for entry in entries))
        await killed.wait()
        token = founder.welcome.token
        tabs = [await stack.enter_async_context(sdk(node.url, token=token)) for node in others]
        screens = [await tab.join_tournament(own.code, watch=True) for tab in tabs]
        await screens[0].until(lambda state: state.status == "between_stages")
        await asyncio.gather(*(screen.request("start_stage", stage=2) for screen in screens))
        finals = await playing
        stages = await records_of(people[0].request, finals[0].model_dump())
    assert all(final.standings == finals[0].standings for final in finals)
    assert agree(finals[0].model_dump()["standings"], points_from(stages, duplicate=True))
    assert await cluster.counts(rooms=6, matches=18, held_back=0)
    cluster.check_logs()


async def test_all_nodes_deal_one_set_and_give_a_player_one_attempt(cluster, connect):
    one, other = cluster.add({}, {})
    anna, ben = await connect(one, "Anna"), await connect(other, "Ben")
    askers = anna, await connect(other, token=anna.token), ben
    replies = await asyncio.gather(*(asker.insist("daily", game="49.3") for asker in askers))
    assert replies[0]["room"] == replies[1]["room"] != replies[2]["room"]
    assert len({(await asker.next("room"))["commitment"] for asker in askers}) == 1
    for _ in range(3):
        await ben.play(replies[2]["room"])
    assert await anna.refused("record", room=replies[2]["room"]) == "held_back"
    assert (await ben.do("daily_results", game="49.3"))["streak"] == 1
    today = (await anna.do("daily_results", game="49.3"))["today"]
    assert {line["bot"] or line["name"] for line in today["standings"]} == {
        "Ben",
        "easy",
        "normal",
        "hard",
    }
    cluster.check_logs()
