"""Names that are refused, and names that the operator replaces."""

import asyncio

import pytest

from tablee_protocol.errors import Refusal
from tablee_server.admin.commands import Rename
from tablee_server.rooms import erasure, renaming

DAY = 86_400


def tables_with(app, text):
    """Outside what is kept for operators."""
    tables = {
        name
        for (name,) in app.database.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    }
    shown = tables - {"reports", "operator_log", "held_names"}
    return {table for table in shown if text in str(app.database.query(f"SELECT * FROM {table}"))}


def renamed(app, player):
    """It waits for nothing that follows."""
    return app.application.admin.execute(Rename(kind="rename", target=player.player, name="Paul"))


async def played(app, anna, troll):
    code = (await anna.do("create", game="devine", options={"deck": [1, 2, 3, 4, 5]}))["room"]
    await troll.do("join", room=code)
    await anna.do("start", room=code)
    await app.play_out(anna, troll)
    return code


async def test_a_newcomer_is_refused_a_name_and_a_token_gets_in_under_its_own(app):
    early = await app.guest("Gros Zut")
    await app.order("block", words=["zut"])
    await app.order("block", words=["Papi"], whole_name=True)
    for name in "Admin", "ZÜT alors", "papi 2":
        assert (await app.guest(name)).turned_away["code"] == "name_refused"
        back = await early.back(name=name)
        assert (back.welcome["name"], back.welcome["name_refused"]) == ("Gros Zut", True)
    assert not (await early.back(name="Gros Zut")).welcome["name_refused"]
    assert (await early.back(name="Zutphen Papillon")).name == "Zutphen Papillon"
    await app.order("unblock", target="ZUT")
    assert (await app.guest("Zut")).name == "Zut"
    with pytest.raises(Refusal, match="not on the list"):
        await app.order("unblock", target="zut")


async def test_a_blocked_word_is_refused_in_chat_and_in_a_title_even_after_a_restart(app):
    await app.order("block", words=["zut"])
    await app.restart()
    code, anna = await app.table("devine", "Anna", start=False)
    assert await anna.refused("say", room=code, text="oh, zût !") == "word_refused"
    assert (
        await anna.refused("create_tournament", game="devine", stages=1, title="ZUT")
        == "word_refused"
    )
    await anna.do("say", room=code, text="Zutphen")
    assert [said["text"] for said in anna.all("said")] == ["Zutphen"]


@pytest.mark.parametrize("words", [["*"], ["..."], ["a*b"], [f"w{n}" for n in range(4)]])
async def test_what_can_be_no_entry_is_refused(app, words, monkeypatch):
    monkeypatch.setattr("tablee_server.features.moderation.blocklist.MOST_BLOCKED", 3)
    with pytest.raises(Refusal):
        await app.order("block", words=words)
    assert (await app.order("blocked"))["words"] == [] and not await app.order("log")


@pytest.mark.parametrize("banned", [False, True])
async def test_a_rename_reaches_everywhere_that_the_name_is_shown(app, banned):
    anna, troll = await app.guest("Anna"), await app.guest("Vilain")
    asleep = await played(app, anna, troll)
    for player in anna, troll:
        await player.vanish()
    await app.wait(5)
    anna, troll = await anna.back(), await troll.back()
    left = await played(app, anna, troll)
    await troll.do("leave", room=left)
    live = (await anna.do("create", game="devine", listed=True))["room"]
    await troll.do("join", room=live)
    await troll.do("say", room=live, text="hello")
    await anna.do("start", room=live)
    tournament = (await anna.do("create_tournament", game="devine", stages=1))["tournament"]
    await troll.do("join_tournament", tournament=tournament)
    await troll.do("quick_match", game="49.3")
    if banned:
        await app.order("ban", target=troll.player)

    await app.order("rename", target=troll.player, name="Paul")
    await app.wait(2)
    assert tables_with(app, "Vilain") == set() and not app.database.query("SELECT * FROM renamings")
    assert banned or troll.all("renamed") == [{"type": "renamed", "name": "Paul"}]
    latest = {push["room"]: push for push in anna.all("room")}
    assert latest[left]["last"]["seats"][1]["name"] == latest[live]["seats"][1]["name"] == "Paul"
    history = await anna.do("history")
    shown = [history, latest[left], anna.all("tournament")[-1], await anna.do("lobby")]
    shown += [await anna.do("chat", room=live), await anna.do("record", room=asleep)]
    shown += [await anna.do("replay", match_id=past["match_id"]) for past in history["matches"]]
    assert "Vilain" not in str(shown)


