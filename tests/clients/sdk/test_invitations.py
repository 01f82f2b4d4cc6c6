import asyncio
from contextlib import aclosing

import pytest

from tablee_clients.sdk import Refusal, connect
from tests.harness.invited import online
from tests.harness.relay import first
from tests.harness.waiting import until


async def is_listed(host, program):
    return program.welcome.player in [one.player for one in await host.programs("devine")]


async def invited(host, program):
    await until(lambda: is_listed(host, program))
    room = await host.create("devine", {"deck": [1, 2, 3, 4, 5]})
    await room.invite(program.welcome.player)
    return room


async def test_program_is_sent_only_when_asked(relay):
    async with connect(relay.url, "Léa") as lea, connect(relay.url, "Deep", program=True) as deep:
        assert (lea.welcome.program, deep.welcome.program) == (False, True)
        assert ["program" in hello for hello in relay.sent("hello")] == [False, True]
        with pytest.raises(Refusal, match="Only a program"):
            await anext(lea.invitations("devine"))


async def test_a_program_plays_is_sent_away_and_takes_the_next_invitation(server):
    async with connect(server.url, "Léa") as host, online(server.url) as (deep, endings):
        room = await invited(host, deep)
        assert room.state.seats[1].program and not await is_listed(host, deep)
        await room.start()
        await room.play(first)
        await room.request("remove", player=deep.welcome.player)
        await room.invite(deep.welcome.player)
        await room.leave()
        await until(lambda: endings == ["removed", "ended"])


async def test_a_program_plays_on_and_is_listed_again_after_its_restart_and_the_servers(serve):
    server = serve()
    async with connect(server.url, "Léa") as host:
        async with online(server.url) as (deep, _):
            room = await invited(host, deep)
            await room.start()
        async with online(server.url, token=deep.welcome.token) as (deep, _):
            await room.until(lambda state: state.seats[1].connected)
            await asyncio.to_thread(server.restart)
            await room.play(first)
            assert {move.by for move in (await room.record()).moves} == {"player"}
            await room.leave()
            await invited(host, deep)


@pytest.mark.parametrize("fault", ["refused", "lost"])
async def test_an_acceptance_that_goes_wrong_is_made_again(server, relay, fault):
    if fault == "refused":
        relay.refuse_once("accept", "unavailable", 10)
    else:
        relay.lose_once(lambda _, request: request.get("type") == "accept")
    async with connect(server.url, "Léa") as host, online(relay.url) as (deep, _):
        room = await invited(host, deep)
        await room.start()
        await room.play(first)
        assert len(relay.sent("accept")) == 2


@pytest.mark.parametrize("lost", ["room", "ok"])
async def test_an_invitation_whose_answer_is_lost_is_made_again(server, relay, lost):
    async with connect(relay.url, "Léa") as host, online(server.url) as (deep, _):
        await until(lambda: is_listed(host, deep))
        room = await host.create("devine")
        relay.lose_once(lambda message, _: message["type"] == lost)
        await room.invite(deep.welcome.player)
        assert [seat.invited for seat in room.state.seats] == [False, True]
        assert len(relay.sent("invite")) == 2


async def test_the_offer_ends_with_the_loop_and_a_new_loop_finds_its_rooms(server):
    async with connect(server.url, "Léa") as host, connect(server.url, "D", program=True) as deep:
        async with aclosing(deep.invitations("devine")) as rooms:
            seat, _ = await asyncio.gather(anext(rooms), invited(host, deep))
            assert await is_listed(host, deep)
        assert not await is_listed(host, deep)
        async with aclosing(deep.invitations("devine")) as rooms:
            assert await anext(rooms) is seat
