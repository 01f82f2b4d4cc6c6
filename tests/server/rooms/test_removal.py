"""A ban or a deletion reaches every seat, and all that its player has in flight."""

import asyncio

import pytest

from tablee_server.admin.commands import Ban, Lift
from tests.harness.application import quiet
from tests.server.features.players.test_players import dump

both_ways = pytest.mark.parametrize("how", ["forget", "ban"])


def expel(app, guest, how):
    if how == "forget":
        return guest.request("forget")
    command = Ban(kind="ban", target=guest.player, reason=None, with_address=False)
    return app.application.tasks.spawn(app.application.admin.execute(command))


def seated(guest):
    return [seat["name"] for seat in guest.room["seats"]]


async def turns(count):
    for _ in range(count):
        await asyncio.sleep(0)


@both_ways
@pytest.mark.parametrize("connected", [True, False])
async def test_however_it_meets_a_join_a_create_and_a_line_nothing_of_them_stays(
    open_app, how, connected
):
    app = await open_app(rate_limits=False)
    for lead in range(-25, 25):
        code, anna = await app.table("devine", "Anna", start=False)
        gone = await app.guest("Zéphyrine")
        other = gone.again()
        if connected:
            await other.do("join", room=code, watch=True)
        if lead >= 0:
            expel(app, gone, how)
            await turns(lead)
        labels = [
            other.request("join", room=code),
            other.request("create", game="devine"),
            other.request("say", room=code, text="Still here"),
            other.request("quick_match", game="49.3"),
        ]
        if lead < 0:
            await turns(-lead)
            expel(app, gone, how)
        await app.wait(1)

        assert not other.receiver or not other.receiver.player
        assert all(len(other.replies(label)) <= 1 for label in labels)
        assert seated(anna) == ["Anna"]
        for table in ("room_players", "tickets"):
            assert (gone.player,) not in app.database.query(f"SELECT player FROM {table}")
        await anna.do("start", room=code)
        if how == "forget":
            assert "Zéphyrine" not in dump(app) + str(await anna.do("chat", room=code))


@both_ways
async def test_a_node_that_has_not_heard_of_it_still_cannot_seat_them(app, how, monkeypatch):
    code, anna = await app.table("devine", "Anna", start=False)
    playing, gone, _ = await app.table("devine", "Zéphyrine", "Ben")
    monkeypatch.setattr(app.application.events, "broadcast", lambda event: None)
    expel(app, gone, how)
    await quiet()
    for kind, fields in (
        ("join", {"room": code}),
        ("resume", {"room": playing}),
        ("create", {"game": "devine", "watch": True}),
    ):
        assert await gone.refused(kind, **fields) == "unavailable"
    await app.wait(1)
    assert seated(anna) == ["Anna"]
    assert len(app.database.query("SELECT code FROM rooms")) == 2


@pytest.mark.parametrize("part", ["left a watching connection", "hosts without a seat"])
async def test_a_ban_takes_the_seat_and_the_hosts_role(app, part):
    code, troll, ben = await app.table(
        "devine", "Troll", "Ben", start=False, watch=part == "hosts without a seat"
    )
    if part == "left a watching connection":
        await (screen := troll.again()).do("join", room=code, watch=True)
        await screen.do("leave", room=code)
    expel(app, troll, "ban")
    await quiet()
    assert (seated(ben), ben.room["host"], troll.close_code) == (["Ben"], ben.player, 4003)

    await app.application.admin.execute(Lift(kind="unban", target=troll.player))
    await troll.again().do("join", room=code)


@both_ways
async def test_a_full_server_still_unseats_them(open_app, how):
    app = await open_app(max_rooms=1)
    code, gone = await app.table("devine", "Zéphyrine", start=False)
    await gone.vanish()
    await app.wait(3)
    await app.table("devine", "Anna")
    expel(app, gone.again(), how)
    await quiet()
    assert app.database.query("SELECT player FROM room_players WHERE room = $1", code) == []


@both_ways
@pytest.mark.parametrize("restart", [False, True])
async def test_one_that_is_cut_short_is_finished(app, how, restart, monkeypatch):
    code, gone, ben = await app.table("devine", "Zéphyrine", "Ben", start=False)
    broadcast = app.application.events.broadcast

    def then_fail(event):
        monkeypatch.undo()
        app.database.failing = "all"
        broadcast(event)

    monkeypatch.setattr(app.application.events, "broadcast", then_fail)
    await app.wait(5)
    expel(app, gone, how)
    await quiet()
    assert "Zéphyrine" in seated(ben)
    app.database.failing = None
    if restart:
        await app.restart()
    await app.wait(3)
    await (ben := ben.again()).do("resume", room=code)
    assert (seated(ben), ben.room["host"]) == (["Ben"], ben.player)


@both_ways
@pytest.mark.parametrize("fault", ["answers", "writes"])
async def test_one_whose_write_seemed_to_fail_takes_effect_just_if_it_was_stored(app, how, fault):
    _, gone, ben = await app.table("devine", "Zéphyrine", "Ben", start=False)
    await app.wait(5)
    app.database.failing = fault
    expel(app, gone, how)
    await quiet()
    app.database.failing = None
    await app.wait(3)
    stored = fault == "answers"
    assert (gone.receiver is None, seated(ben) == ["Ben"]) == (stored, stored)


async def test_someone_whose_identity_expired_under_them_blocks_no_room_and_no_queue(open_app):
    app = await open_app(keep_players_days=1)
    code, anna = await app.table("devine", "Anna", start=False)
    watcher, seeker = await app.guest("Watcher"), await app.guest("Seeker")
    await watcher.do("join", room=code, watch=True)
    await app.wait(2 * 86_400)
    await anna.ask("leave", room=code)
    await anna.do("leave", room=code)

    others = [await app.guest(name) for name in ("Ben", "Chloé")]
    for guest in (seeker, *others):
        await guest.do("quick_match", game="devine")
    await app.wait(2)
    assert (watcher.close_code, seeker.close_code) == (4001, 4001)
    assert others[0].all("matched") == others[1].all("matched") != []


async def test_an_unban_ends_the_tries_to_unseat_them(app):
    code, troll, ben = await app.table("devine", "Troll", "Ben", start=False)
    await app.wait(5)
    app.database.failing = "answers"
    expel(app, troll, "ban")
    await quiet()
    app.database.failing = None
    await app.application.admin.execute(Lift(kind="unban", target=troll.player))
    await app.wait(10)
    await troll.do("start", room=code)
    assert seated(ben) == ["Troll", "Ben"]
