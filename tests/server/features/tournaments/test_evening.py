"""A tournament, as those who enter and organise it see it."""

import csv
import io

import pytest

from tablee_server.admin import commands
from tests.harness.application import quiet
from tests.harness.tournaments import Evening, agree, points_from


@pytest.mark.parametrize(
    ("game", "people", "size", "matches", "bots"),
    [("devine", 7, 3, 1, 0), ("devine", 5, None, 1, 0), ("49.3", 4, None, 3, 2)],
)
async def test_the_standings_agree_with_the_records(app, game, people, size, matches, bots):
    evening = await Evening.of(app, people, game, table_size=size)
    assert (evening.push["status"], evening.push["stage"], evening.push["room"]) == (
        "waiting",
        1,
        None,
    )
    await evening.stage()
    assert (evening.push["status"], evening.push["matches"]) == ("between_stages", matches)
    await app.wait(3600)
    assert evening.push["status"] == "between_stages"
    await evening.stage()
    assert (evening.push["status"], evening.push["stage"]) == ("finished", 2)

    stages, standings = await evening.records(), evening.push["standings"]
    assert agree(standings, points_from(stages))
    assert sum(len(records[0]["players"]) for records in stages[0]) == people + bots
    order = [(-line["points"], -line["opponents"]) for line in standings]
    assert order == sorted(order)
    assert [line["rank"] for line in standings] == [order.index(key) + 1 for key in order]
    history = await evening.organiser.do("history")
    (own,) = history["tournaments"]
    assert (own["rank"], own["players"]) == (evening.line(evening.organiser)["rank"], people)
    assert (history["ratings"], history["rooms"], len(history["matches"])) == ([], [], 2 * matches)


async def test_a_stage_of_49_3_is_one_round_in_each_role(app):
    evening = await Evening.of(app, 3, "49.3", options={"mixed_signs": True})
    await evening.stage()
    views = [update["view"] for update in evening.organiser.all("update") if update["result"]]
    assert sorted(view["minority"] for view in views) == [0, 1, 2]
    assert evening.push["options"] == {"minority": 2, "mixed_signs": True, "rounds": 1}
    long_form = await Evening.of(app, 2, "49.3", options={"rounds": None})
    assert "rounds" not in long_form.push["options"]


async def test_each_reply_comes_before_its_push_and_no_push_plays_without_a_room(app):
    evening = await Evening.of(app, 2)
    await evening.do("start_stage")
    kinds = [message["type"] for message in evening.organiser.inbox]
    assert kinds == ["tournament_joined", "tournament", "tournament", "ok", "tournament"]
    assert evening.push["status"] == "playing" and evening.push["room"]


async def test_only_the_organiser_runs_it_and_keeps_the_role_while_away(app):
    evening = await Evening.of(app, 3, watch=True)
    anna = evening.guests[1]
    assert (evening.push["state"], len(evening.push["standings"])) == (None, 2)
    await evening.organiser.vanish()
    await app.wait(3600)
    for request in ("start_stage", "close_stage", "end_tournament", "configure_tournament"):
        assert await evening.refused(request, anna) == "not_host"
    assert await evening.refused("remove_entrant", anna, player=anna.player) == "not_host"
    back = evening.organiser.again()
    for _ in range(2):
        await evening.do("start_stage", back, stage=1)
    assert await evening.refused("start_stage", back) == "wrong_status"
    assert len(app.live) == 1


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"stages": 0}, "stages"),
        ({"stages": 21}, "stages"),
        ({"table_size": 6}, "table_size"),
        ({"title": "x" * 61}, "title"),
        ({"options": {"revolver": True}}, "options.revolver"),
        ({"game": "bridge"}, "game"),
    ],
)
async def test_a_plan_that_cannot_be_played_is_refused_by_its_field(app, fields, field):
    anna = await app.guest("Anna")
    reply = await anna.ask("create_tournament", **{"game": "devine", "stages": 3} | fields)
    assert reply["field"] == field


async def test_one_person_is_too_few(app):
    assert await (await Evening.of(app, 1)).refused("start_stage") == "too_few_players"


