from tablee_clients.sdk import DEVINE, connect
from tests.harness.relay import first, relayed


async def test_the_set_is_played_once_and_ready_cuts_its_pauses_short(serve):
    server = serve("--no-rate-limits", bot_delay=0.02)
    async with relayed(server.url) as relay, connect(relay.url, "Léa") as client:
        room = await client.daily(DEVINE)
        await room.play_all(first, DEVINE)
        assert room.state.schedule.finished
        assert len(relay.sent("ready")) == room.state.schedule.matches - 1
        again = await client.daily("devine")
        await again.play_all(first)
        results = await client.daily_results(DEVINE)
        assert results.today.attempt.room == again.code == room.code
        assert (len(results.today.attempt.matches), results.streak) == (results.matches, 1)


async def test_a_match_that_ended_while_offline_gives_its_result_though_it_is_held_back(
    server, relay
):
    async with connect(relay.url, "Léa") as phone:
        room = await phone.daily("devine")
        relay.tamper = lambda message, _: []
        async with connect(server.url, token=phone.welcome.token) as laptop:
            twin = await laptop.daily("devine")
            result = await twin.play(first)
            await twin.until(lambda state: state.match == 1)
        relay.lose_once(lambda message, _: True)
        assert await room.play(first) == result
        await room.play_all(first)
        assert room.state.schedule.finished and relay.sent("record") and relay.sent("history")
