"""Which address pays for what invited programs cause, and how that work is bounded."""

from collections import Counter

import pytest

from tablee_server.features.programs.directory import ProgramDirectory
from tablee_server.runtime.budget import FRAME_SECONDS, TURN_SECONDS, AddressBudget, current_budget
from tests.harness.application import quiet
from tests.harness.choices import briskly
from tests.server.features.programs.test_inviting import listed

HOST, PROGRAM = "192.0.2.66", "192.0.2.9"
WATCHERS = 40


@pytest.fixture
def spent(monkeypatch):
    """Seconds, by address."""
    spent, charge = Counter(), AddressBudget.charge

    def counted(budget, seconds):
        spent[budget.address] += seconds
        charge(budget, seconds)

    monkeypatch.setattr(AddressBudget, "charge", counted)
    return spent


async def on_turn(app, watchers=0):
    """An invited program whose turn it is, its host, and a legal move."""
    anna = await app.guest("Anna", address=HOST)
    code = (await anna.do("create", game="devine", options={"first": 1}))["room"]
    deep = await app.program("Deep", "devine", address=PROGRAM)
    await anna.invite(deep, code)
    for _ in range(watchers):
        await app.wait(0.05)
        await anna.again().do("join", room=code, watch=True)
    await anna.do("start", room=code)
    await app.wait(1)
    return deep, anna, {"room": code, "seq": deep.update["seq"], "action": briskly(deep.update)}


async def test_the_hosts_address_pays_for_showing_a_move_to_its_watchers(app, spent):
    deep, _, move = await on_turn(app, WATCHERS)
    spent.clear()
    await deep.do("move", **move)
    assert spent[HOST] >= WATCHERS * FRAME_SECONDS > spent[PROGRAM]


async def test_the_host_pays_for_nothing_that_is_refused_or_repeated(app, spent):
    deep, _, move = await on_turn(app)
    spent.clear()
    assert await deep.refused("move", **move | {"seq": move["seq"] + 1})
    assert await deep.refused("move", **move | {"action": {"type": "cheat"}})
    await deep.do("accept", room=move["room"])
    assert spent[HOST] == 0
    await deep.do("move", **move)
    spent.clear()
    await deep.do("move", **move)
    assert spent[HOST] == 0


async def test_a_move_waits_for_a_host_that_has_spent_its_share_and_holds_up_nobody(app, spent):
    deep, anna, move = await on_turn(app)
    app.application.budgets.of(HOST).charge(300)
    spent.clear()
    labels = [deep.request("move", **move) for _ in range(50)]
    await quiet()
    await (ben := await app.guest("Ben")).do("join", room=move["room"], watch=True)
    assert (ben.update["seq"], deep.replies(labels[0])) == (move["seq"], [])
    await app.wait(5)
    assert [reply["type"] for label in labels for reply in deep.replies(label)] == ["ok"] * 50
    assert anna.update["seq"] == move["seq"] + 1
    assert spent[HOST] < 10 * TURN_SECONDS


async def test_a_move_that_waits_is_answered_if_its_room_leaves_memory(app):
    deep, anna, move = await on_turn(app)
    await deep.vanish()
    app.application.budgets.of(HOST).charge(1000)
    label = (deep := deep.again()).request("move", **move)
    await quiet()
    await anna.vanish()
    await app.wait(20)
    assert [reply["code"] for reply in deep.replies(label)] == ["unavailable"]


async def test_many_rooms_that_change_at_once_are_told_once_at_their_hosts_cost(app, monkeypatch):
    deep, anna = await app.program("Deep", "devine"), await app.guest("Anna", address=HOST)
    for _ in range(5):
        await anna.invite(deep, (await anna.do("create", game="devine"))["room"])
    await deep.vanish()
    await deep.again().do("take_invitations", games=["devine"])
    payers, served = [], ProgramDirectory.served

    def noted(directory, listing):
        payers.append(current_budget().address)
        return served(directory, listing)

    monkeypatch.setattr(ProgramDirectory, "served", noted)
    await anna.vanish()
    assert payers == [HOST]


@pytest.mark.parametrize(("connections", "names"), [(16, ["Deep"]), (17, [])])
async def test_past_sixteen_connections_the_earliest_takes_no_invitations(app, connections, names):
    deep = await app.program("Deep", "49.3")
    for _ in range(connections - 1):
        await deep.again().do("take_invitations", games=["devine"])
    assert (await listed(deep, "49.3"), await listed(deep)) == (names, ["Deep"])