async def test_a_latecomer_sits_at_the_next_stage_and_nobody_once_it_is_over(app):
    evening = await Evening.of(app, 2)
    await evening.do("start_stage")
    await evening.sit()
    evening.guests.append(late := await app.guest("Late"))
    await evening.do("join_tournament", late)
    assert evening.seen_by(late)["room"] is None
    assert await late.refused("join", room=evening.push["room"]) == "wrong_status"
    await late.do("join", room=evening.push["room"], watch=True)
    await evening.play()
    await evening.stage()
    assert evening.line(late)["table"] == 1
    assert await evening.refused("join_tournament", await app.guest("Later")) == "wrong_status"
    await evening.do("join_tournament", late)


async def test_whoever_leaves_keeps_their_points_and_their_seat_until_the_stage_ends(app):
    evening = await Evening.of(app, 3, "49.3")
    anna, ben, cleo = evening.guests
    await evening.do("start_stage")
    await evening.sit()
    room, seat = ben.room["room"], ben.room["seat"]
    await evening.do("leave_tournament", ben)
    assert (evening.line(ben)["state"], anna.room["seats"][seat]["state"]) == ("left", "left")
    await evening.play([anna, cleo], until=lambda: anna.room["status"] == "finished")
    await evening.do("join_tournament", ben)
    assert (await ben.do("join", room=evening.seen_by(ben)["room"]))["seat"] == seat
    await evening.play()
    assert {"player", "stand_in"} == set(app.movers(room))
    await evening.do("leave_tournament", cleo)
    await evening.stage([anna, ben])
    assert evening.line(cleo)["table"] is None
    assert agree(evening.push["standings"], points_from(await evening.records()))


async def test_leaving_before_playing_leaves_no_trace_and_a_screen_withdraws_nobody(app):
    evening = await Evening.of(app, 3)
    _, ben, cleo = evening.guests
    await evening.do("join_tournament", screen := ben.again(), watch=True)
    await evening.do("leave_tournament", screen)
    await evening.do("leave_tournament", screen, watch=True)
    await evening.do("leave_tournament", cleo)
    assert {line["name"] for line in evening.push["standings"]} == {"P0", "P1"}
    assert (await cleo.do("history"))["tournaments"] == []


async def test_someone_absent_holds_up_one_stage_by_the_clock_and_no_more(app):
    evening = await Evening.of(app, 4, stages=3)
    *present, asleep = evening.guests
    await asleep.vanish()
    await evening.stage(present)
    assert evening.line(asleep)["state"] == "absent"
    await evening.stage(present)
    assert evening.line(asleep)["table"] is None
    await evening.do("join_tournament", awake := asleep.again(), resume=True)
    assert evening.seen_by(awake)["state"] == "absent"
    await evening.do("join_tournament", awake.again())
    await evening.stage([*present, awake])
    assert evening.line(awake)["table"] and evening.push["status"] == "finished"


async def test_someone_who_wakes_while_other_tables_play_misses_no_more_stages(app):
    evening = await Evening.of(app, 4, turn_seconds=600)
    await evening.do("start_stage")
    mine = evening.line(evening.organiser)["table"]
    slow = [guest for guest in evening.guests if evening.line(guest)["table"] != mine]
    (asleep,) = (guest for guest in evening.guests[1:] if guest not in slow)
    await evening.sit([evening.organiser, *slow])
    await app.wait(16)
    await evening.organiser.do("stand_in", room=evening.push["room"], player=asleep.player)
    await evening.play([evening.organiser], lambda: evening.push["tables"][mine - 1]["finished"])
    assert (evening.line(asleep)["state"], evening.push["status"]) == ("absent", "playing")
    await evening.do("join_tournament", asleep)
    await evening.play(slow)
    assert evening.line(asleep)["state"] == "entered"


async def test_a_stage_that_nobody_comes_to_plays_itself_and_then_the_organiser_decides(app):
    evening = await Evening.of(app, 6, "49.3", automatic=True)
    await evening.stage([])
    assert [table["played"] for table in evening.push["tables"]] == [3, 3]
    await app.wait(60)
    assert (app.live, evening.push["automatic"]) == (set(), False)
    await evening.do("start_stage")
    assert all(line["table"] for line in evening.push["standings"])