async def test_no_hello_undoes_it_and_nobody_takes_the_old_name_at_once(app):
    troll, namesake = await app.guest("Vilain"), await app.guest("Vilain")
    await app.order("rename", target=troll.player, name="Admin")
    for name in "Vilain", "Autre":
        assert (await troll.back(name=name)).name == "Admin"
    assert (await app.guest("vilain_2")).turned_away["code"] == "name_refused"
    assert not (await namesake.back(name="Vilain")).welcome["name_refused"]

    app.clock.set_date(31 * DAY)
    assert (await app.guest("Vilain")).name == "Vilain"
    assert (await troll.back(name="Vilain")).name == "Admin"
    assert (await troll.back(name="Paul")).name == "Paul"


async def test_unblocking_the_old_name_gives_its_player_the_choice_again(app):
    anna = await app.guest("Anna")
    await app.order("rename", target=anna.player, name="Anna B.")
    assert [held.text for held in (await app.order("blocked"))["held"]] == ["Anna"]
    await app.order("unblock", target="anna")
    assert (await anna.back(name="Anna")).name == "Anna"


async def test_a_hold_is_on_the_very_name_and_apart_from_the_list_of_words(app):
    async def refused(name):
        return bool((await app.guest(name)).turned_away)

    anna, zut = await app.guest("Anna 🖕"), await app.guest("Zut")
    await app.order("rename", target=anna.player, name="Pia")
    assert [await refused("Anna 🖕"), await refused("Anna")] == [True, False]
    await app.order("rename", target=anna.player, name="Anna 🖕")
    assert not (await app.order("blocked"))["held"]

    await app.order("block", words=["zut", "saletype", "sale type"])
    await app.order("rename", target=zut.player, name="Paul")
    await app.order("unblock", target="Zut", whole_name=True)
    blocked = await app.order("blocked")
    assert (blocked["words"], blocked["held"]) == (["sale type", "saletype", "zut"], [])


async def test_a_name_that_was_reported_is_held_even_if_a_ban_came_first(app):
    code, anna, troll = await app.table("devine", "Anna", "Vilain")
    await anna.do("report", room=code, player=troll.player)
    await troll.back(name="Gentil")
    await app.order("ban", target=troll.player)
    await app.order("rename", target=troll.player, name="Paul")
    assert {held.text for held in (await app.order("blocked"))["held"]} == {"Vilain", "Gentil"}
    await app.order("rename", target=troll.player, name="Gentil")
    assert not (await app.order("blocked"))["held"]


@pytest.mark.parametrize("how", ["untitle", "ban"])
async def test_an_abusive_title_goes_for_good(app, how):
    anna, troll = await app.guest("Anna"), await app.guest("Troll")
    created = await troll.do("create_tournament", game="devine", stages=1, title="Insult")
    await anna.do("join_tournament", tournament=created["tournament"])
    await app.order(how, target=troll.player if how == "ban" else created["tournament"].lower())
    await app.wait(1)
    assert anna.all("tournament")[-1]["title"] is None and not tables_with(app, "Insult")


@pytest.mark.parametrize("hello", [{}, {"name": "Pire"}])
@pytest.mark.parametrize("lead", range(-8, 9))
async def test_however_it_meets_a_hello_the_operator_has_the_last_word(app, hello, lead):
    code, _, troll = await app.table("devine", "Anna", "Vilain", start=False)

    async def after(turns, work):
        for _ in range(turns):
            await asyncio.sleep(0)
        return await work

    async def greet():
        back.say_hello(**hello)

    back = troll.again()
    await asyncio.gather(after(lead, greet()), after(-lead, renamed(app, troll)))
    await app.wait(3)
    assert not back.turned_away
    await back.do("join", room=code)
    assert tables_with(app, "Vilain") == tables_with(app, "Pire") == set()


async def test_what_a_crash_cuts_short_is_finished_at_the_next_start(app, monkeypatch):
    monkeypatch.setattr(erasure, "AT_ONCE", 1)
    anna, troll = await app.guest("Anna"), await app.guest("Vilain")
    for _ in range(3):
        await played(app, anna, troll)
    app.database.failing = "answers"
    with pytest.raises(Refusal):
        await app.order("rename", target=troll.player, name="Paul")
    assert tables_with(app, "Vilain") == {"rooms", "match_seats"}
    await app.restart()
    await app.wait(5)
    assert tables_with(app, "Vilain") == set()


async def test_a_player_who_is_forgotten_meanwhile_keeps_no_name(app, monkeypatch):
    monkeypatch.setattr(erasure, "AT_ONCE", 1)
    monkeypatch.setattr(renaming, "ROOMS_AT_ONCE", 1)
    anna, troll = await app.guest("Anna"), await app.guest("Vilain")
    for _ in range(4):
        await played(app, anna, troll)
    await renamed(app, troll)
    troll.request("forget")
    await app.wait(5)
    assert tables_with(app, "Vilain") == tables_with(app, "Paul") == set()
