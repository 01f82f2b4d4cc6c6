"""What the JavaScript SDK does when the connection or the server fails it."""

import pytest

from tests.clients.js_sdk.node import node
from tests.harness.relay import Cut

PLAY = """const room = await againstBots(await player(url, "Léa"));
await room.play(first);
assert.deepEqual([room.state.seats.length, room.state.match], [2, 0]);"""


async def test_a_bot_plays_through_two_crashes_in_two_rooms(serve):
    server = serve("--no-rate-limits")
    await node(
        """const client = await player(url, "Léa");
        const rooms = [await againstBots(client), await againstBots(client)];
        const [chosen, pushes] = [[], client.pushes()];
        async function choose(update) {
          if ([3, 9].includes(chosen.push(`${update.room} ${update.seq}`))) {
            console.log("crash");
            await next(pushes, (push) => push.online === false);
          }
          return first(update);
        }
        await Promise.all(rooms.map((room) => room.play(choose)));
        const records = await Promise.all(rooms.map((room) => room.record()));
        const own = records.flatMap(({ moves }) => moves).filter(({ by }) => by === "player");
        assert.deepEqual([new Set(chosen).size, own.length], [chosen.length, chosen.length]);""",
        lambda _: server.restart(),
        url=server.url,
    )


@pytest.mark.parametrize(("lost", "times_sent"), [("add_bot", 1), ("start", 1), ("move", 2)])
async def test_a_request_whose_reply_is_lost_takes_effect_once(relay, lost, times_sent):
    relay.lose_once(lambda _, request: request.get("type") == lost)
    await node(PLAY, url=relay.url)
    assert len(relay.paths) == 2
    assert sum(request.get("seq", 1) == 1 for request in relay.sent(lost)) == times_sent


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        *((kind, "unavailable") for kind in ("add_bot", "start", "move")),
        *((kind, "rate_limited") for kind in ("hello", "create")),
    ],
)
async def test_a_request_that_is_put_off_is_sent_again(relay, kind, code):
    relay.refuse_once(kind, code, 10)
    await node(PLAY, url=relay.url)
    assert sum(request.get("seq", 1) == 1 for request in relay.sent(kind)) == 2


async def test_what_is_not_worth_waiting_for_or_safe_to_repeat_is_thrown(relay):
    relay.refuse_once("say", "rate_limited", 3_600_000)
    relay.lose_once(lambda message, _: message["type"] == "joined")
    await node(
        """const client = await player(url, "Léa");
        await assert.rejects(client.create("devine"), { code: "unavailable" });
        await assert.rejects(client.request("history", {}, { retry: () => false }), Disconnected);
        const [{ room }] = (await client.history()).rooms;
        await assert.rejects((await client.join(room)).say("Hi"), { retry_ms: 3_600_000 });""",
        url=relay.url,
    )


async def test_a_match_that_ended_while_offline_still_gives_its_result(server, relay):
    def deaf_after_the_deal(message, _):
        if message["type"] == "said":
            relay.tamper = lambda message, _: [message]
            raise Cut
        dealt = sum(answer["type"] == "update" for answer in relay.answers) > 1
        return [] if dealt else [message]

    relay.tamper = deaf_after_the_deal
    await node(
        """const room = await againstBots(await player(url, "Léa"), "devine", 0);
        const watched = await (await player(relayed, "Tom")).join(room.code, { watch: true });
        const result = await room.play(first);
        await room.add_bot();
        await room.say("Back?");
        assert.deepEqual(await watched.play(first), result);""",
        url=server.url,
        relayed=relay.url,
    )


