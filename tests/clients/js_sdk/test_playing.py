"""The JavaScript SDK in Node, against a real server."""

from tablee_clients import sdk
from tablee_clients.sdk.reconnecting import _SAFE_TO_REPEAT
from tests.clients.js_sdk.node import SDK, node
from tests.clients.sdk.test_address import LINKS


async def test_it_has_every_name_of_the_python_sdk_and_repeats_the_same_requests(server):
    def names(kind):
        return [name for name in vars(kind) if not name.startswith("_")]

    await node(
        """const client = await player(url, "Léa");
        const room = await client.create("devine");
        assert.deepEqual(ofClient.filter((name) => !(name in client)), []);
        assert.deepEqual(ofRoom.filter((name) => !(name in room)), []);
        assert.deepEqual([...(await import(reconnecting)).SAFE_TO_REPEAT].sort(), safe);""",
        url=server.url,
        ofClient=names(sdk.Client),
        ofRoom=[*names(sdk.Room), "code", "state", "update"],
        reconnecting=(SDK / "reconnecting.js").as_uri(),
        safe=sorted(_SAFE_TO_REPEAT),
    )


async def test_it_reads_links_as_the_python_sdk_does():
    await node(
        """const { parseAddress } = await import(links);
        for (const [typed, socket, screen, argument] of samples) {
          const read = parseAddress(typed);
          assert.deepEqual([read.socket, read.target], [socket, { screen, argument }], typed);
        }
        for (const typed of ["", "ftp://a", "a b", "a:port", "a:99999", "[::1", "a..b", undefined])
          await assert.rejects(connect(typed, "Léa"), /not a server's address, such as/);""",
        links=(SDK / "links.js").as_uri(),
        samples=LINKS,
    )


async def test_three_players_come_by_links_and_play_two_matches(server):
    await node(
        """const hosted = await (await player(url, "Léa")).create("devine", { lives: true });
        const seated = await (await player(hosted.link, "Tom")).join();
        const watched = await (await player(`${url}#watch/${hosted.code}/`, "Zoé")).join();
        assert.deepEqual([seated.state.seat, watched.state.seat], [1, null]);
        await hosted.until((state) => state.seats.length === 2);
        for (const match of [0, 1]) {
          const seen = [];
          const watching = async () => {
            for await (const update of watched.updates("devine")) seen.push(update.seq);
          };
          const slowly = async (update) => first(update);
          const all = Promise.all([hosted.play(first), seated.play(slowly), watching()]);
          await hosted.start();
          const [one, other] = await all;
          const record = await watched.record();
          assert.deepEqual([one, other, record.match], [record.result, record.result, match]);
          assert.equal(new Set(seen).size, record.moves.length + 1);
          assert.equal(seen.length, record.moves.length + 1);
        }""",
        url=server.url,
    )


async def test_each_failure_names_its_cause(serve):
    server = serve(password="sésame")
    await node(
        """await assert.rejects(connect(url, "Léa"), { name: "Refusal", code: "wrong_password" });
        await assert.rejects(connect(url + "nowhere/", "Léa"), /No Tablée server answers at http/);
        const client = await player(url + "#replay/abc", "Léa", { password: "sésame" });
        await assert.rejects(client.join(), /leads to a replay/);
        await assert.rejects(client.join(url + "#K7M2"), /"K7M2" is not a room's code/);
        await assert.rejects(client.join("ZZZZZZ"), { code: "no_such_room" });
        await assert.rejects(client.create("devine", { first: 9 }), { field: "options.first" });
        const room = await againstBots(client);
        await assert.rejects(room.say("x".repeat(20_000)), /16384 bytes at most/);
        await assert.rejects(room.play(first, "49.3"), /plays "devine", not "49.3"/);
        await assert.rejects(room.play(() => ({ kind: "steal", seat: 1 })), Refusal);
        await client.request("forget");
        await assert.rejects(room.until(() => false), { name: "Disconnected", code: 4001 });
        await assert.rejects(client.history(), Disconnected);""",
        url=server.url,
    )


async def test_the_lobby_is_followed_and_a_quick_match_is_made_or_cancelled(serve):
    await node(
        """const [lea, tom] = [await player(url, "Léa"), await player(url, "Tom")];
        const lobby = lea.follow_lobby();
        assert.deepEqual((await lobby.next()).value.rooms, []);
        const listed = await tom.create("49.3", null, { listed: true });
        assert.equal((await lobby.next()).value.rooms[0].room, listed.code);
        await lobby.return();

        const [stop, pushes] = [new AbortController(), lea.pushes()];
        const waiting = lea.quick_match("49.3", { signal: stop.signal });
        await next(pushes, (push) => push.type === "queue");
        stop.abort();
        await assert.rejects(waiting, { name: "AbortError" });
        const toms = tom.pushes();
        await tom.request("quick_match", { game: "49.3" });
        assert.equal((await next(toms, (push) => push.type === "queue")).waiting, 1);
        await tom.request("leave_queue");

        const rooms = await Promise.all([lea, tom].map((client) => client.quick_match("devine")));
        assert.equal(rooms[0].code, rooms[1].code);
        await Promise.all(rooms.map((room) => room.play(first)));""",
        url=serve("--no-rate-limits").url,
    )


async def test_a_socket_opened_ahead_is_used_unless_it_has_closed(relay):
    await node("""await player(url, "Léa", { socket: preconnect(url) });""", url=relay.url)
    assert len(relay.paths) == 1
    await node(
        """const stale = preconnect(url);
        const connecting = player(url, "Tom", { socket: stale });
        stale.close();
        await connecting;""",
        url=relay.url,
    )
    assert [hello["name"] for hello in relay.sent("hello")] == ["Léa", "Tom"]
