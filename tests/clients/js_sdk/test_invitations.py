from tests.clients.js_sdk.node import node

SETTING = """
const host = await player(url, "Léa");
const deep = await player(url, "Deep", { program: true });
const listed = async () =>
  (await host.programs("devine")).some(({ player }) => player === deep.welcome.player);
async function invited() {
  while (!(await listed())) await new Promise((later) => setTimeout(later, 20));
  const room = await host.create("devine", { deck: [1, 2, 3, 4, 5] });
  await room.invite(deep.welcome.player);
  return room;
}
"""


async def test_a_program_plays_where_it_is_invited_through_a_restart_until_it_stops(serve):
    server = serve()
    script = """
      assert.deepEqual([host.welcome.program, deep.welcome.program], [false, true]);
      await assert.rejects(host.invitations("devine").next(), { code: "not_allowed" });
      const stop = new AbortController();
      const rooms = deep.invitations("devine", { rooms: 1, signal: stop.signal });
      const [{ value: seat }, table] = await Promise.all([rooms.next(), invited()]);
      assert(table.state.seats[1].program && !(await listed()));
      const back = [host, deep].map((client) => next(client.pushes(), (push) => push.online));
      console.log("restart");
      await Promise.all(back);
      await table.start();
      assert.deepEqual(...(await Promise.all([seat.play(first), table.play(first)])));
      await table.leave();
      await assert.rejects(seat.play(first), { code: "ended" });
      const [{ value: second }, other] = await Promise.all([rooms.next(), invited()]);
      assert.equal(second.code, other.code);
      await other.leave();
      const last = rooms.next();
      stop.abort();
      assert((await last).done && !(await listed()));
    """
    await node(SETTING + script, lambda line: server.restart(), url=server.url)


async def test_an_acceptance_that_is_put_off_is_made_again_and_a_new_loop_finds_its_room(relay):
    relay.refuse_once("accept", "unavailable", 10)
    script = """
      const [{ value: seat }] = await Promise.all([deep.invitations(["devine"]).next(), invited()]);
      assert.equal((await deep.invitations("devine").next()).value, seat);
    """
    await node(SETTING + script, url=relay.url)
    assert ["program" in hello for hello in relay.sent("hello")] == [False, True]
    assert len(relay.sent("accept")) == 2


async def test_an_invitation_whose_answer_is_lost_is_made_again(relay):
    relay.lose_once(lambda _, request: request.get("type") == "invite")
    script = """
      const [, table] = await Promise.all([deep.invitations("devine").next(), invited()]);
      assert.deepEqual(table.state.seats.map((seat) => seat.invited), [false, true]);
    """
    await node(SETTING + script, url=relay.url)
    assert len(relay.sent("invite")) == 2
