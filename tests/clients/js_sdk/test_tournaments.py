"""Tournaments and the deal of the day, with the JavaScript SDK."""

import pytest

from tablee_clients import sdk
from tests.clients.js_sdk.node import node
from tests.harness.relay import always_stood_in

EVENING = """
const lea = await player(url, "Léa");
const hosted = await lea.create_tournament("devine", 2, null, { watch: true });
const tom = await player(tomsUrl, "Tom");
const toms = await tom.join_tournament(hosted.code);
const zoes = await (await player(hosted.link, "Zoé")).join_tournament();
await hosted.until(({ standings }) => standings.length === 2);
"""


async def test_bots_play_every_match_of_every_stage_through_a_crash(serve):
    server = serve("--no-rate-limits")
    await node(
        """const lea = await player(url, "Léa");
        const hosted = await lea.create_tournament("49.3", 2, null, { duplicate: true });
        assert.deepEqual(names.filter((name) => !(name in hosted)), []);
        const all = [hosted];
        for (const name of "ABC")
          all.push(await (await player(hosted.link, name)).join_tournament());
        all.push(await (await player(`${url}#standings/${hosted.code}`, "TV")).join_tournament());
        const [chosen, pushes] = [[], lea.pushes()];
        async function choose(update) {
          if (chosen.push(`${update.room} ${update.seq}`) === 12) {
            console.log("crash");
            await next(pushes, (push) => push.online === false);
          }
          return first(update);
        }
        const playing = Promise.all(all.map((each) => each.play(choose)));
        for (const stage of [1, 2]) {
          await hosted.start_stage();
          assert.equal(hosted.state.stage, stage);
          await hosted.until(({ status }) => status !== "playing");
        }
        for (const last of await playing)
          assert.deepEqual([last.status, last.standings], ["finished", hosted.state.standings]);
        assert.deepEqual([all.at(-1).state.state, hosted.state.standings.length], [null, 4]);
        assert.equal(new Set(chosen.map((choice) => choice.split(" ")[0])).size, 4);
        assert.equal(new Set(chosen).size, chosen.length);
        await assert.rejects(hosted.start_stage(), { code: "wrong_status" });""",
        lambda _: server.restart(),
        url=server.url,
        names=[name for name in vars(sdk.Tournament) if not name.startswith("_")],
    )


async def test_a_bot_that_left_a_whole_stage_to_a_stand_in_enters_again(server):
    await node(
        EVENING
        + """await hosted.start_stage();
        await (await toms.rooms().next()).value.leave();
        const other = zoes.play(first);
        for (const each of [hosted, toms])
          await each.until(({ status }) => status === "between_stages");
        await tom.join_tournament(toms.code, { resume: true });
        assert.equal(toms.state.state, "absent");
        const playing = toms.play(first);
        await toms.until(({ state }) => state === "entered");
        await hosted.start_stage();
        assert.equal((await playing).room, (await other).room);""",
        url=server.url,
        tomsUrl=server.url,
    )


@pytest.mark.parametrize("offline", [False, True])
async def test_someone_who_is_removed_while_thinking_is_told_so(server, relay, offline):
    if offline:
        relay.lose_once(lambda message, _: message["type"] == "removed")
    await node(
        EVENING
        + """await hosted.start_stage();
        const other = zoes.play(first);
        async function choose(update) {
          await hosted.request("remove_entrant", { player: tom.welcome.player });
          return first(update);
        }
        await assert.rejects(toms.play(choose), { code: "barred", message: /has removed you/ });
        await hosted.request("end_tournament");
        assert.equal((await other).status, "finished");""",
        url=server.url,
        tomsUrl=relay.url,
    )
    assert len(relay.paths) == 1 + offline


@pytest.mark.parametrize("lost", ["start_stage", "leave_tournament"])
async def test_a_request_whose_reply_is_lost_takes_effect_once(relay, lost):
    relay.lose_once(lambda _, request: request.get("type") == lost)
    await node(
        EVENING
        + """await hosted.start_stage();
        assert.deepEqual([hosted.state.status, hosted.state.stage], ["playing", 1]);
        await toms.leave();
        await assert.rejects(toms.play(first), /You have left tournament/);
        await hosted.request("configure_tournament", { automatic: true });
        await hosted.until(({ automatic }) => automatic);
        assert.equal(hosted.state.standings.find(({ name }) => name === "Tom").state, "left");""",
        url=relay.url,
        tomsUrl=relay.url,
    )
    assert len(relay.sent(lost)) == 2


async def test_each_failure_names_its_cause(server):
    await node(
        """const client = await player(`${url}#tournament/K7M2`, "Léa");
        await assert.rejects(client.join_tournament(), /"K7M2" is not a tournament's code/);
        await assert.rejects(client.join_tournament(`${url}#K7M2QX`), /ends in #tournament/);
        await assert.rejects(client.join(), /Use join_tournament/);
        await assert.rejects(client.join_tournament("ZZZZZZ"), { code: "no_such_tournament" });
        await assert.rejects((await client.create("devine")).play_all(first), /Use play/);
        const all = [];
        while (all.length < 11) all.push(await client.create_tournament("devine", 1));
        await assert.rejects(all[0].play(first), /latest 10 tournaments/);
        client.close();
        await assert.rejects(all[1].until(() => false), Disconnected);""",
        url=server.url,
    )


async def test_the_daily_set_is_played_though_the_end_of_a_match_is_missed(relay):
    def lose_the_first_result(message, _):
        return [] if message.get("match") == 0 and message.get("result") else [message]

    relay.tamper = lose_the_first_result
    await node(
        """const client = await player(url, "Léa");
        const room = await client.daily("devine");
        const result = await room.play(first);
        await room.play_all(first);
        await assert.rejects(room.play(first), { code: "ended" });
        assert.deepEqual((await client.history()).matches.at(-1).result, result);
        const { matches, today } = await client.daily_results("devine");
        assert.equal(today.attempt.room, room.code);
        assert.equal(today.attempt.matches.length, matches);""",
        url=relay.url,
    )
    assert len(relay.sent("record")) == 1


@pytest.mark.parametrize("clock", [0, 600, None])
async def test_a_bot_that_is_slower_than_the_clock_lets_the_stand_in_play(relay, clock):
    relay.tamper = always_stood_in(clock)
    await node(
        """const room = await (await player(url, "Anna")).create("49.3", { rounds: 1 });
        for (const level of ["easy", "easy"]) await room.add_bot(level);
        await room.start();
        await room.play(first);""",
        url=relay.url,
    )
    assert len(relay.sent("move")) > 1
    assert len(relay.sent("resume")) == (1 if clock == 0 else len(relay.sent("move")))
