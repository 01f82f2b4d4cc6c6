"""The list of programs, and an invitation from its request to its reply."""

import pytest

from tablee_server.admin.commands import Ban
from tablee_server.features.programs.directory import LISTED
from tests.harness.application import quiet


async def listed(reader, game="devine"):
    return [one["name"] for one in (await reader.do("programs", game=game))["programs"]]


async def table(app, game="devine", **options):
    host = await app.guest("Anna", **options)
    return (await host.do("create", game=game))["room"], host


async def test_a_program_is_listed_for_its_games_while_it_is_online_and_willing(app):
    anna, deep = await app.guest("Anna"), await app.program("Deep", "devine")
    reply = await anna.do("programs", game="devine")
    assert reply["programs"] == [{"player": deep.player, "name": "Deep"}]
    assert await listed(anna, "49.3") == []
    other = deep.again()
    other._hello = other._hello | {"name": "Deeper"}
    await other.do("take_invitations", games=["49.3", "devine"])
    assert await listed(anna) == await listed(anna, "49.3") == ["Deeper"]
    await other.vanish()
    assert (await listed(anna), await listed(anna, "49.3")) == (["Deeper"], [])
    await deep.do("take_invitations", games=[])
    assert await listed(anna) == []


async def test_what_makes_no_sense_is_refused(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False)
    deep, other = await app.program("Deep", "devine"), await app.program("Other", "49.3")
    assert await anna.refused("take_invitations", games=["devine"]) == "not_allowed"
    assert await deep.refused("take_invitations", games=["chess"]) == "unknown_game"
    assert await anna.refused("programs", game="chess") == "unknown_game"
    assert await ben.refused("invite", room=code, player=deep.player) == "not_host"
    assert await anna.refused("invite", room=code, player=other.player) == "no_such_player"
    assert await anna.refused("invite", room=code, player=ben.player) == "not_allowed"
    assert await deep.refused("accept", room=code) == "not_allowed"
    assert await listed(anna) == ["Deep"]


async def test_a_double_tap_asks_once_and_seats_once(app):
    (code, anna), deep = await table(app), await app.program("Deep", "devine")
    taps = [anna.request("invite", room=code, player=deep.player) for _ in range(2)]
    await quiet()
    assert deep.all("invited") == [{"type": "invited", "room": code, "game": "devine"}]
    for _ in range(2):
        assert (await deep.do("accept", room=code))["seat"] == 1
    assert [anna.replies(tap)[0]["type"] for tap in taps] == ["ok", "ok"]
    await anna.do("invite", room=code, player=deep.player)
    _, seat = anna.room["seats"]
    assert (seat["program"], seat["invited"], seat["bot"]) == (True, True, None)


async def test_a_program_that_does_not_answer_holds_no_seat_and_the_host_is_told(app):
    (code, anna), deep = await table(app), await app.program("Deep", "devine", rooms=1)
    label = anna.request("invite", room=code, player=deep.player)
    await app.wait(9)
    assert (anna.replies(label), len(anna.room["seats"]), await listed(anna)) == ([], 1, [])
    await app.wait(1.1)
    assert anna.replies(label)[0]["code"] == "no_answer"
    assert await deep.refused("accept", room=code) == "not_allowed"
    assert (await anna.invite(deep, code))["type"] == "ok"


@pytest.mark.parametrize(
    ("meanwhile", "code"),
    [
        ([("add_bot", {"level": "easy"})] * 4, "room_full"),
        ([("start", {})], "wrong_status"),
        ([("configure", {"game": "49.3"})], "wrong_status"),
    ],
)
async def test_the_host_hears_why_a_program_came_too_late(app, meanwhile, code):
    (room, anna), deep = await table(app), await app.program("Deep", "devine")
    label = anna.request("invite", room=room, player=deep.player)
    for type, fields in meanwhile:
        await anna.do(type, room=room, **fields)
    assert await deep.refused("accept", room=room)
    assert anna.replies(label)[0]["code"] == code
    assert not any(seat["program"] for seat in anna.room["seats"])


async def test_a_program_that_was_removed_can_be_invited_again_unless_it_is_barred(app):
    (code, anna), deep = await table(app), await app.program("Deep", "devine", rooms=1)
    for bar in False, True:
        assert (await anna.invite(deep, code))["type"] == "ok"
        await anna.do("remove", room=code, player=deep.player, bar=bar)
        assert await listed(anna) == ["Deep"]
    assert [push["reason"] for push in deep.all("removed")] == ["removed", "barred"]
    assert (await anna.invite(deep, code))["code"] == "not_allowed"


@pytest.mark.parametrize("how", ["forget", "ban"])
async def test_a_banned_or_deleted_program_leaves_the_list_and_its_seats(app, how):
    (code, anna), deep = await table(app), await app.program("Deep", "devine")
    await anna.invite(deep, code)
    if how == "forget":
        await deep.do("forget")
    else:
        ban = Ban(kind="ban", target=deep.player, reason=None, with_address=False)
        await app.application.admin.execute(ban)
    await quiet()
    assert (await listed(anna), len(anna.room["seats"])) == ([], 1)


async def test_a_full_program_is_not_listed_and_cannot_be_invited(app):
    deep = await app.program("Deep", "devine", rooms=2)
    *first, (code, last) = [await table(app) for _ in range(3)]
    for room, host in first:
        assert (await host.invite(deep, room))["type"] == "ok"
    refusal = await last.invite(deep, code)
    assert (refusal["code"], refusal["field"], await listed(last)) == ("rate_limited", "player", [])
    await deep.do("leave", room=first[0][0])
    assert (await last.invite(deep, code))["type"] == "ok"


async def test_on_a_public_server_one_address_gets_half_of_a_programs_rooms(open_app):
    app = await open_app(public=True)
    deep = await app.program("Deep", "devine", rooms=4)
    tables = [await table(app, address="192.0.2.66") for _ in range(3)]
    replies = [(await host.invite(deep, code)).get("code") for code, host in tables]
    assert (replies, await listed(tables[0][1])) == ([None, None, "rate_limited"], [])
    code, anna = await table(app)
    assert (await listed(anna), (await anna.invite(deep, code))["type"]) == (["Deep"], "ok")


async def test_no_address_can_crowd_another_out_of_the_list(app):
    for _ in range(LISTED + 1):
        await app.program("Spam", "devine", address="192.0.2.66")
    await app.wait(1)
    names = await listed(await app.program("Deep", "devine"))
    assert (names[:3], len(names)) == (["Spam", "Deep", "Spam"], LISTED)


async def test_invitations_are_limited_for_each_address(open_app):
    app = await open_app(invitations_per_minute=1)
    (code, anna), deep = await table(app), await app.program("Deep", "devine")
    await anna.invite(deep, code)
    await anna.do("remove", room=code, player=deep.player)
    assert (await anna.invite(deep, code))["code"] == "rate_limited"


async def test_invitations_fit_one_connection_and_leave_a_program_its_own_rooms(open_app):
    app = await open_app(rooms_per_player=1)
    deep = await app.program("Deep", "devine", rooms=8)
    tables = [await table(app) for _ in range(2)]
    replies = [(await host.invite(deep, code)).get("code") for code, host in tables]
    assert replies == [None, "rate_limited"]
    await deep.again().do("create", game="devine")
