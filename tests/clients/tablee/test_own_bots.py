"""A programmer's own function in `tablee arena`: how it is found, and how it fails."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee_engine import Match, load_game
from tests.harness.paths import ROOT
from tests.harness.server import TABLEE

FIRST = "def choose(knowledge, legal, rng):\n    return legal[0]\n"
PAGE = (ROOT / "docs/your-own-bot.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(path, text):
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(text.encode())

    return write


def doing(*lines):
    return "import os, sys\ndef choose(knowledge, legal, rng):\n    " + "\n    ".join(lines) + "\n"


def arena(*arguments):
    line = ["arena", "devine", *arguments, "--jobs", "1", "--matches", "4"]
    return CliRunner().invoke(app, line, catch_exceptions=False)


def scores(*bots):
    result = arena(*bots, "--json")
    assert result.exit_code == 0, result.output
    return [row["score"] for row in json.loads(result.stdout)["standings"]]


def in_workers(*arguments):
    line = [*TABLEE, "arena", "devine", *arguments, "--jobs", "2"]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=100)


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("brain.py", "brain.py:choose"),
        ("Mes idées/cerveau d'été.v2.PY", "Mes idées/cerveau d'été.v2.PY:choose"),
        ("random.py", "random.py:choose"),
        ("brain.py", "brain:choose"),
        ("mine/brain.py", "mine.brain:choose"),
        ("C:/brain.py", "C:/brain.py:choose"),
        ("home/brain.py", "~/brain.py:choose"),
    ],
)
def test_a_function_is_found_wherever_it_is_and_as_notepad_saves_it(
    write, monkeypatch, tmp_path, path, name
):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    source = "# Été\nfrom tablee_engine.devine.baseline import careful as choose\n"
    write(path, "\ufeff" + source.replace("\n", "\r\n"))
    assert scores(name, "easy") == scores("careful", "easy")
    assert "brain" not in sys.modules and sys.modules["random"].Random


def test_two_versions_keep_their_own_neighbours_in_workers_and_printing_spares_the_json(write):
    brain = """
from __future__ import annotations
import dataclasses, pickle, style
print("loading")

@dataclasses.dataclass
class Plan:
    action: object

def choose(knowledge, legal, rng):
    import late
    print("thinking")
    assert late.NAME == style.play.__name__
    return pickle.loads(pickle.dumps(Plan(style.play(knowledge, legal, rng)))).action
