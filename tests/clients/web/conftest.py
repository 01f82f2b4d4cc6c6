import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.clients.web.device import Device, launch
from tests.harness.player import Player


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with async_playwright() as playwright:
        chromium = await launch(playwright)
        yield chromium
        await chromium.close()


@pytest_asyncio.fixture(loop_scope="module")
async def device(browser):
    """`await device(server)` gives a new phone. An error in its console fails the test."""
    devices = []

    async def new(server, **options):
        devices.append(await Device.new(browser, server, **options))
        return devices[-1]

    yield new
    faults = [fault for each in devices for fault in each.faults]
    for each in devices:
        await each.page.context.close()
    if faults:
        pytest.fail("\n".join(faults))


@pytest_asyncio.fixture(loop_scope="module")
async def player():
    """`await player(server, "Léa")` gives someone with no browser, on the browser's event loop."""
    players = []

    async def new(server, name, **hello):
        players.append(await Player.connect(server.ws))
        await players[-1].hello(name=name, **hello)
        return players[-1]

    yield new
    for each in players:
        each.vanish()
