import asyncio
from contextlib import AsyncExitStack

import pytest

from tablee_clients.sdk import DEVINE, Refusal, connect
from tablee_protocol.messages.tournaments import TournamentPush
from tests.harness.relay import always_stood_in, first


@pytest.fixture
async def player():
    async with AsyncExitStack() as stack:
        yield lambda *how: stack.enter_async_context(connect(*how))


async def organise(tournament, players):
    await tournament.until(lambda state: len(state.standings) == players)
    while tournament.state.status != "finished":
        await tournament.start_stage()
        await tournament.until(lambda state: state.status != "playing")


async def evening(player, server, guest_url, stages):
    """Léa organises and does not play. Gives her tournament, Tom's and Zoé's, and Tom's id."""
    hosted = await (await player(server.url, "Léa")).create_tournament(DEVINE, stages, watch=True)
    tom = await player(guest_url, "Tom")
    toms = await tom.join_tournament(hosted.code)
    zoes = await (await player(hosted.link, "Zoé")).join_tournament()
    await hosted.until(lambda state: len(state.standings) == 2)
    return hosted, toms, zoes, tom.welcome.player


def go_deaf(relay):
    """Nothing reaches the client, until the function that this gives cuts its connection."""
    relay.tamper = lambda message, _: []
    return lambda: relay.lose_once(lambda message, _: True)


async def test_bots_play_every_match_of_every_stage_through_a_crash(serve, player):
    server = serve("--no-rate-limits")
    chosen = []

    def choose(update):
        chosen.append((update.room, update.seq))
        if len(chosen) == 12:
            server.restart()
        return update.legal[0]

    lea = await player(server.url, "Léa")
    hosted = await lea.create_tournament("49.3", 2, title="Jeudi", duplicate=True)
    bots = [await (await player(hosted.link, name)).join_tournament() for name in "ABC"]
    tv = await player(f"{server.url}#standings/{hosted.code}", "TV")
    pushes, shown = tv.pushes(), await tv.join_tournament()
    *lasts, _ = await asyncio.gather(
        *(each.play(choose) for each in (hosted, *bots, shown)), organise(hosted, 4)
    )
    assert {(last.status, last.stage, last.standings) for last in lasts} == {
        ("finished", 2, shown.state.standings)
    }
    assert (shown.state.state, len(shown.state.standings)) == (None, 4)
    assert isinstance(await anext(pushes), TournamentPush)
    tables = [
        table
        for stage in (1, 2)
        for table in (await hosted.request("stage_results", stage=stage))["tables"]
    ]
    assert [len(table["matches"]) for table in tables] == [3] * 4
    assert {room for room, _ in chosen} == {table["room"] for table in tables}
    assert len(set(chosen)) == len(chosen)


async def test_rooms_gives_one_table_for_each_stage(server, player):
    hosted, toms, zoes, _ = await evening(player, server, server.url, 2)
    others = asyncio.gather(zoes.play(first), organise(hosted, 2))
    played = []
    async for room in toms.rooms():
        assert room.state.schedule.part_of == f"tournament/{hosted.code}"
        assert (await room.play(first, DEVINE)).ended == "played"
        with pytest.raises(Refusal, match="ended"):
            await room.play(first)
        played.append(room.code)
    await others
    assert len(set(played)) == len(played) == 2
    with pytest.raises(Refusal, match="wrong_status"):
        await hosted.start_stage()


async def test_a_start_whose_reply_is_lost_starts_one_stage_and_shows_it(relay, player):
    hosted, toms, _, _ = await evening(player, relay, relay.url, 2)
    with pytest.raises(Refusal, match="not_host"):
        await toms.start_stage()
    relay.lose_once(lambda _, request: request.get("type") == "start_stage")
    await hosted.start_stage()
    assert (hosted.state.status, hosted.state.stage, hosted.state.state) == ("playing", 1, None)
    assert [request["stage"] for request in relay.sent("start_stage")] == [1, 1, 1]


async def test_a_bot_that_was_offline_as_a_stage_was_closed_plays_the_next(server, relay, player):
    hosted, toms, zoes, _ = await evening(player, server, relay.url, 2)
    rooms = []

    async def choose(update):
        rooms.append(update.room)
        if len(rooms) == 1:
            cut = go_deaf(relay)
            await hosted.request("close_stage")
            await hosted.until(lambda state: state.status == "between_stages")
            await hosted.start_stage()
            cut()
        return update.legal[0]

    await hosted.start_stage()
    last, _ = await asyncio.gather(toms.play(choose), zoes.play(first))
    assert (last.status, last.room, len(set(rooms))) == ("finished", rooms[-1], 2)
    assert len(relay.paths) == 2


