"""Three phones, one of them shared, tap anything, reload, go Back and go offline."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from playwright.async_api import Error

from tablee_clients.folders import WEB
from tests.clients.web.device import in_a_browser
from tests.harness.server import Server, with_grace

pytestmark = in_a_browser

STEPS = 150
SEEDS = int(os.environ.get("TABLEE_TEST_TAP_SEEDS", "2"))
WATCHER = Path(__file__).with_name("hand-watcher.js")

# Each control that a finger could reach, with its weight: those of the match and the table lead.
CONTROLS = """() => {
  const scope = document.querySelector("dialog[open]") ?? document.querySelector("#page");
  window.controls = [...(scope?.querySelectorAll("button, a:not([target]), summary") ?? [])]
    .filter((control) => control.checkVisibility());
  return controls.map((control) =>
    control.closest(".reactions, .settings, .bar a, .footer") ? 0.3
    : control.closest(".room-prompt, .next, .hand-over, .moves") ? 25
    : control.closest(".live, .chairs, .bar") ? 3 : 1);
}"""
AIM = """([index, name]) => {
  const control = controls[index];
  for (const input of control.form?.querySelectorAll("input[required]") ?? []) input.value ||= name;
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.isConnected && [x + width / 2, y + height / 2];
}"""
# At a table, the way on is at its foot: something to press, or word of whom it waits for.
WAY_ON = """() => {
  if (location.href === "about:blank") return true;
  const foot = document.querySelector(".dock, .next");
  if (foot) return foot.querySelector(".button, .pick, .prompt p, .waiting")?.textContent;
  const broken = /could not be drawn/.test(document.querySelector("main")?.textContent);
  return !broken && document.querySelector("main :is(button, a)");
}"""


class Monkey:
    def __init__(self, phone, name, code, rng):
        self.phone, self.page, self.name, self.code, self.rng = phone, phone.page, name, code, rng
        self.offline = False
        phone.tolerated = "ERR_INTERNET_DISCONNECTED|Failed to fetch"

    async def tap(self):
        if weights := await self.page.evaluate(CONTROLS):
            (index,) = self.rng.choices(range(len(weights)), weights)
            if spot := await self.page.evaluate(AIM, [index, self.name]):
                await self.page.mouse.click(*spot, click_count=self.rng.choice([1, 1, 1, 2]))

    async def set_offline(self, offline):
        """The browser leaves open sockets alone, so they are closed as a lost network would."""
        self.offline = offline
        await self.page.context.set_offline(offline)
        if offline:
            await self.page.evaluate("for (const socket of openSockets) socket.close()")

    async def step(self):
        luck, page = self.rng.random(), self.page
        if luck < 0.72 or (self.offline and luck < 0.8):
            # A tap may make the page load anew.
            with suppress(Error):
                await self.tap()
        elif self.offline or luck < 0.77:
            await self.set_offline(not self.offline)
        elif luck < 0.83:
            await page.reload()
        elif luck < 0.88:
            await page.go_back()
        elif self.code not in page.url:
            await self.phone.visit(self.rng.choice([*[""] * 6, "watch/", "screen/"]) + self.code)
        if not page.url.startswith("http"):
            await page.go_forward()
        await asyncio.sleep(0.06)
        if not self.offline:
            try:
                await page.wait_for_function(WAY_ON, timeout=self.patience)
            except Error:
                raise AssertionError(f"No way on: {await page.inner_text('body')}") from None

    patience = 30_000


async def run(server, device, seed, plant=None):
    rng, names = Random(seed), ["Léa", "Papi", "Tom"]
    phones = [await device(server) for _ in names]
    for phone in phones:
        await phone.page.add_init_script(path=WATCHER)
        if plant:
            await plant(phone)
    await phones[0].enter(names[0])
    code = await phones[0].open_table("49.3")
    await phones[0].share_with("Zoé")
    for name, phone in zip(names[1:], phones[1:], strict=True):
        await phone.enter(name, code)
        await phone.sees("Zoé")
    await phones[0].tap("Start")
    monkeys = [Monkey(phone, name, code, rng) for phone, name in zip(phones, names, strict=True)]
    for _ in range(STEPS):
        await rng.choice(monkeys).step()
        faults = [phone.faults.pop() for phone in phones for _ in list(phone.faults)]
        assert not faults, faults[-1]
    for phone in phones:
        await phone.page.close()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taps")
    with Server(folder, "--no-rate-limits", command=with_grace(1), bot_delay=0.2) as started:
        yield started


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_no_wrong_hand_no_error_and_always_a_way_on(server, device, seed):
    await run(server, device, seed)


@pytest.mark.parametrize(
    ("file", "sound", "faulty", "found"),
    [
        ("room/model.js", "this.#holder === this.#turn", 'this.#holder !== ""', "A wrong hand"),
        (
            "room/table.js",
            "return handOver(model, table, mover.update.seq)",
            "return null",
            "No way",
        ),
    ],
)
async def test_a_planted_fault_is_found(server, device, monkeypatch, file, sound, faulty, found):
    async def tamper(route):
        text = (WEB / "app/screens" / file).read_text("utf-8")
        assert sound in text
        await route.fulfill(body=text.replace(sound, faulty), content_type="text/javascript")

    monkeypatch.setattr(Monkey, "patience", 3000 if found == "No way" else Monkey.patience)
    with pytest.raises(AssertionError, match=f"^{found}"):
        for seed in range(5):
            await run(server, device, seed, lambda phone: phone.page.route(f"**/{file}", tamper))