async def test_closing_a_stage_has_bots_finish_it_and_makes_nobody_absent(app):
    evening = await Evening.of(app, 5, "49.3")
    await evening.do("start_stage")
    await evening.sit()
    await evening.do("close_stage", stage=1)
    await app.wait(0.1)
    assert evening.push["status"] == "between_stages"
    assert {line["state"] for line in evening.push["standings"]} == {"entered"}
    assert agree(evening.push["standings"], points_from(await evening.records()))
    await evening.do("start_stage")
    await evening.do("close_stage", stage=1)
    assert not evening.push["closing"]


async def test_stages_start_by_themselves_and_a_slow_table_is_closed(app):
    evening = await Evening.of(app, 4, automatic=True, options={"deck": list(range(40))})
    await app.wait(60)
    assert evening.push["status"] == "waiting"
    await evening.do("start_stage")
    await evening.sit()
    quick = [guest for guest in evening.guests if evening.line(guest)["table"] == 1]
    slow = [guest for guest in evening.guests if guest not in quick]
    await evening.play(quick, until=lambda: evening.push["tables"][0]["finished"])
    assert evening.push["next_ms"] == 300_000
    for _ in range(14):
        await app.wait(21)
        await next(guest for guest in slow if guest.update["legal"]).move()
    assert evening.push["status"] == "playing"
    await app.wait(7)
    assert (evening.push["status"], evening.push["next_ms"]) == ("between_stages", 30_000)
    await evening.do("configure_tournament", automatic=False)
    await app.wait(60)
    assert (evening.push["status"], evening.push["next_ms"]) == ("between_stages", None)
    await evening.do("configure_tournament", automatic=True)
    await app.wait(30.1)
    assert (evening.push["status"], evening.push["stage"]) == ("playing", 2)


@pytest.mark.parametrize("during", [False, True])
async def test_the_organiser_can_end_it_early(app, during):
    evening = await Evening.of(app, 2, stages=5, automatic=True)
    await evening.do("start_stage")
    await evening.sit()
    if during:
        await evening.do("end_tournament")
    await evening.play()
    await evening.do("end_tournament")
    await app.wait(60)
    assert (evening.push["status"], evening.push["stages"]) == ("finished", 1)


async def test_someone_removed_loses_their_table_and_their_line_for_good(app):
    evening = await Evening.of(app, 3, table_size=3)
    anna, ben, troll = evening.guests
    await evening.do("start_stage")
    await evening.sit()
    await evening.do("remove_entrant", player=troll.player)
    assert evening.line(troll) is None
    assert (evening.seen_by(troll)["state"], evening.seen_by(troll)["room"]) == ("removed", None)
    await evening.do("leave_tournament", troll)
    assert await evening.refused("join_tournament", troll) == "barred"
    assert await troll.refused("join", room=anna.room["room"]) == "barred"
    await evening.play([anna, ben])
    assert "P2" not in str(await evening.do("stage_results", stage=1))


async def test_a_table_offers_nothing_that_would_upset_the_stage(app):
    evening = await Evening.of(app, 3, "49.3", stages=1)
    anna, ben, cleo = evening.guests
    await evening.do("start_stage")
    await evening.sit()
    room = anna.room["room"]
    await (watcher := await app.guest("Watcher")).do("join", room=room, watch=True)
    for playing in (True, False):
        await evening.play(until=lambda: playing or anna.room["status"] == "finished")  # noqa: B023
        assert anna.room["host"] is None
        assert [offer["what"] for offer in anna.room["may"]] == ([] if playing else ["ready"])
        for request in ("start", "configure", "give_up", "hint"):
            assert await anna.refused(request, room=room)
        assert await watcher.refused("claim", room=room, player=cleo.player) == "not_allowed"
        assert await watcher.refused("join", room=room) == "wrong_status"
    schedule = {"part_of": f"tournament/{evening.code}", "matches": 3, "finished": False}
    assert anna.room["schedule"] == schedule | {"next_ms": 6000}
    await cleo.do("leave", room=room)
    for guest in (anna, ben):
        await guest.do("ready", room=room)
    await app.wait(0)
    assert (anna.room["match"], anna.room["status"], len(anna.room["seats"])) == (1, "playing", 3)


