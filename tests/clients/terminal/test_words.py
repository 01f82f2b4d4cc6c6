import re
from pathlib import Path
from typing import get_args

import pytest

from tablee_clients import terminal
from tablee_clients.sdk import Refusal
from tablee_clients.terminal.boards.installed import board_of
from tablee_clients.terminal.words import Words, system_language
from tablee_protocol.games import devine

BOARDS = {"devine.py": "devine", "forty_nine_three.py": "49.3"}


def test_every_key_that_the_code_names_has_its_phrase():
    named = [
        (BOARDS.get(path.name), key)
        for path in Path(terminal.__file__).parent.rglob("*.py")
        for key in re.findall(r'(?:say|words)\(\s*["\']([\w.]+)["\']', path.read_text("utf-8"))
        if path.name != "board.py"
    ]
    assert len(named) > 50
    assert [key for game, key in named if key not in Words("en", game)] == ["rules"]


def test_every_option_and_devine_event_has_its_phrase():
    kinds = {model.model_fields["kind"].default for model in get_args(get_args(devine.Event)[0])}
    kinds = kinds - {"guessed", "play_ended"} | set(get_args(devine.EndReason))
    needed = [("devine", kind) for kind in kinds]
    for game in BOARDS.values():
        needed += [(game, f"option_{name}") for name in board_of(game).options.model_fields]
    assert [key for game, key in needed if f"terminal.{key}" not in Words("en", game)] == []


def test_zero_is_plural_in_english_and_singular_in_french():
    said = [Words(language)("room.wins", count=0) for language in ("en", "fr")]
    assert said == ["0\u00a0wins", "0\u00a0victoire"]


def test_a_new_error_code_is_told_in_the_servers_own_words():
    assert Words("fr").explain(Refusal("too_noisy", "Be \x1bquiet.")) == "Be quiet."


@pytest.mark.parametrize(
    ("locale", "language"),
    [("fr_CA.UTF-8", "fr"), ("French_France", "fr"), ("de_DE", "en"), ("C", "en")],
)
def test_the_language_follows_the_system(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
