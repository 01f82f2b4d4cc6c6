"""Someone's browser, used through what they see and can press."""

import os
import re
import shutil

import pytest
from playwright.async_api import Error, expect

# Not `localhost`, which browsers trust as they would https and so treat better than a LAN.
HOST = "tablee.test"
PHONE = {"width": 360, "height": 640}
PATIENCE_MS = 45_000

# The first two would give every window an address bar that costs more than the page. The list
# replaces Playwright's own, of which the rest keeps the browser from calling home.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "HttpsUpgrades", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch", "PaintHolding"),
)

# A module's tests share one browser, and so one event loop.
in_a_browser = pytest.mark.asyncio(loop_scope="module")

expect.set_options(timeout=PATIENCE_MS)


async def launch(playwright):
    try:
        return await _launch(playwright)
    except Error as error:
        cause = error.message.splitlines()[0]
        pytest.skip(
            "Needs a Chromium that starts: install chromium, name one in TABLEE_TEST_CHROMIUM, or "
            f"run .venv/bin/playwright install --with-deps chromium. {cause}"
        )


async def _launch(playwright):
    return await playwright.chromium.launch(
        executable_path=os.environ.get("TABLEE_TEST_CHROMIUM") or shutil.which("chromium"),
        args=[
            f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost",
            "--no-proxy-server",
            "--disable-gpu",
            f"--disable-features={','.join(UNWANTED)}",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--no-first-run",
        ],
    )


class Device:
    def __init__(self, page, server, host=HOST):
        self.page, self.url = page, server.url.replace("127.0.0.1", host)
        self.faults = []
        self.tolerated = None
        """A pattern for the errors that a test causes on purpose."""
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._hear)

    def _hear(self, line):
        # Browsers log each attempt to reach a server that a test has stopped.
        patterns = filter(None, ["net::ERR_CONNECTION_|^WebSocket conn", self.tolerated])
        if line.type == "error" and not re.search("|".join(patterns), line.text):
            self.faults.append(line.text)

    @classmethod
    async def new(cls, browser, server, host=HOST, **options):
        usual = {"viewport": PHONE, "locale": "en-GB", "reduced_motion": "reduce"}
        context = await browser.new_context(**usual | options)
        context.set_default_timeout(PATIENCE_MS)
        return cls(await context.new_page(), server, host)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        either = self.page.get_by_role("button", name=name, exact=True)
        return either.or_(self.page.get_by_role("link", name=name, exact=True))

    def switch(self, name):
        return self.page.get_by_role("switch", name=name)

    async def visit(self, path=""):
        await self.page.goto(self.url + (f"#{path}" if path else ""))

    async def enter(self, name, path=""):
        await self.visit(path)
        await self["input[name=name]"].fill(name)
        await self.page.keyboard.press("Enter")

    async def tap(self, *names):
        for name in names:
            await self.button(name).click()

    async def turn_on(self, *names):
        for name in names:
            await self.switch(name).click()
            await expect(self.switch(name)).to_be_checked()

    async def sees(self, text):
        await expect(self["#page, dialog"].get_by_text(text).first).to_be_visible()

    async def choose_game(self, game):
        await self[".covers"].get_by_text(game, exact=True).click()
        await expect(self[".game"]).to_have_attribute("aria-label", game)

    async def type_code(self, text):
        await self[".tables .text-button"].click()
        await self["input[name=code]"].fill(text)
        await self.page.keyboard.press("Enter")

    async def open_table(self, game):
        """From the home page. Gives the room's code."""
        await self.choose_game(game)
        await self[".open-table"].click()
        await expect(self[".code b"]).to_have_text(re.compile(r"^\w{6}$"))
        return await self[".code b"].inner_text()

    async def share_with(self, name):
        await self.tap("Share this device")
        await self["dialog input"].fill(name)
        await self.tap("Take a seat")
        await expect(self[".chair .name"].last).to_have_text(name)

    async def play_now(self, game):
        await self.choose_game(game)
        await self[".play-now"].click()

    async def play_the_majority(self):
        """A full match of 49.3 against bots, in the seat that starts."""
        await self.open_table("49.3")
        await self.tap("Start with 2\u00a0bots")

    async def module(self, path):
        """One of the page's own modules, as a handle."""
        main = "document.querySelector('script[src]').src.replace(/screens.*/, '')"
        return await self.page.evaluate_handle(f"path => import(new URL(path, {main}))", path)

    async def token(self):
        identity = await self.module("platform/identity.js")
        return await identity.evaluate("({ me }) => me.saved.token")

    async def turn_or_end(self):
        """Wait for either; true if it is a turn."""
        await self[".dock.live, .result"].wait_for()
        return await self[".dock.live"].count() > 0

    async def move(self):
        """Tap out the first move on offer, banking when there is something to bank."""
        await expect(self[".dock.live"]).to_be_visible()
        if await self[".hand"].count() and not await self[".move"].count():
            await self[".pick"].first.click()
        move = self[".move.bank" if await self[".move.bank"].count() else ".move"].first
        pressed = await move.element_handle()
        await pressed.click()
        await pressed.wait_for_element_state("hidden")

    async def play_out(self):
        """The same, to the match's end, from inside the page: a real tap takes ten times longer."""
        await self.page.evaluate(
            """() => new Promise((done) => {
              const find = (selector) => document.querySelector(selector);
              const observer = new MutationObserver(act);
              function act() {
                (find(".move.bank") ?? find(".move") ?? find(".live .pick"))?.click();
                if (find(".result")) done(observer.disconnect());
              }
              observer.observe(document.body, { childList: true, subtree: true });
              act();
            })"""
        )
