"""Mutes, bans that end, reports that close, notices and maintenance."""

import pytest

from tablee_protocol.errors import Refusal
from tablee_server.admin.commands import milliseconds
from tablee_server.runtime import metrics

HOUR, DAY = 3600, 86_400


def topics(player):
    return [told["topic"] for told in player.all("announcement")]


def metric(name, **labels):
    return metrics.REGISTRY.get_sample_value(name, labels)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("90s", 90), ("10m", 600), ("1H", HOUR), (" 7 d", 7 * DAY), ("1h30m", 5400), ("1,5h", 5400)],
)
def test_a_duration_is_read_as_people_type_it(typed, seconds):
    assert milliseconds(typed) == seconds * 1000


@pytest.mark.parametrize("typed", ["", "7", "1w", "-1h", "0s", "1h30", "1month", "9999d", "1e3s"])
def test_any_other_is_refused(typed):
    with pytest.raises(ValueError, match="must be"):
        milliseconds(typed)


async def test_a_mute_stops_free_text_tells_its_player_and_ends_by_itself(app):
    code, anna, troll = await app.table("devine", "Anna", "Troll")
    await app.order("mute", target=troll.player, duration="1h", message="Du calme", reason="secret")
    (told,) = troll.all("announcement")
    assert (told["topic"], told["note"], told["ends_ms"]) == ("muted", "Du calme", HOUR * 1000)
    assert "secret" not in str(troll.inbox) and not anna.all("announcement")

    await app.restart(down=HOUR / 2)
    troll = await troll.back(name="Je parle ici")
    assert (troll.name, topics(troll)) == ("Troll", ["muted"])
    await troll.do("join", room=code)
    refusal = await troll.ask("say", room=code, text="hello")
    assert (refusal["code"], refusal["retry_ms"]) == ("muted", HOUR * 500)
    assert await troll.refused("create_tournament", game="devine", stages=1, title="Hi") == "muted"
    await troll.do("say", room=code, reaction="oops")

    await app.wait(HOUR / 2 + 1)
    assert topics(troll) == ["muted", "unmuted"] and not await app.order("mutes")
    assert not app.database.query("SELECT * FROM mutes")
    await troll.do("say", room=code, text="sorry")


async def test_a_mute_for_good_lasts_until_it_is_lifted_or_its_player_is_forgotten(app):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    for player in anna, ben:
        await app.order("mute", target=player.player)
    await app.order("unmute", target=anna.player)
    assert topics(anna) == ["muted", "unmuted"]
    await ben.do("forget")
    assert not await app.order("mutes")
    for kind in "mute", "unmute":
        with pytest.raises(Refusal, match="no_such_player"):
            await app.order(kind, target=ben.player)


@pytest.mark.parametrize("asleep", [False, True])
async def test_a_ban_says_its_end_and_its_message_and_ends_by_itself(app, asleep):
    troll, message = await app.guest("Troll"), "é" * 300
    await app.order(
        "ban",
        target=troll.player,
        duration="2h",
        message=message,
        reason="secret",
        with_address=True,
    )
    for told in (
        troll.inbox[-1],
        (await troll.back()).turned_away,
        (await app.guest("New")).turned_away,
    ):
        assert (told["code"], told["retry_ms"], told["note"]) == (
            "banned",
            2 * HOUR * 1000,
            message,
        )
        assert "2027-01-15 at 10:00 UTC" in told["message"] and message in told["message"]
        assert "secret" not in str(told)

    # On a laptop that sleeps, the date moves and no timer fires.
    app.clock.set_date(2 * HOUR) if asleep else await app.wait(2 * HOUR + 1)
    assert asleep or not await app.order("bans")
    await (await troll.back()).do("create", game="devine")


async def test_the_longer_of_two_bans_is_the_one_that_is_told(app):
    troll = await app.guest("Troll")
    await app.order("ban", target=troll.player, duration="1h")
    await app.order("ban", target=troll.address)
    await app.order("ban", target=troll.player, duration="2h", with_address=True)
    assert (await troll.back()).turned_away["retry_ms"] is None


async def test_a_repeated_report_is_stored_once_and_no_flood_takes_its_first_lines(open_app):
    app = await open_app(rate_limits=False)
    code, anna, troll = await app.table("devine", "Anna", "Troll")
    await troll.do("say", room=code, text="insult")
    for _ in range(2):
        await anna.do("report", room=code, player=troll.player, reason="rude")
    for flood in range(3):
        for line in range(50):
            await troll.do("say", room=code, text=f"{flood} {line}")
        await anna.do("report", room=code, player=troll.player, reason="flood")
    (report,) = await app.order("reports")
    assert (report.reason, report.reporter_name, len(report.chat)) == ("rude / flood", "Anna", 100)
    assert (report.chat[0].text, report.chat[-1].text) == ("insult", "2 49")
    assert metric("tablee_open_reports") == 1


