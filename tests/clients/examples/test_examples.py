"""Each example, run as its reader would, to the end of a match."""

import re
import subprocess
import sys

import pytest
from playwright.async_api import async_playwright, expect

from tablee_clients.sdk import connect
from tests.clients.examples.plug_in import EXAMPLES
from tests.clients.web.device import HOST, launch
from tests.harness.programs import program

DOCS = EXAMPLES.parents[1] / "docs"
PLAY_TO_THE_END = """() => {
  document.querySelector("#choices button")?.click();
  return document.querySelector("#status").textContent.startsWith("Match over");
}"""


def test_a_complete_bot_has_15_lines_or_fewer():
    assert len((EXAMPLES / "bot.py").read_text().splitlines()) <= 15


@pytest.mark.parametrize(
    ("page", "example"),
    [
        ("sdk.md", "bot.py"),
        ("sdk.md", "devine_bot.py"),
        ("new-game.md", "tricks/pyproject.toml"),
        ("js-sdk.md", "sdk_bot.mjs"),
        ("boards.md", "tricks/tablee_tricks/web/locales/en.json"),
        ("boards.md", "tricks/tablee_tricks/terminal.py"),
        ("new-game.md", "tricks/tablee_tricks/__init__.py"),
        ("new-game.md", "tricks/tablee_tricks/rules.py"),
        ("new-game.md", "tricks/test_tricks.py"),
    ],
)
def test_the_docs_show_the_examples_as_they_are(page, example):
    assert (EXAMPLES / example).read_text("utf-8") in (DOCS / page).read_text("utf-8")


def test_the_test_on_the_sdks_page_passes():
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "sdk.md").read_text("utf-8"), re.DOTALL)
    [block] = [block for block in blocks if "throwaway_server" in block]
    exec(block + "test_my_bot_finishes_its_match()", {})


async def test_the_python_and_javascript_bots_play_each_other_through_a_crash(serve):
    server = serve("--no-rate-limits")
    async with connect(server.url, "Léa") as host:
        room = await host.create("49.3")
        commands = [[sys.executable, EXAMPLES / "bot.py"], [program("node"), EXAMPLES / "bot.mjs"]]
        bots = [
            subprocess.Popen([*command, room.link], stdout=subprocess.PIPE, text=True)
            for command in commands
        ]
        turns = iter(range(10_000))

        def choose(update):
            if next(turns) == 3:
                server.restart()
            return update.legal[0]

        try:
            await room.until(lambda state: len(state.seats) == 3)
            await room.start()
            result = await room.play(choose)
            python, javascript = [bot.communicate(timeout=60)[0].strip() for bot in bots]
        finally:
            for bot in bots:
                bot.kill()
        assert (python, javascript) == (str(result), result.model_dump_json())
        assert {move.by for move in (await room.record()).moves} == {"player"}


def test_the_devine_bot_plays_a_match_by_itself(server):
    command = [sys.executable, EXAMPLES / "devine_bot.py", server.url]
    assert "ended='played'" in subprocess.check_output(command, text=True)


async def test_the_html_client_plays_once_the_operator_allows_its_origin(serve, server):
    async def open_client(url):
        page = await browser.new_page()
        page.on("pageerror", errors.append)
        await page.goto((EXAMPLES / "client.html").as_uri())
        await page.get_by_label("A server").fill(url.replace("127.0.0.1", HOST))
        await page.get_by_role("button", name="Connect").click()
        return page

    errors = []
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        refused = await open_client(server.url)
        await expect(refused.get_by_role("status")).to_contain_text("origin", timeout=30_000)
        allowing = serve("--no-rate-limits", origins="null")
        page = await open_client(allowing.url)
        for name in ("Devine", "Add a bot", "Start"):
            await page.get_by_role("button", name=name).click()
        await page.get_by_role("button", name="guess higher").click()
        await page.wait_for_function(PLAY_TO_THE_END, polling=20, timeout=60_000)
        assert 'phase: "over"' in await page.locator("#view").inner_text()
        await browser.close()
    assert errors == []
