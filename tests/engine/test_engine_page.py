"""The examples of `docs/engine.md`, run as its reader would."""

import json
import os
import re
import subprocess
import sys
from random import Random

import pytest

import tablee_engine.pettingzoo
from tablee_engine import Match, load_bot
from tests.engine.secrets import devine_options
from tests.harness.paths import ROOT

PAGE = (ROOT / "docs/engine.md").read_text("utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
LEARN = ROOT / "engine/examples/learn.py"


@pytest.mark.parametrize("block", BLOCKS, ids=range(len(BLOCKS)))
def test_each_example_prints_what_its_comments_say(block, capsys, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "clients/examples/tricks")
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", block)


def test_the_pages_policy_plays_like_the_banker_at_any_table():
    [block] = [block for block in BLOCKS if "def choose" in block]
    exec(block, names := {})
    banker, rng = load_bot("devine", "banker"), Random(0)
    for seed in range(10):
        options = devine_options(rng)
        match = Match.start("devine", seats=rng.randint(1, 5), options=options, seed=seed)
        while match.turn is not None:
            given = match.knowledge(match.turn), match.legal, rng
            action = names["choose"](*given)
            assert action.kind == "steal" or action == banker(*given)
            match = match.play(action)


def test_the_page_names_all_that_a_match_and_the_environments_offer():
    members = {name for name in dir(Match.start("devine")) if not name.startswith("_")}
    names = members | set(tablee_engine.pettingzoo.__all__)
    assert {name for name in names if not re.search(rf"`(Match\.)?{name}\b", PAGE)} == set()


def test_a_brief_training_beats_easy_in_the_arena(tmp_path):
    def run(*arguments):
        # More threads only spin on matrices this small.
        variables = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)

    printed = run(LEARN, "--matches", 3500, "--trials", 100)
    before, after = map(float, re.findall(r"([\d.]+)%", printed))
    assert before < 25 < after
    series = "devine", f"{LEARN}:choose", "easy", "--matches", 600, "--jobs", 1, "--json"
    standings = json.loads(run("-m", "tablee", "arena", *series))["standings"]
    assert standings[0]["matches_won"]["low"] > 0.5