async def test_a_seat_that_went_while_offline_is_not_taken_again(server, relay):
    relay.lose_once(lambda message, _: message["type"] == "removed")
    await node(
        """const room = await (await player(url, "Léa")).create("devine");
        const tom = await player(relayed, "Tom");
        const [toms, pushes] = [await tom.join(room.code), tom.pushes()];
        await room.request("remove", { player: tom.welcome.player });
        await assert.rejects(toms.play(first), { code: "removed" });
        assert.equal((await next(pushes, (push) => push.type === "removed")).reason, "removed");
        assert.deepEqual((await tom.history()).rooms, []);""",
        url=server.url,
        relayed=relay.url,
    )


async def test_a_leave_whose_reply_is_lost_is_not_taken_for_a_removal(server, relay):
    relay.lose_once(lambda _, request: request.get("type") == "leave")
    await node(
        """const room = await (await player(url, "Léa")).create("devine");
        const toms = await (await player(relayed, "Tom")).join(room.link);
        await toms.leave();
        await assert.rejects(toms.play(first), /You have left/);""",
        url=server.url,
        relayed=relay.url,
    )


async def test_a_server_that_has_forgotten_the_player_ends_the_client(relay):
    def forget_at_the_first_move(message, request):
        if request.get("type") == "move":
            relay.refuse_once("hello", "unknown_token", None)
            raise Cut
        return [{"type": "weather", "room": 7}, "noise", message]

    relay.tamper = forget_at_the_first_move
    await node(
        """const room = await againstBots(await player(url, "Léa"));
        await assert.rejects(room.play(first), { code: "unknown_token" });""",
        url=relay.url,
    )


async def test_closing_ends_what_waits_for_a_server_that_is_gone(serve):
    server = serve()
    await node(
        """const client = await player(url, "Léa");
        const pushes = client.pushes();
        console.log("kill");
        await next(pushes, (push) => push.online === false);
        const [waiting, stop] = [client.history(), new AbortController()];
        const cancelled = client.request("history", {}, { signal: stop.signal });
        stop.abort();
        await assert.rejects(cancelled, { name: "AbortError" });
        client.close();
        await assert.rejects(waiting, /This client is closed/);""",
        lambda _: server.kill(),
        url=server.url,
    )


async def test_a_signal_ends_the_wait_for_a_reply_that_does_not_come(relay):
    relay.tamper = lambda message, _: [] if message["type"] == "history" else [message]
    await node(
        """const client = await player(url, "Léa");
        const signal = AbortSignal.timeout(50);
        const unanswered = client.request("history", {}, { signal });
        await assert.rejects(unanswered, { name: "TimeoutError" });""",
        url=relay.url,
    )


async def test_it_knows_what_it_may_do_its_new_name_and_its_running_match(server):
    await node(
        """const client = await player(url, "Léa");
        const room = await client.quick_match("49.3", { bots: true });
        assert.deepEqual([room.may("give_up"), room.may("start")], [true, false]);
        const pushes = client.pushes();
        const other = await player(url, "Léonie", { token: client.welcome.token });
        await next(pushes, (push) => push.type === "renamed");
        assert.equal(client.welcome.name, "Léonie");
        const again = await other.quick_match("49.3", { bots: true, resume: true });
        assert.equal(again.code, room.code);""",
        url=server.url,
    )


async def test_a_token_is_replaced_through_a_lost_reply_and_its_other_holder_is_told(server, relay):
    relay.lose_once(lambda _, request: request.get("type") == "replace_token")
    await node(
        """const lea = await player(relayed, "Léa");
        const [token, next_token] = [lea.welcome.token, lea.next_token()];
        const pushes = (await player(url, null, { token })).pushes();
        const told = assert.rejects(next(pushes, () => false), { code: "token_replaced" });
        assert.equal(await lea.replace_token(), next_token);
        await told;
        await assert.rejects(connect(url, null, { token }), { code: "unknown_token" });
        const { welcome } = await player(url, null, { token, next_token });
        assert.deepEqual([welcome.player, welcome.token], [lea.welcome.player, next_token]);
        assert.notEqual(await lea.replace_token(), next_token);""",
        url=server.url,
        relayed=relay.url,
    )
    assert len(relay.paths) == 2
