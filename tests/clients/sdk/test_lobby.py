import asyncio
from contextlib import AsyncExitStack

from tablee_clients.sdk import connect
from tablee_protocol.messages.hall import Queue
from tests.harness.relay import first
from tests.harness.waiting import until


async def queued(pushes):
    return await anext(push async for push in pushes if isinstance(push, Queue))


async def test_the_lobby_is_followed_across_a_lost_connection(server, relay):
    async with connect(relay.url, "Léa") as visitor, connect(server.url, "Tom") as host:
        pages = visitor.follow_lobby("49.3")
        await anext(pages)
        relay.lose_once(lambda message, _: message["type"] == "lobby_changed")
        room = await host.create("49.3", listed=True)
        await anext(page async for page in pages if room.code in str(page))
        await room.add_bot()
        listings = (one async for page in pages for one in page.rooms if one.room == room.code)
        assert (await anext(one async for one in listings if len(one.players) > 1)).free_seats == 1
        assert room.code in [listing.room for listing in (await host.lobby()).rooms]


async def test_a_quick_match_is_found_even_if_its_news_is_lost_and_then_rated(server, relay):
    relay.lose_once(lambda message, _: message["type"] == "matched")

    async def play(client):
        room = await client.quick_match("49.3")
        await room.play(first)
        return room.code

    async with AsyncExitStack() as stack:
        urls = (relay.url, server.url, server.url)
        clients = [await stack.enter_async_context(connect(url, "Léa")) for url in urls]
        assert len(set(await asyncio.gather(*map(play, clients)))) == 1
        assert len(relay.sent("quick_match")) == 1

        async def ratings():
            return (await clients[0].history()).ratings

        [rating] = await until(ratings)
        standings = (await clients[0].leaderboard("49.3")).standings
        assert {s.player: s.rating for s in standings}[clients[0].welcome.player] == rating.rating


async def test_cancelling_a_quick_match_leaves_the_queue(server):
    async with connect(server.url, "Léa") as lea, connect(server.url, "Tom") as tom:
        for client in (lea, tom):
            pushes = client.pushes()
            waiting = asyncio.create_task(client.quick_match("49.3"))
            assert (await queued(pushes)).waiting == 1
            waiting.cancel()
            await asyncio.wait([waiting])


async def test_a_quick_match_with_bots_starts_at_once(server):
    async with connect(server.url, "Léa") as client:
        room = await client.quick_match("49.3", bots=True)
        assert sum(bool(seat.bot) for seat in room.state.seats) == 2
        assert room.state.status == "playing"
