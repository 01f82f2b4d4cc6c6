"""Tournaments through crashes, failing disks, limits and age."""

import pytest

from tablee_server.features.tournaments import lifecycle
from tablee_server.runtime.errors import Unavailable
from tests.harness.application import LocalApp, quiet
from tests.harness.tournaments import Evening, agree, points_from


def fail_from(database, commit, lost_answer):
    """The disk dies at this commit from now, which is either stored or not."""
    original, left = database._commit, [commit]

    async def counted(writes):
        left[0] -= 1
        if left[0] > 0 or (left[0] == 0 and lost_answer):
            held = await original(writes)
            if left[0] > 0:
                return held
        raise Unavailable("the server is dead")

    database._commit = counted
    return lambda: left[0] <= 0


async def play_on(evening, stop):
    """As clients that repeat what fails."""
    for _ in range(2000):
        if stop() or evening.push["status"] == "finished":
            return
        if evening.push["status"] != "playing":
            await evening.organiser.ask("start_stage", tournament=evening.code)
        for guest in evening.guests:
            room = evening.seen_by(guest)["room"]
            updates = [update for update in guest.all("update") if update["room"] == room]
            if room and not updates:
                await guest.ask("join", room=room)
            elif updates and (legal := updates[-1]["legal"]):
                await guest.ask("move", room=room, seq=updates[-1]["seq"], action=legal[0])
        await evening.app.wait(1)
    raise AssertionError("The evening does not end.")


@pytest.mark.parametrize("lost_answer", [False, True])
async def test_a_death_at_any_commit_counts_each_match_once(tmp_path, lost_answer):
    plan = {"duplicate": True, "options": {"deck": [1, 2, 3, 4, 5]}}
    for commit in range(1, 200):
        async with LocalApp(tmp_path / str(commit), bot_delay=0) as app:
            evening = await Evening.of(app, 3, **plan)
            await play_on(evening, dead := fail_from(app.database, commit, lost_answer))
            if not dead():
                break
            await app.restart()
            await evening.come_back()
            await play_on(evening, lambda: False)
            assert agree(evening.push["standings"], points_from(await evening.records(), True))
            assert app.database.query("SELECT count(*) FROM matches") == [(4,)]
    assert 10 < commit < 199


async def test_a_restart_between_two_matches_deals_the_next_with_nobody_there(app):
    evening = await Evening.of(app, 3, "49.3", stages=1)
    await evening.do("start_stage")
    await evening.sit()
    await evening.play(until=lambda: evening.organiser.room["status"] == "finished")
    await app.restart()
    await app.wait(900)
    assert app.database.query("SELECT status FROM tournaments") == [("finished",)]


async def test_after_a_long_stop_people_have_time_to_come_back_before_the_next_stage(app):
    evening = await Evening.of(app, 2, automatic=True)
    await evening.stage()
    await app.restart(down=600)
    await evening.come_back()
    await app.wait(29)
    assert evening.push["status"] == "between_stages"
    await app.wait(2)
    assert evening.push["status"] == "playing"


async def test_a_start_whose_answer_was_lost_is_shown_and_not_made_twice(app):
    evening = await Evening.of(app, 4)
    app.database.failing = "answers"
    assert await evening.refused("start_stage") == "unavailable"
    app.database.failing = None
    await evening.do("start_stage", stage=1)
    await app.wait(1)
    assert evening.push["status"] == "playing"
    assert app.database.query("SELECT count(*) FROM rooms") == [(2,)]


async def test_a_table_whose_game_keeps_failing_is_given_up_after_closing(app, monkeypatch):
    evening = await Evening.of(app, 2, duplicate=True)
    await evening.do("start_stage")
    monkeypatch.setattr(type(app.games["devine"]), "apply", lambda *_: 1 / 0)
    await evening.do("close_stage")
    await app.wait(119)
    assert evening.push["closing"]
    await app.wait(2)
    assert evening.push["status"] == "between_stages"
    assert [line["percent"] for line in evening.push["standings"]] == [50, 50]


async def test_a_closing_table_that_still_moves_is_left_to_finish(app, monkeypatch):
    evening = await Evening.of(app, 2)
    await evening.do("start_stage")
    game = type(app.games["devine"])
    apply, allowed = game.apply, [None]
    monkeypatch.setattr(game, "apply", lambda _, *given: allowed.pop() or apply(*given))
    await evening.do("close_stage")
    for _ in range(4):
        await app.wait(100)
        allowed.append(None)
    assert evening.push["closing"]
    monkeypatch.undo()
    await app.wait(11)
    assert agree(evening.push["standings"], points_from(await evening.records()))


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_stage_that_starts_by_itself_counts_against_its_organisers_address(app, restarted):
    evening = await Evening.of(app, 2, automatic=True)
    await evening.stage()
    if restarted:
        await app.restart()
        await evening.come_back()
    await app.wait(41)
    runner = app.application.registry.runners[evening.push["room"]]
    assert (evening.push["stage"], runner.address) == (2, evening.organiser.address)


async def test_stages_stop_starting_by_themselves_once_their_game_is_gone(app):
    evening = await Evening.of(app, 2, automatic=True)
    await evening.stage()
    app.games = {"49.3": app.games["49.3"]}
    await app.restart()
    await app.wait(60)
    assert app.database.query("SELECT running, due FROM tournaments") == [(0, None)]


