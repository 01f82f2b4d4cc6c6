import re
from typing import get_args

import pytest

from tablee_clients.sdk import Refusal
from tablee_clients.terminal.boards import board_of
from tablee_clients.terminal.words import Words, phrases, system_language
from tablee_protocol.errors import ErrorCode
from tablee_protocol.games import devine

LANGUAGES = ["en", "fr"]


def test_french_has_the_same_phrases_as_english_with_the_same_blanks():
    def blanks(language):
        return {k: set(re.findall(r"{(\w+)}", str(v))) for k, v in phrases(language).items()}

    assert blanks("fr") == blanks("en")


def test_every_error_option_and_devine_event_has_its_phrase():
    kinds = {model.model_fields["kind"].default for model in get_args(get_args(devine.Event)[0])}
    kinds = kinds - {"guessed", "play_ended"} | set(get_args(devine.EndReason))
    needed = {f"error.{code}" for code in ErrorCode if code != "bad_request"}
    needed |= {f"devine.{kind}" for kind in kinds}
    for board in map(board_of, ("devine", "49.3")):
        needed |= {f"{board.section}.option_{name}" for name in board.options.model_fields}
    assert needed - phrases("en").keys() == set()


def test_zero_is_plural_in_english_and_singular_in_french():
    said = [Words(language)("room.wins", n=0) for language in LANGUAGES]
    assert said == ["0 wins", "0 victoire"]


def test_a_new_error_code_is_told_in_the_servers_own_words():
    assert Words("fr").explain(Refusal("too_noisy", "Be \x1bquiet.")) == "Be quiet."


@pytest.mark.parametrize(("locale", "language"), [("fr_CA.UTF-8", "fr"), ("de_DE", "en")])
def test_the_language_follows_the_system(monkeypatch, locale, language):
    monkeypatch.setenv("LC_ALL", locale)
    assert system_language() == language
