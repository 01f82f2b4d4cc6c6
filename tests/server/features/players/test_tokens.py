"""Replacing a token that has leaked."""

import asyncio
import secrets

import pytest

from tablee_server.api.routes import NEW_TOKENS_PER_MINUTE
from tests.harness.application import LocalPlayer, quiet
from tests.server.features.matchmaking.test_quick_match import matched
from tests.server.features.players.test_players import dump


def new_token(guest):
    return guest.player + secrets.token_hex(16)


async def with_token(app, token):
    """Its `player` is None if the token is refused."""
    guest = LocalPlayer(app, {"token": token})
    guest.player = None
    guest.say_hello()
    await quiet()
    return guest


@pytest.fixture
async def anna(app):
    return await app.guest("Anna")


@pytest.fixture
async def thief(app, anna):
    return await with_token(app, anna.welcome["token"])


@pytest.fixture
def no_word(app, monkeypatch):
    """Events are lost, as they are if their node is killed right after its commit."""
    monkeypatch.setattr(app.application.events, "broadcast", lambda event: None)
    return monkeypatch


async def test_the_player_and_their_connection_stay_and_the_old_token_goes(app):
    code, anna, ben = await matched(app, "devine", "Anna", "Ben")
    old, new = anna.welcome["token"], new_token(anna)
    thief = await with_token(app, old)
    await thief.do("join", room=code)
    await anna.do("replace_token", token=new)
    assert (thief.close_code, thief.inbox[-1]["code"]) == (4002, "token_replaced")
    assert (await app.play_out(anna, ben))["ended"] == "played"
    history = await anna.do("history")
    assert history["ratings"] and history["matches"] and new not in dump(app)

    await app.restart()
    assert (await with_token(app, old)).player is None
    back = await with_token(app, new)
    assert (back.player, back.welcome["rooms"]) == (anna.player, [code])
    assert await back.do("history") | {"re": 0} == history | {"re": 0}


async def test_what_the_other_connections_were_waiting_for_is_refused(app, anna, thief):
    anna.request("replace_token", token=new_token(anna))
    thief.request("forget")
    thief.request("replace_token", token=new_token(anna))
    thief.request("create", game="devine")
    await quiet()
    assert [message["code"] for message in thief.inbox] == ["token_replaced"] * 4
    assert (await anna.do("history"))["rooms"] == []


async def test_a_hello_in_flight_is_refused_unless_it_has_the_new_token(app, anna, monkeypatch):
    read, held = app.database.read, asyncio.Event()

    async def slowly(sql, *arguments):
        rows = await read(sql, *arguments)
        if "WHERE token_hash" in sql:
            await held.wait()
        return rows

    monkeypatch.setattr(app.database, "read", slowly)
    thief = await with_token(app, anna.welcome["token"])
    await anna.do("replace_token", token=(new := new_token(anna)))
    tab = await with_token(app, new)
    await anna.do("replace_token", token=new)
    held.set()
    await quiet()
    assert (thief.player, thief.close_code) == (None, 4002)
    assert (tab.player, tab.close_code) == (anna.player, None)


async def test_a_repeat_closes_those_whom_a_crash_spared_and_no_others(app, anna, thief, no_word):
    await anna.do("replace_token", token=(new := new_token(anna)))
    no_word.undo()
    back, tab = await with_token(app, new), await with_token(app, new)
    assert thief.close_code is None
    await back.do("replace_token", token=new)
    assert (thief.close_code, tab.close_code) == (4002, None)


async def test_a_connection_that_had_no_word_can_neither_take_over_nor_delete(
    app, anna, thief, no_word
):
    await anna.do("replace_token", token=(new := new_token(anna)))
    no_word.undo()
    assert await thief.refused("forget") == "token_replaced"
    assert await thief.refused("replace_token", token=new_token(anna)) == "token_replaced"
    assert (thief.close_code, anna.close_code) == (4002, None)
    assert (await with_token(app, new)).player == anna.player


@pytest.mark.parametrize(("failing", "closed"), [("writes", None), ("answers", 4002)])
async def test_after_a_failed_write_the_others_are_closed_just_if_it_was_stored(
    app, anna, thief, failing, closed
):
    app.database.failing, new = failing, new_token(anna)
    assert await anna.refused("replace_token", token=new) == "unavailable"
    app.database.failing = "all"
    await app.wait(3)
    app.database.failing = None
    await app.wait(3)
    assert (thief.close_code, anna.close_code) == (closed, None)
    await anna.do("replace_token", token=new)
    assert (await with_token(app, new)).player == anna.player


async def test_a_token_that_is_short_or_could_be_another_players_is_refused(app, anna):
    ben = await app.guest("Ben")
    unfit = [ben.welcome["token"], new_token(ben), new_token(anna)[:-1], new_token(anna) + "/"]
    for token in unfit:
        reply = await anna.ask("replace_token", token=token)
        assert (reply["code"], reply["field"]) == ("bad_request", "token")
        assert token not in reply["message"]


@pytest.mark.parametrize(
    ("sql", "code"),
    [
        ("INSERT INTO bans (target, reason, since) VALUES (?, '', 0)", "banned"),
        ("DELETE FROM players WHERE id = ?", "unknown_token"),
    ],
)
async def test_it_is_no_way_back_for_a_banned_or_deleted_player(app, anna, sql, code):
    app.database.execute(sql, anna.player)
    before = dump(app)
    assert await anna.refused("replace_token", token=new_token(anna)) == code
    assert dump(app) == before


async def test_a_player_can_be_deleted_by_the_connection_that_replaced_their_token(app, anna):
    await anna.do("replace_token", token=(new := new_token(anna)))
    await anna.do("forget")
    assert (anna.close_code, (await with_token(app, new)).player) == (4001, None)


async def test_it_is_limited_by_address_so_that_a_thief_cannot_use_it_up(app, anna):
    for _ in range(NEW_TOKENS_PER_MINUTE):
        await anna.do("replace_token", token=(new := new_token(anna)))
    assert await anna.refused("replace_token", token=new_token(anna)) == "rate_limited"
    await LocalPlayer(app, {"token": new}, address="192.0.2.9").do("replace_token", token=new)