async def test_watchers_only_react_at_a_table_since_no_host_could_remove_them(app):
    evening = await Evening.of(app, 2)
    await evening.do("start_stage")
    await evening.sit()
    room, watcher = evening.push["room"], await app.guest("Watcher")
    await watcher.do("join", room=room, watch=True)
    assert (evening.organiser.room["free_text"], watcher.room["free_text"]) == (True, False)
    assert await watcher.refused("say", room=room, text="Hello") == "not_allowed"
    await watcher.do("say", room=room, reaction="bravo")
    await evening.organiser.do("say", room=room, text="Hello")


async def test_a_table_that_the_operator_closes_earns_nothing_and_blocks_nothing(app):
    evening = await Evening.of(app, 2)
    await evening.do("start_stage")
    await app.application.admin.execute(commands.Close(kind="close", room=evening.push["room"]))
    await app.wait(11)
    assert evening.push["status"] == "between_stages"
    assert [line["points"] for line in evening.push["standings"]] == [0, 0]


@pytest.mark.parametrize("how", ["forget", "ban"])
async def test_an_organiser_who_is_expelled_leaves_no_name_and_hands_the_role_on(app, how):
    evening = await Evening.of(app, 4, title="Chez P0")
    gone = evening.organiser
    await evening.stage()
    if how == "forget":
        await gone.do("forget")
    else:
        await app.application.admin.execute(
            commands.Ban(kind="ban", target=gone.player, reason=None, with_address=False)
        )
    await quiet()
    seen = evening.seen_by(evening.guests[1])
    evening.guests.remove(gone)
    evening.organiser = next(g for g in evening.guests if g.player == seen["organiser"])
    told = [seen, await evening.do("stage_results", stage=1), await evening.do("standings_csv")]
    assert "P0" not in str([*told, (await evening.organiser.do("history"))["tournaments"]])
    await evening.stage()
    assert (evening.push["status"], len(evening.push["standings"])) == ("finished", 3)


async def test_lifting_a_ban_does_not_change_final_standings(app):
    evening = await Evening.of(app, 4, stages=2, table_size=4, watch=True)
    await evening.stage()
    leader = evening.push["standings"][0]["player"]
    admin = app.application.admin
    await admin.execute(commands.Ban(kind="ban", target=leader, reason=None, with_address=False))
    await evening.do("end_tournament")
    final = await evening.do("standings_csv")
    await admin.execute(commands.Lift(kind="unban", target=leader))
    assert (await evening.do("standings_csv"))["text"] == final["text"]


async def test_final_standings_keep_a_winner_who_is_deleted_later_without_their_name(app):
    evening = await Evening.of(app, 3, stages=1, table_size=3)
    await evening.stage()
    first, *others = evening.push["standings"]
    await next(guest for guest in evening.guests if guest.player == first["player"]).do("forget")
    await evening.do("join_tournament", tv := await app.guest("TV"), watch=True)
    assert evening.seen_by(tv)["standings"] == [first | {"name": "?"}, *others]


async def test_a_new_name_is_shown_at_once(app):
    evening = await Evening.of(app, 2)
    tab = evening.guests[1].again()
    tab._hello["name"] = "Benoît"
    await tab.do("ping")
    assert evening.line(tab)["name"] == "Benoît"


async def test_the_csv_opens_in_a_french_spreadsheet_and_no_name_is_a_formula(app):
    evening = await Evening.of(app, 1, "49.3", stages=1, watch=True)
    names = {
        **{name: name for name in ("Léa", 'a;b "c"', "Zoé, 7 ans", "Marie 2")},
        **{name: f"'{name}" for name in ("Mai 2020", "mars-5", "Sept 3")},
        **{name: f"'{name}" for name in ("=1+1", "+33", "-x", "@a", "＝1", "007", "1/2", "VRAI")},
        "a,=1+1": "a,'=1+1",
    }
    for name in names:
        await evening.do("join_tournament", await app.guest(name))
    await evening.stage([])
    text = (await evening.do("standings_csv"))["text"]
    assert text.startswith("\ufeffRang;Nom;Points;") and text.endswith("\r\n")
    rows = list(csv.reader(io.StringIO(text), delimiter=";"))[1:]
    assert [(row[1], float(row[2].replace(",", "."))) for row in rows] == [
        (names[line["name"]], line["points"]) for line in evening.push["standings"]
    ]
    assert any("," in row[2] for row in rows) and "." not in text