async def test_an_organiser_who_keeps_changing_their_mind_floods_nobody(app):
    evening = await Evening.of(app, 100)
    await app.wait(2)
    before = len(evening.guests[1].all("tournament"))
    for automatic in [True, False] * 10:
        await evening.do("configure_tournament", automatic=automatic)
        assert evening.push["automatic"] == automatic
    await app.wait(2)
    assert len(evening.guests[1].all("tournament")) <= before + 2
    assert not evening.seen_by(evening.guests[1])["automatic"]


async def test_those_put_out_before_they_sat_keep_nobody_from_entering(app, monkeypatch):
    monkeypatch.setattr(lifecycle, "EVER_ENTERED", 3)
    evening = await Evening.of(app, 2)
    await evening.stage()
    await evening.do("leave_tournament", evening.guests[1])
    for number in range(6):
        await evening.do("join_tournament", troll := await app.guest(f"Troll {number}"))
        await (
            troll.do("forget") if number % 2 else evening.do("remove_entrant", player=troll.player)
        )
    for name in "Anna", "Ben":
        await evening.do("join_tournament", await app.guest(name))
    assert await evening.refused("join_tournament", await app.guest("Cleo")) == "room_full"
    assert {line["name"] for line in evening.push["standings"]} == {"P0", "P1", "Anna", "Ben"}


async def test_a_full_server_opens_all_the_tables_or_none(open_app):
    app = await open_app(max_rooms=2)
    evening = await Evening.of(app, 6)
    assert await evening.refused("start_stage") == "rate_limited"
    assert (evening.push["status"], app.database.query("SELECT code FROM rooms")) == ("waiting", [])


async def test_the_largest_tournament_and_its_screen_fit_one_address(app):
    evening = await Evening.of(app, 201, "49.3", stages=3, watch=True)
    await evening.do("join_tournament", await app.guest("TV"), watch=True)
    assert await evening.refused("join_tournament", await app.guest("Extra")) == "room_full"
    for _ in range(3):
        await evening.do("start_stage")
        # Nobody ever leaves a room.
        await evening.sit()
        assert all(guest.room["status"] == "playing" for guest in evening.guests[1:])
        for table in evening.push["tables"]:
            app.database.execute("UPDATE rooms SET setup = NULL WHERE code = ?", table["room"])
        await app.wait(10)
    assert (evening.push["status"], len(evening.push["standings"])) == ("finished", 200)
    assert [push["reason"] for push in evening.guests[1].all("removed")] == ["ended"] * 2
    assert len(evening.guests[1].all("tournament")) < 60


async def test_a_player_has_ten_unfinished_tournaments_at_most(app):
    other = await Evening.of(app, 1)
    anna = await app.guest("Anna")
    for _ in range(10):
        code = (await anna.do("create_tournament", game="devine", stages=1))["tournament"]
    assert await anna.refused("create_tournament", game="devine", stages=1) == "rate_limited"
    assert await other.refused("join_tournament", anna) == "rate_limited"
    await anna.do("end_tournament", tournament=code)
    await other.do("join_tournament", anna)


async def test_neither_leaving_nor_finished_tournaments_hide_one_from_that_count(open_app):
    app = await open_app(tournaments_per_player=2)
    evening = await Evening.of(app, 2)
    await evening.stage()
    await evening.do("leave_tournament", anna := evening.guests[1])

    async def found():
        await app.wait(1)
        return (await anna.do("create_tournament", game="devine", stages=1))["tournament"]

    await anna.do("leave_tournament", tournament=await found())
    for _ in range(60):
        await anna.do("end_tournament", tournament=await found())
    await found()
    assert await evening.refused("join_tournament", anna) == "rate_limited"


async def test_onlookers_are_limited_and_never_keep_an_entrant_from_the_standings(open_app):
    evening = await Evening.of(app := await open_app(watchers_per_room=1), 2)
    await evening.do("join_tournament", evening.guests[1].again(), watch=True)
    await evening.do("join_tournament", await app.guest("TV"), watch=True)
    assert (
        await evening.refused("join_tournament", await app.guest("Eve"), watch=True) == "room_full"
    )
    await evening.do("join_tournament", evening.guests[1].again(), watch=True)


async def test_codes_cannot_be_guessed_but_an_entrant_always_gets_back(open_app):
    app = await open_app(wrong_guesses_per_minute=2)
    evening, eve = await Evening.of(app, 2), await app.guest("Eve")
    for code in ("AAAAAA", "?"):
        assert await eve.refused("join_tournament", tournament=code) == "no_such_tournament"
    assert await eve.refused("standings_csv", tournament="BBBBBB") == "rate_limited"
    assert await evening.refused("join_tournament", eve, watch=True) == "rate_limited"
    await evening.guests[1].again().do("join_tournament", tournament=evening.code.lower())


async def test_tournaments_and_daily_sets_expire_with_all_that_they_hold(open_app):
    app = await open_app(keep_rooms_days=1, keep_records_days=3)
    finished = await Evening.of(app, 2, stages=1, duplicate=True)
    await finished.stage()
    unfinished = await Evening.of(app, 2)
    await finished.organiser.do("daily", game="devine")
    app.clock.set_date(2 * 86_400)
    await app.wait(3600)
    assert await unfinished.refused("standings_csv") == "no_such_tournament"
    await finished.do("standings_csv")
    app.clock.set_date(5 * 86_400)
    await app.wait(3600)
    await quiet()
    for table in ("tournaments", "entrants", "stages", "daily_sets", "daily_attempts", "held_back"):
        assert app.database.query(f"SELECT * FROM {table}") == []
