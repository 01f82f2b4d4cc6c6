"""`tablee arena` plays fair series, and its figures add up."""

import json

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee_engine.arena.series import Outing, Series, Standing, rate


def arena(line):
    arguments = ["arena", "--jobs", "1", *line.split()]
    return CliRunner().invoke(app, arguments, env={"COLUMNS": "80"}, catch_exceptions=False)


def standings(line):
    rows = json.loads(arena(f"{line} --json").stdout)["standings"]
    return [{name: value for name, value in row.items() if name != "cpu_ms"} for row in rows]


def test_a_seed_gives_the_same_figures_on_any_number_of_cores():
    line = "devine easy random --matches 40 --seed"
    assert standings(f"{line} 1") == standings(f"{line} 1 --jobs 2") != standings(f"{line} 2")


def test_every_bot_gets_every_seat_and_starts_as_often():
    series = Series("devine", ("easy", "normal", "hard"), {}, seed=0)
    seatings = [series.seat(number) for number in range(3)]
    assert [entrants for _, entrants, _ in seatings] == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]
    assert {state.turn for state, _, _ in seatings} == {0}


def test_shares_of_the_win_add_up_to_one_and_normal_beats_easy():
    easy, normal, _ = rows = standings("devine easy normal banker --matches 150")
    assert sum(row["matches_won"]["mean"] for row in rows) == pytest.approx(1)
    assert easy["matches_won"]["high"] < normal["matches_won"]["low"]


def test_two_bots_in_49_3_play_a_side_each_and_swap():
    rows = {(row["bot"], row["side"]): row for row in standings("49.3 cover random --matches 20")}
    ours, theirs = rows["cover", "minority"], rows["random", "majority"]
    assert ours["matches_won"]["samples"] == 10
    assert ours["rounds_won"]["samples"] == theirs["rounds_won"]["samples"] >= 40
    assert ours["rounds_won"]["mean"] + theirs["rounds_won"]["mean"] == pytest.approx(1)
    assert rows["cover", "majority"]["matches_won"]["mean"] == 1


def test_three_bots_in_49_3_play_a_seat_each():
    rows = standings("49.3 cover easy random --matches 6")
    assert [row["matches_won"]["samples"] for row in rows] == [6, 4, 2] * 3


def test_a_beginner_beats_easy_from_either_side():
    rows = standings("49.3 beginner easy --matches 100")[1:3]
    assert [row["matches_won"]["low"] > 0.5 for row in rows] == [True, True]


def test_options_reach_the_game():
    line = "devine banker --matches 5 --option lives --option deck=[7,7,7,7,7] --json"
    report = json.loads(arena(line).stdout)
    assert report["options"]["lives"] is True
    assert report["standings"][0]["score"]["high"] == 0


def test_the_table_fits_a_terminal_and_shows_the_same_figures():
    line = "49.3 cover beginner --matches 4"
    lines, rounds = arena(line).stdout.splitlines(), standings(line)[2]["rounds_won"]
    assert len(lines) == 8
    assert lines[4].startswith("  as minority")
    assert f"{rounds['mean']:.1%} ({rounds['low'] * 100:.1f}-" in lines[4]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("chess easy", "no game 'chess'"),
        ("devine cover", "no bot 'cover'"),
        ("devine" + " easy" * 6, "each of 1 to 5 seats"),
        ("49.3 easy", "one for each of its 2 sides"),
        ("devine easy --option revolver", "needs the lives variant"),
        ("devine easy --option deck=1,2", "options.deck: should be a list"),
        ("devine easy --matches 0", "--matches"),
    ],
)
def test_a_wrong_line_is_told_what_is_wrong(line, fault):
    result = arena(line)
    assert result.exit_code == 2
    assert fault in " ".join(result.output.replace("│", " ").split())


def test_intervals_are_the_textbook_ones():
    assert rate(81, 263)[1:3] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rate(0, 20)[1:3] == pytest.approx((0, 0.1611), abs=1e-4)
    standing = Standing()
    for score in (1, 2, 3, 6):
        standing.add(Outing(0, None, score=score))
    assert standing.score() == pytest.approx((3, 3 - 2.117, 3 + 2.117, 4), abs=1e-3)
