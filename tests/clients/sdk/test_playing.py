import asyncio

import pytest

from tablee_clients.sdk import DEVINE, FORTY_NINE_THREE, Disconnected, Refusal, connect
from tablee_protocol.games import devine
from tablee_protocol.messages.talk import Said
from tests.harness.relay import against_bots, first


async def test_one_client_plays_both_games_at_once_with_their_own_types(server):
    def guess(update):
        return devine.Guess(call="higher" if update.view.table_top < 8 else "lower")

    async def lowest_card(update):
        assert len(update.view.hand) == update.view.hand_sizes[update.seat]
        return update.legal[0]

    async with connect(server.url, "Léa") as client:
        rooms = [await against_bots(client), await against_bots(client, "49.3", bots=2)]
        results = await asyncio.gather(
            rooms[0].play(guess, DEVINE), rooms[1].play(lowest_card, FORTY_NINE_THREE)
        )
        assert results == [(await room.record()).result for room in rooms]


async def test_a_watcher_gets_every_position_once_even_if_it_reads_late(server):
    async with connect(server.url, "Léa") as host, connect(server.url, "Tom") as watcher:
        room = await host.create("devine")
        watched = await watcher.join(room.code.lower(), watch=True)
        await room.start()
        await room.play(first)
        updates = [update async for update in watched.updates(DEVINE)]
        assert [u.seq for u in updates] == list(range(1, len((await room.record()).moves) + 2))
        assert isinstance(updates[0].events[0], devine.Started)


async def test_a_guest_joins_by_link_and_plays_match_after_match(server):
    async with connect(server.url, "Léa") as host:
        room = await host.create("devine")
        async with connect(room.link, "Tom") as guest:
            joined = await guest.join()
            await room.until(lambda state: len(state.seats) == 2)
            for match in range(2):
                waiting = asyncio.create_task(joined.play(first))
                await room.start()
                assert await room.play(first) == await waiting
                assert joined.update.match == match


async def test_a_loop_that_was_left_half_way_can_be_taken_up_again(server):
    async with connect(server.url, "Léa") as client:
        room = await against_bots(client, bots=0)
        assert (await anext(room.updates())).legal
        assert (await room.play(first)).ended == "played"


async def test_play_carries_on_when_another_connection_moves_first(server):
    async with connect(server.url, "Léa") as phone:
        room = await against_bots(phone, bots=0)
        async with connect(room.link, token=phone.welcome.token) as laptop:
            twin = await laptop.join()

            async def too_late(update):
                await twin.move(update, update.legal[0])
                return update.legal[1]

            await room.play(too_late)
        assert {move.action["call"] for move in (await room.record()).moves} == {"higher"}


async def test_refusals_are_raised_with_their_code_and_field(server):
    async with connect(server.url, "Léa") as client:
        with pytest.raises(Refusal) as bad:
            await client.create("devine", {"revolver": True})
        assert (bad.value.code, bad.value.field) == ("bad_request", "options.revolver")
        with pytest.raises(Refusal, match="no_such_room"):
            await client.join("ZZZZZZ")
        with pytest.raises(Refusal, match="16384 bytes"):
            await client.request("join", room="A" * 20_000)
        with pytest.raises(ValueError, match="#CODE"):
            await client.join()
        room = await against_bots(client, bots=0)
        with pytest.raises(Refusal, match="illegal_move"):
            await room.play(lambda update: {"kind": "pass"})
        with pytest.raises(ValueError, match="plays 'devine'"):
            await room.play(first, FORTY_NINE_THREE)
    with pytest.raises(Disconnected, match="closed"):
        await client.history()


async def test_chat_is_pushed_and_a_removed_guest_is_told_why(server):
    async with connect(server.url, "Léa") as host, connect(server.url, "Tom") as guest:
        room = await host.create("devine")
        joined, pushes = await guest.join(room.code), guest.pushes()
        await room.say("Salut")
        assert await anext(push.text async for push in pushes if isinstance(push, Said)) == "Salut"
        await room.request("remove", player=guest.welcome.player, bar=True)
        with pytest.raises(Refusal, match="barred"):
            await joined.play(first)


async def test_a_room_that_was_left_can_be_joined_again(server):
    async with connect(server.url, "Léa") as client:
        room = await against_bots(client, bots=0)
        await room.leave()
        with pytest.raises(Refusal, match="not_joined"):
            await room.until(lambda state: False)
        assert (await (await client.join(room.code)).play(first)).ended == "played"


async def test_a_deleted_player_is_not_reconnected(server):
    async with connect(server.url, "Léa") as client:
        pushes = client.pushes()
        await client.request("forget")
        with pytest.raises(Disconnected) as ending:
            [push async for push in pushes]
        assert ending.value.code == 4001


async def test_a_typed_game_opens_a_room_and_a_class_is_not_taken_for_an_action(server):
    async with connect(server.url, "Léa") as client:
        room = await client.create(DEVINE, hints=True, free_text=False)
        assert (room.state.game, room.state.hints, room.state.free_text) == ("devine", True, False)
        await room.start()
        with pytest.raises(TypeError, match="not its class: Bank"):
            await room.play(lambda update: devine.Bank, DEVINE)
