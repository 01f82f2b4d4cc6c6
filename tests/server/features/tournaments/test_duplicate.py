"""Duplicate: the same deals at every table, kept secret until the last has finished."""

import pytest

from tablee_server.features.tournaments.model import Stage, Table
from tablee_server.features.tournaments.scoring import stage_points
from tablee_server.rooms.results import MatchResult
from tests.harness.tournaments import Evening, agree, points_from


@pytest.mark.parametrize(
    ("game", "people", "size", "tables"),
    [("49.3", 7, 3, 3), ("devine", 2, 2, 2), ("devine", 9, 4, 3)],
)
async def test_all_tables_get_the_same_deals_and_each_seat_is_compared(
    app, game, people, size, tables
):
    evening = await Evening.of(app, people, game, duplicate=True, table_size=size)
    await evening.stage()
    await evening.stage()
    stages = await evening.records()
    matches = [records for stage in stages for records in zip(*stage, strict=True)]
    assert all(len(records) == tables for records in matches)
    assert {len(record["players"]) for records in matches for record in records} == {size}
    seeds = [{record["seed"] for record in records} for records in matches]
    assert all(len(alike) == 1 for alike in seeds) and len(set.union(*seeds)) == len(matches)
    assert agree(evening.push["standings"], points_from(stages, duplicate=True))
    most = len(matches) * 2 * (tables - 1)
    for line in evening.push["standings"]:
        assert line["percent"] == round(100 * line["points"] / most, 2)


async def test_an_ordinary_tournament_deals_each_table_its_own_cards(app):
    evening = await Evening.of(app, 6, "49.3", stages=1)
    await evening.stage()
    (tables,) = await evening.records()
    assert len({record["seed"] for records in tables for record in records}) == 6


@pytest.mark.parametrize("restarted", [False, True])
async def test_nothing_of_a_stage_is_given_until_its_last_table_has_finished(app, restarted):
    evening = await Evening.of(app, 4, duplicate=True, turn_seconds=3600)
    await evening.do("start_stage")
    await evening.sit()
    quick = [guest for guest in evening.guests if evening.line(guest)["table"] == 1]
    await evening.play(quick, until=lambda: evening.push["tables"][0]["finished"])
    done, match_id = quick[0].room["room"], quick[0].room["match_id"]
    told = [guest.inbox for guest in evening.guests]
    if restarted:
        await app.restart()
        await evening.come_back()
    asked = [
        ("record", {"room": done}),
        ("replay", {"match_id": match_id}),
        ("replay", {"match_id": match_id, "start": 3}),
        ("review", {"match_id": match_id}),
        ("stage_results", {"tournament": evening.code, "stage": 1}),
        *(
            (request, {"room": table["room"], "watch": True})
            for table in evening.push["tables"]
            for request in ("resume", "join")
        ),
    ]
    stranger = await app.guest("Stranger")
    for guest in (stranger, *evening.guests):
        for request, fields in asked:
            assert await guest.refused(request, **fields) == "held_back", request
        await guest.do("history")
    assert {line["points"] for line in evening.push["standings"]} == {0}
    ((seed,),) = app.database.query("SELECT DISTINCT seed FROM matches")
    assert seed not in str([told, [guest.inbox for guest in evening.guests], stranger.inbox])

    await evening.play()
    for request, fields in asked:
        await stranger.do(request, **fields)
    assert seed in str(stranger.inbox)


def result(scores, winners, played=True):
    return MatchResult(0, "", 0, played, winners, scores, (None, None), (False, False))


def test_winning_counts_first_then_the_margin_and_a_match_not_played_ties_with_all():
    results = [
        (result((9, 2), (0,)),),
        (result((5, 4), (0,)),),
        (result((6, 5), (0,)),),
        # In a game where the lower score can win.
        (result((9, 0), (1,)),),
        (result((9, 0), (), played=False),),
        (),
    ]
    stage = Stage(1, tuple(Table("", ("a", "b"), 0, one) for one in results))
    earned = [match for (match,) in stage_points(stage, duplicate=True)]
    assert earned == [(8, 2), (5, 5), (5, 5), (2, 8), (5, 5), (5, 5)]
