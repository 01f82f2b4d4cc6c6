"""The catalogues of words: whole in French, in step with the code, and in i18next's format."""

import json
import re
import subprocess
from typing import get_args

import pytest
from babel import Locale

from tablee_clients.catalogs import catalog, languages, missing
from tablee_clients.folders import DEVINE, FORTY_NINE_THREE, WEB
from tablee_protocol.errors import ErrorCode
from tablee_protocol.games import devine, forty_nine_three
from tablee_protocol.messages.seating import Level
from tablee_protocol.messages.talk import Reaction
from tests.harness.paths import ROOT
from tests.harness.programs import program

TRICKS = ROOT / "clients/examples/tricks/tablee_tricks/web"
GAMES = [DEVINE, FORTY_NINE_THREE, TRICKS]
each_folder = pytest.mark.parametrize(
    "folder", [WEB, *GAMES], ids=["page", "devine", "49.3", "tricks"]
)


def stem(key):
    return re.sub(r"_(one|two|few|many|other|vowel)$", "", key)


def scripts(folder):
    paths = [path for path in folder.rglob("*.js") if folder != WEB or path.parent not in GAMES]
    return "".join(path.read_text("utf-8") for path in paths)


@each_folder
def test_french_lacks_no_phrase_and_no_plural_form(folder):
    found = languages(folder)
    assert missing(found["fr"], found["en"]) == set()
    for language in "en", "fr":
        counted = {stem(key) for key in found["en"] if key.endswith("_other")}
        forms = Locale(language).plural_form.tags | {"other"}
        assert {f"{key}_{form}" for key in counted for form in forms} <= set(found[language])


@each_folder
def test_every_language_can_be_read_and_has_only_the_phrases_and_blanks_of_english(folder):
    found = languages(folder)
    assert len(found) == len(list(folder.glob("locales/*")))

    def blanks(phrases):
        pairs = ((stem(key), re.findall(r"{{(\w+)", text)) for key, text in phrases.items())
        return {(key, blank) for key, names in pairs for blank in ["", *names] if blank != "count"}

    assert all(blanks(phrases) <= blanks(found["en"]) for phrases in found.values())
    assert blanks(found["fr"]) == blanks(found["en"])


@each_folder
def test_every_key_that_a_script_names_has_its_phrase(folder):
    english = {stem(key) for key in languages(folder)["en"]}
    source = scripts(folder)
    named = set(re.findall(r'\bt\("([^"]+)"', source))
    named |= {f"{key}.label" for key in re.findall(r'\bt\.wording\("([^"]+)"', source)}
    assert named and named - english == set()


def test_every_phrase_of_the_page_is_said_somewhere():
    source = scripts(WEB)
    computed = (*re.findall(r"`([\w.]+\.)\$\{", source), "terminal.", "language.", "boot.")
    computed += tuple(f"{section}." for section in re.findall(r'wordFor\("([\w.]+)"', source))
    keys = {re.sub(r"\.(label|help)$", "", stem(key)) for key in languages(WEB)["en"]}
    assert {
        key for key in keys if f'"{key}"' not in source and not key.startswith(computed)
    } == set()


@pytest.mark.parametrize(
    ("folder", "pattern", "names"),
    [
        (WEB, "errors.{}", ErrorCode),
        (WEB, "chat.reactions.{}", get_args(Reaction)),
        (WEB, "room.botLevels.{}", get_args(Level)),
        (WEB, "room.levels.{}", get_args(Level)),
        (DEVINE, "events.ended.{}", get_args(devine.EndReason)),
        (DEVINE, "options.{}.help", devine.Options.model_fields),
        (FORTY_NINE_THREE, "options.{}.help", forty_nine_three.Options.model_fields),
    ],
)
def test_every_name_of_the_protocol_has_its_phrase(folder, pattern, names):
    assert {pattern.format(name) for name in names} <= set(languages(folder)["en"])


@each_folder
def test_i18next_reads_the_same_from_them(folder):
    found = languages(folder)
    given = {
        "source": (WEB / "app/i18n/translator.js").read_text("utf-8"),
        "folder": str(folder),
        "served": {code: {"plurals": code, **vars(catalog(found, code))} for code in ("en", "fr")},
    }
    script = ROOT / "tests/clients/web/same-as-i18next.js"
    subprocess.run([program("node"), script], input=json.dumps(given).encode(), check=True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("de.json", '{"a": "b",}', "line 1 column"),
        ("de.json", '{"page": {"yes": ["Ja"]}}', "page.yes must be a text"),
        ("de (copy).json", "{}", "a language's tag"),
    ],
)
def test_a_faulty_catalogue_is_named_and_skipped(tmp_path, caplog, name, content, cause):
    (tmp_path / "locales").mkdir()
    (tmp_path / "locales" / name).write_text(content)
    (tmp_path / "locales" / "pt_BR.json").write_text('{"page": {"yes": "Sim", "no": ""}}')
    assert languages(tmp_path) == {"pt-BR": {"page.yes": "Sim"}}
    assert name in caplog.text and cause in caplog.text
