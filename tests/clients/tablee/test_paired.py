"""`tablee arena --paired`: the same deals from every seat, and intervals over deals."""

import json
from collections import Counter
from math import comb

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee_engine.arena.paired import rate_over_deals
from tablee_engine.arena.series import Series


def report(line):
    arguments = ["arena", "--jobs", "1", "--json", *line.split()]
    return json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)


def width(interval):
    return interval["high"] - interval["low"]


def test_each_deal_is_played_in_every_rotation():
    series = Series("devine", ("easy", "normal", "hard"), {}, seed=0, paired=True)
    states, entrants, _ = zip(*map(series.seat, range(4)), strict=True)
    assert states[0] == states[1] == states[2] != states[3]
    assert entrants[:3] == ([0, 1, 2], [1, 2, 0], [2, 0, 1])


def test_the_last_deal_is_played_out_and_a_deal_is_one_sample():
    found = report("49.3 cover easy random --matches 4 --paired")
    assert (found["matches"], found["deals"]) == (6, 2)
    assert {row["matches_won"]["samples"] for row in found["standings"]} == {2}


@pytest.mark.parametrize("line", ["49.3 cover beginner", "devine easy easy"])
def test_the_interval_is_narrower_for_the_same_number_of_matches(line):
    plain, paired = (report(f"{line} --matches 100 {flag}") for flag in ("", "--paired"))
    assert "deals" not in plain
    plain, paired = (found["standings"][0]["matches_won"] for found in (plain, paired))
    assert width(paired) < 0.8 * width(plain)


@pytest.mark.parametrize("matches", [1, 20])
def test_a_bot_draws_with_itself_and_deals_that_agree_still_leave_doubt(matches):
    first, second = report(f"devine easy easy --paired --matches {matches}")["standings"]
    assert first["matches_won"]["mean"] == 0.5 and first["score"] == second["score"]
    assert width(first["matches_won"]) > 0.2 and width(first["score"]) > 0.5


@pytest.mark.parametrize("deals", [2, 10, 50])
@pytest.mark.parametrize(
    ("both", "neither"), [(0.25, 0.25), (0.1, 0.05), (0.06, 0), (0.6, 0.03), (0.95, 0), (0.5, 0.5)]
)
def test_the_interval_holds_the_true_rate_about_95_times_in_100(deals, both, neither):
    """Exactly, over every way for the deals to be won twice, lost twice or split."""
    split, covered = max(0, 1 - both - neither), 0
    for won in range(deals + 1):
        for lost in range(deals + 1 - won):
            tied = deals - won - lost
            _, low, high, _ = rate_over_deals(Counter({(2, 2): won, (0, 2): lost, (1, 2): tied}))
            if low <= both + split / 2 <= high:
                ways = comb(deals, won) * comb(deals - won, lost)
                covered += ways * both**won * neither**lost * split**tied
    assert covered > 0.93
