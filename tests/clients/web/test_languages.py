"""A language is files, and no code."""

import json
import shutil
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.harness.paths import ROOT

# qaa is reserved for private use. It counts as Romanian does: 1; 0 and 2 to 19; the rest.
MADE_UP = {
    "language": {"name": "Zorglish", "plurals": "ro"},
    "home": {"greeting": "Zorg, {{name}}?", "playNow": ""},
    "room": {
        "seconds_one": "{{count}} tik",
        "seconds_few": "{{count}} tika",
        "seconds_other": "{{count}} tikou",
        "wins_one": "{{count}} gla",
        "wins_few": "{{count}} glae",
        "wins_other": "{{count}} glou",
    },
}
IN_THE_TERMINAL = """
from tablee_clients.terminal.words import Words, system_language
say = Words(system_language())
print([say("room.wins", count=n) for n in (1, 2, 20)], say.of("devine")("pitch"), say("room.host"))
"""


@pytest.fixture
def with_zorglish(tmp_path):
    package = shutil.copytree(ROOT / "clients" / "tablee_clients", tmp_path / "tablee_clients")
    web = package / "web"
    (web / "locales" / "qaa.json").write_text(json.dumps(MADE_UP), "utf-8-sig")
    (web / "app/games/devine/locales/qaa.json").write_text('{"pitch": "Zup ou zlo?"}', "utf-16")
    return {"PYTHONPATH": str(tmp_path)}


@in_a_browser
async def test_a_made_up_language_with_three_plurals_reaches_the_page(serve, device, with_zorglish):
    phone = await device(serve(env=with_zorglish))
    await phone.enter("Léa")
    await phone.tap("Settings")
    await phone.page.get_by_label("Language").select_option(label="Zorglish")
    await phone.sees("Zorg, Léa?")
    await phone.page.reload()
    await phone.sees("Zup ou zlo?")
    await phone.sees("Play now")
    await phone.open_table("Devine")
    await expect(phone.page.get_by_label("Time for each turn").locator("option")).to_contain_text(
        ["10 tika", "20 tikou", "1\u00a0minute", "2\u00a0minutes"]
    )
    language = await phone.module("i18n/language.js")
    assert await language.evaluate("({ duration }) => duration(1)") == "1 tik"


def test_the_same_files_reach_the_terminal(with_zorglish):
    env = with_zorglish | {"LANG": "qaa_FR.UTF-8"}
    said = subprocess.check_output([sys.executable, "-c", IN_THE_TERMINAL], env=env, text=True)
    assert said == "['1 gla', '2 glae', '20 glou'] Zup ou zlo? host\n"


@in_a_browser
async def test_the_language_follows_the_browser_until_it_is_switched(server, device):
    phone = await device(server, locale="fr-CA")
    await phone.enter("Léa", "ZZZZZZ")
    await phone.sees("Aucune table ne porte ce code.")
    await expect(phone["html"]).to_have_attribute("lang", "fr")
    await phone.tap("English")
    await phone.sees("There is no table with this code.")
    await phone.page.reload()
    await expect(phone["html"]).to_have_attribute("lang", "en")