async def test_a_bot_that_left_a_whole_stage_to_a_stand_in_enters_again(server, relay, player):
    hosted, toms, zoes, _ = await evening(player, server, relay.url, 2)
    await hosted.start_stage()
    await (await anext(toms.rooms())).leave()
    other = asyncio.create_task(zoes.play(first))
    for each in hosted, toms:
        await each.until(lambda state: state.status == "between_stages")
    assert toms.state.state == "absent"
    # Reconnecting does not say that he is back.
    before = toms.state
    relay.lose_once(lambda message, _: True)
    await toms.request("standings_csv")
    await toms.until(lambda state: state is not before)
    assert toms.state.state == "absent"
    playing = asyncio.create_task(toms.play(first))
    await toms.until(lambda state: state.state == "entered")
    await hosted.start_stage()
    assert (await playing).room == (await other).room


async def test_a_bot_takes_its_seat_back_from_a_stand_in_before_it_thinks(serve, player):
    server = serve("--no-rate-limits", bot_delay=60)
    anna, ben = await player(server.url, "Anna"), await player(server.url, "Ben")
    room = await anna.create("devine", {"deck": [1, 2, 3, 4, 5]})
    other = await ben.join(room.code)
    await room.start()
    await room.request("stand_in", player=anna.welcome.player)
    await room.until(lambda state: state.seats[0].state == "stood_in")

    async def choose(update):
        await room.until(lambda state: state.seats[0].state == "present")
        return first(update)

    assert await asyncio.gather(room.play(choose), other.play(first))


@pytest.mark.parametrize("offline", [False, True])
async def test_someone_who_is_removed_while_thinking_is_told_so(server, relay, player, offline):
    hosted, toms, zoes, tom = await evening(player, server, relay.url, 2)

    async def choose(update):
        cut = go_deaf(relay) if offline else lambda: None
        await hosted.request("remove_entrant", player=tom)
        cut()
        return update.legal[0]

    await hosted.start_stage()
    other = asyncio.create_task(zoes.play(first))
    with pytest.raises(Refusal, match="barred: The organiser has removed you"):
        await toms.play(choose)
    await hosted.request("end_tournament")
    assert (await other).status == "finished"


async def test_leaving_ends_play_and_is_not_undone_by_a_lost_reply(server, relay, player):
    hosted, toms, _, tom = await evening(player, server, relay.url, 2)
    playing = asyncio.create_task(toms.play(first))
    relay.lose_once(lambda _, request: request.get("type") == "leave_tournament")
    await toms.leave()
    with pytest.raises(Refusal, match="You have left tournament"):
        await playing
    await hosted.request("configure_tournament", automatic=True)
    await hosted.until(lambda state: state.automatic)
    assert tom not in [line.player for line in hosted.state.standings]


async def test_what_names_no_tournament_says_so(server, player):
    client = await player(f"{server.url}#tournament/K7M2", "Léa")
    with pytest.raises(ValueError, match="'K7M2' is not a tournament's code"):
        await client.join_tournament()
    with pytest.raises(ValueError, match="ends in #tournament/CODE"):
        await client.join_tournament(f"{server.url}#K7M2QX")
    with pytest.raises(ValueError, match="Use join_tournament"):
        await client.join()
    with pytest.raises(Refusal, match="no_such_tournament"):
        await client.join_tournament("ZZZZZZ")
    with pytest.raises(ValueError, match="Use play"):
        await (await client.create("devine")).play_all(first)


async def test_a_tournament_that_is_no_longer_followed_does_not_wait_for_ever(server, player):
    client = await player(server.url, "Léa")
    oldest, *_ = [await client.create_tournament("devine", 1) for _ in range(11)]
    with pytest.raises(Refusal, match="latest 10 tournaments"):
        await oldest.play(first)


@pytest.mark.parametrize("clock", [0, 600, None])
async def test_a_bot_that_is_slower_than_the_clock_lets_the_stand_in_play(relay, player, clock):
    relay.tamper = always_stood_in(clock)
    room = await (await player(relay.url, "Anna")).create("49.3", {"rounds": 1})
    for _ in range(2):
        await room.add_bot("easy")
    await room.start()
    await room.play(first)
    assert len(relay.sent("move")) > 1
    assert len(relay.sent("resume")) == (1 if clock == 0 else len(relay.sent("move")))