"""
    for name in ("careful", "banker"):
        write(f"{name}/brain.py", brain)
        write(f"{name}/style.py", f"from tablee_engine.devine.baseline import {name} as play")
        write(f"{name}/late.py", f"NAME = {name!r}")
    write("careful/queue.py", "raise SystemExit('Tablée must not import this.')")
    run = in_workers("careful/brain.py:choose", "banker/brain.py:choose", "--matches=4", "--json")
    found = [row["score"] for row in json.loads(run.stdout)["standings"]]
    assert found == scores("careful", "banker") and "thinking" in run.stderr


@pytest.mark.parametrize(
    "lines",
    [
        ["first = legal[0]", "legal.clear()", "return first"],
        ["return {'kind': 'guess', 'call': 'higher'}"],
    ],
)
def test_a_function_may_spoil_its_list_or_answer_in_plain_data(write, lines):
    write("brain.py", doing(*lines))
    write("first.py", FIRST)
    assert scores("brain.py:choose", "normal") == scores("first.py:choose", "normal")


@pytest.mark.parametrize(
    ("source", "name", "fault"),
    [
        (FIRST, "brian.py:choose", r"There is no file .*brian\.py"),
        (FIRST, "brain.py:chose", r"brain\.py has no function chose"),
        (FIRST, "brain.py", r"as in brain\.py:choose"),
        (FIRST, r"C:\bots\brain.py", r"as in C:\\bots\\brain\.py:choose"),
        (FIRST, "brian.deep:choose", r"No module brian\.deep is installed"),
        ("import absent", "brain:choose", r"line 1.*No module named 'absent'"),
        ("def choose(:", "brain.py:choose", r"brain\.py\", line 1.*SyntaxError"),
        ("raise SystemExit(0)", "brain.py:choose", "could not be loaded.*SystemExit"),
        (f"async {FIRST}", "brain.py:choose", "is async"),
        ("def choose(update): ...", "brain.py:choose", "three arguments"),
    ],
)
def test_a_function_that_cannot_be_loaded_is_told_why(write, source, name, fault):
    write("brain.py", source)
    result = arena(name)
    assert result.exit_code == 2 and re.search(fault, result.stderr, re.DOTALL)
    assert "tablee_engine" not in result.stderr and "importlib" not in result.stderr


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("1 / 0", r'last\):\n  File ".*brain\.py", line 3, in choose\n(?s:.*)ZeroDivisionError'),
        ("sys.exit(0)", "SystemExit: 0"),
        ("pass", "It returned None, which is not a legal action"),
        ("return {'kind': 'bank'}", "It returned {'kind': 'bank'}, which is not"),
        ("return {'kind': 'fold'}", "It returned {'kind': 'fold'}, which is not"),
        ("legal.append(7); return 7", "It returned 7, which is not"),
    ],
)
def test_a_function_that_fails_is_told_where_and_what_was_legal(write, line, fault):
    write("brain.py", doing(line))
    result = arena("normal", "brain.py:choose", "--seed", "5", "--json")
    assert (result.exit_code, result.stdout) == (1, "") and re.search(fault, result.stderr)
    assert result.stderr.startswith("brain.py:choose failed in match 1 of seed 5, in seat 1.")
    assert "\nlegal: Guess(kind='guess', call='higher'), " in result.stderr
    assert "tablee_engine" not in result.stderr


@pytest.mark.parametrize(
    ("line", "fault"), [("1 / 0", "failed in match 1 of"), ("os._exit(0)", "A process died")]
)
def test_a_failure_ends_the_series_although_another_worker_never_would(write, line, fault):
    write("brain.py", doing("import time", f"time.sleep(999) if knowledge.seat else {line}"))
    run = in_workers("brain.py:choose", "normal")
    assert run.returncode == 1 and fault in run.stderr and "concurrent" not in run.stderr


@pytest.mark.parametrize("example", ["brain.py", "deputy.py"])
def test_the_page_shows_the_examples_as_they_are(example):
    assert (ROOT / "clients/examples" / example).read_text("utf-8") in PAGE


@pytest.mark.parametrize("line", re.findall(r"^tablee (arena .*)", PAGE, re.MULTILINE))
def test_the_series_on_the_page_run(tmp_path, line):
    for example in ("brain.py", "deputy.py"):
        shutil.copy(ROOT / "clients/examples" / example, tmp_path)
    result = CliRunner().invoke(app, [*shlex.split(line), "--jobs=1", "--matches=6"])
    assert result.exit_code == 0 and ":choose" in result.stdout


@pytest.mark.parametrize("game", ["devine", "49.3"])
def test_the_page_names_every_field_of_knowledge(game):
    known = Match.start(game).knowledge(0)
    section = PAGE.partition(f"### {load_game(game).title}\n")[2].partition("\n### ")[0]
    fields = [*known._fields, *dict(known.options), *(f"view.{name}" for name in dict(known.view))]
    assert [name for name in fields if f"`{name}`" not in section] == ["view"]


def test_ctrl_c_shows_where_a_function_was(write):
    write("stuck.py", doing("import signal", "signal.raise_signal(signal.SIGINT)"))
    result = arena("stuck.py:choose", "easy")
    assert result.exit_code == 130 and 'stuck.py", line 4, in choose' in result.output


def test_a_file_with_relative_imports_is_told_to_be_named_as_a_module(write):
    write("mybots/whip.py", f"from . import cards\n{FIRST}")
    assert "package.whip:choose" in arena("mybots/whip.py:choose", "easy").output