@pytest.mark.parametrize("remedy", ["ban", "mute", "rename", "address"])
async def test_acting_on_a_player_closes_the_reports_about_them_and_is_logged(app, remedy):
    code, anna, ben = await app.table("devine", "Anna", "Ben", start=False)
    troll = await app.guest("Troll", address="192.0.2.66")
    await troll.do("join", room=code)
    await troll.do("say", room=code, text="insult")
    for author, about in (anna, troll), (ben, troll), (troll, anna):
        await author.do("report", room=code, player=about.player)
        await app.wait(1)
    assert [report.name for report in await app.order("reports")] == ["Troll", "Troll", "Anna"]
    kind, target = ("ban", troll.address) if remedy == "address" else (remedy, troll.player)
    await app.order(kind, target=target, **({"name": "Paul"} if kind == "rename" else {}))
    await anna.ask("report", room=code, player=troll.player)

    assert [report.player for report in await app.order("reports")] == [anna.player]
    assert len(await app.order("reports", closed=True)) == 2
    assert metric("tablee_open_reports") == 1
    (entry,) = await app.order("log")
    assert (entry.action, entry.target, entry.address) == (kind, target, "192.0.2.200")
    if remedy == "ban":
        assert (await anna.do("chat", room=code))["lines"] == []
        assert anna.all("chat_changed") == [{"type": "chat_changed", "room": code, "lines": []}]
    if remedy == "rename":
        await troll.do("say", room=code, text="again")
        await anna.do("report", room=code, player=troll.player)
        assert len(await app.order("reports")) == 2


async def test_an_announcement_is_shown_to_those_who_come_soon_after(app):
    await app.order("announce", text="Restart in 5 minutes")
    await app.restart(down=290)
    assert [told["text"] for told in (await app.guest("Anna")).inbox] == ["Restart in 5 minutes"]
    await app.wait(20)
    assert not (await app.guest("Ben")).inbox
    await app.order("announce", text="Oops", duration="7d")
    await app.order("withdraw")
    assert not (await app.guest("Zoé")).inbox


async def test_maintenance_starts_no_match_lets_the_others_finish_and_tells_newcomers(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    waiting = await app.guest("Zoé")
    await waiting.do("quick_match", game="devine")
    assert (
        metric("tablee_queue_length", game="devine"),
        metric("tablee_matches_in_play", game="devine"),
    ) == (1, 1)
    tournament = (await anna.do("create_tournament", game="devine", stages=1))["tournament"]
    await ben.do("join_tournament", tournament=tournament)

    status = await app.order("maintenance", on=True, message="Back at 3")
    assert status["nodes"][0]["playing"] == 1 and topics(anna) == ["maintenance"]
    finished = metric("tablee_matches_total", game="devine")
    await app.play_out(anna, ben)
    assert metric("tablee_matches_total", game="devine") == finished + 1
    assert metric("tablee_matches_in_play", game="devine") == 0

    await app.restart()
    anna = await anna.back()
    assert anna.all("announcement")[0]["note"] == "Back at 3"
    asked = {
        "start": {"room": code},
        "quick_match": {"game": "devine", "bots": True},
        "daily": {"game": "devine"},
        "start_stage": {"tournament": tournament},
    }
    for request, fields in asked.items():
        assert await anna.refused(request, **fields) == "maintenance"
    await app.order("maintenance", on=False)
    assert topics(anna) == ["maintenance", "maintenance_over"]
    for request, fields in asked.items():
        await anna.do(request, **fields)


async def test_a_stage_that_is_due_during_maintenance_starts_once_it_is_over(app):
    anna, ben = await app.guest("Anna"), await app.guest("Ben")
    options = {
        "game": "devine",
        "stages": 2,
        "automatic": True,
        "options": {"deck": [1, 2, 3, 4, 5]},
    }
    tournament = (await anna.do("create_tournament", **options))["tournament"]
    await ben.do("join_tournament", tournament=tournament)
    await anna.do("start_stage", tournament=tournament)
    await app.order("maintenance", on=True)
    for player in anna, ben:
        await player.do("join", room=player.all("tournament")[-1]["room"])
    await app.play_out(anna, ben)
    await app.wait(600)
    assert anna.all("tournament")[-1]["status"] == "between_stages"
    await app.order("maintenance", on=False)
    await app.wait(11)
    assert anna.all("tournament")[-1]["stage"] == 2
