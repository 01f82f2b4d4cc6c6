import re

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser


async def test_the_language_follows_the_browser_until_it_is_switched(server, device):
    phone = await device(server, locale="fr-CA")
    await phone.enter("Léa", "ZZZZZZ")
    await phone.sees("Aucune table ne porte ce code.")
    await expect(phone["html"]).to_have_attribute("lang", "fr")
    await phone.tap("English")
    await phone.sees("There is no table with this code.")
    await phone.page.reload()
    await expect(phone["html"]).to_have_attribute("lang", "en")


async def test_the_first_load_is_under_150_kb_and_the_second_is_cached(server, device):
    phone = await device(server)
    network = await phone.page.context.new_cdp_session(phone.page)
    addresses, sizes = [], []
    network.on("Network.requestWillBeSent", lambda sent: addresses.append(sent["request"]["url"]))
    network.on("Network.loadingFinished", lambda got: sizes.append(got["encodedDataLength"]))
    await network.send("Network.enable")
    await phone.enter("Léa")
    await phone.play_now("Devine")
    await expect(phone[".live"]).to_be_visible()
    print(f"First load: {sum(sizes)} bytes in {len(sizes)} responses, headers included")
    assert 50_000 < sum(sizes) < 150_000
    assert all(address.startswith((phone.url, "data:")) for address in addresses)

    table = phone.page.url
    await phone.page.goto("about:blank")
    sizes.clear()
    await phone.page.goto(table)
    await expect(phone[".live"]).to_be_visible()
    print(f"Second load: {sum(sizes)} bytes")
    assert 0 < sum(sizes) < 5_000


async def test_the_turn_rings_and_buzzes_until_that_is_switched_off(server, device):
    phone = await device(server)
    await phone.page.add_init_script(
        """window.signals = [];
        navigator.vibrate = () => signals.push("buzz");
        OscillatorNode.prototype.start = () => signals.push("ring");
        OscillatorNode.prototype.stop = () => {};"""
    )
    await phone.enter("Léa")
    await phone.play_now("49.3")
    await phone.move()
    await phone.page.wait_for_function("() => new Set(signals).size === 2")
    await expect(phone[".live .card"]).to_have_count(6)
    await phone.tap("Table menu")
    for name in "Sound", "Vibrate":
        await phone.switch(name).click()
    await phone.tap("Close")
    await phone.page.evaluate("signals.length = 0")
    await phone.move()
    await expect(phone[".live .card"]).to_have_count(5)
    assert await phone.page.evaluate("signals") == []


async def test_a_browser_that_stores_nothing_can_still_play(server, device):
    phone = await device(server)
    await phone.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    await phone.enter("Léa")
    await phone.play_now("Devine")
    await phone.play_out()
    await phone.sees(re.compile("wins?!"))
