import re

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser


async def test_the_turn_rings_and_buzzes_until_that_is_switched_off(server, device):
    phone = await device(server)
    await phone.page.add_init_script(
        """window.signals = [];
        navigator.vibrate = () => signals.push("buzz");
        OscillatorNode.prototype.start = () => signals.push("ring");
        OscillatorNode.prototype.stop = () => {};"""
    )
    await phone.enter("Léa")
    await phone.play_the_majority()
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


async def test_a_tip_that_the_released_page_has_shown_is_not_shown_again(server, device):
    phone = await device(server)
    await phone.page.add_init_script(
        """localStorage["tablee:/:preferences"] = '{"tipsSeen": ["parliament/majority"]}'"""
    )
    await phone.enter("Léa")
    await phone.play_the_majority()
    await expect(phone[".live .tip"]).to_contain_text("Only the end counts")
