"""A host's own deck is never dropped or misread."""

import json
from pathlib import Path

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser

CASES = json.loads((Path(__file__).parents[1] / "numbers.json").read_text("utf-8"))
THOUSANDS = ["1000", "2000", "5000", "5500", "6000"]


async def with_a_table(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.open_table("Devine")
    await phone["summary"].click()
    return phone, phone["input[name=typed]"]


async def test_numbers_are_read_as_people_type_them_or_refused_with_the_cause(server, device):
    phone, _ = await with_a_table(server, device)
    numbers = await phone.module("table/numbers.js")
    read = """({ readNumbers }, text) => {
      try { return readNumbers(text) } catch (refusal) { return refusal.message }
    }"""
    for text, values in CASES["read"]:
        assert await numbers.evaluate(read, text) == values, text
    words = {
        "unknown": "not understood",
        "ambiguous": "or two",
        "decimal": "decimal",
        "steps": "by ones",
        "long": "many",
    }
    for text, why, part in CASES["refused"]:
        message = await numbers.evaluate(read, text)
        assert message.startswith(f"“{part}”") and words[why] in message, text


async def test_start_takes_a_deck_that_was_not_saved_and_waits_for_one_that_is_refused(
    server, device
):
    phone, deck = await with_a_table(server, device)
    for wrong, why in ("1 500 2 500 3 500", "“1 500” could be"), ("1 2 3", "A deck is 5 to 40"):
        await deck.fill(wrong)
        await phone["summary"].click()
        await phone.tap("Start")
        await expect(deck).to_be_focused()
        await expect(phone[".fault"]).to_contain_text(why)
        await expect(deck).to_have_value(wrong)
    await deck.fill("1 000, 2 000, 5 000, 5 500, 6 000")
    # As on an iPhone, where a tap on a button leaves the focus in the field.
    await expect(phone.button("Start")).to_be_enabled()
    await phone.button("Start").dispatch_event("click")
    await expect(phone[".listing b"]).to_have_text(THOUSANDS)


async def test_a_deck_outlasts_another_option_another_game_and_another_table(server, device):
    phone, deck = await with_a_table(server, device)
    await deck.fill(" ".join(THOUSANDS))
    # In one instant, so that the second change is made before the first is answered.
    await phone.switch("Variant: lives").evaluate(
        "(e) => (document.activeElement.blur(), e.click())"
    )
    await expect(phone.switch("Variant: lives")).to_be_checked()
    await expect(phone[".understood .card"]).to_have_text(THOUSANDS)
    for game in "49.3", "Devine":
        await phone[".setup select"].first.select_option(label=game)
        await expect(phone["h1"]).to_contain_text(game)
    await expect(deck).to_have_value(", ".join(THOUSANDS))
    await phone.tap("Home")
    await phone.page.reload()
    await phone.open_table("Devine")
    await expect(deck).to_have_value(", ".join(THOUSANDS))
    await phone["summary"].click()
    await deck.fill("")
    await deck.press("Enter")
    await expect(phone[".understood .card"]).to_have_count(15)


async def test_a_table_keeps_four_kings_after_play_now_and_survives_stale_options(server, device):
    phone = await device(server)
    await phone.page.add_init_script(
        """for (const game of ["devine", "49.3"])
             localStorage[`tablee:/:options/${game}`] = '{"jokers": 2}'"""
    )
    await phone.enter("Léa")
    await phone.play_now("49.3")
    await phone.sees("Round 1 of 3")
    await phone[".notices"].get_by_role("button").click()
    await phone.tap("Table menu", "Give up the match", "Give up the match")
    await phone.turn_on("Mixed signs")
    await phone.tap("Home")
    await phone.open_table("49.3")
    await expect(phone.switch("Mixed signs")).to_be_checked()
    await expect(phone.page.get_by_label("Length").locator(":checked")).to_have_text("Four kings")
    await phone.tap("Home")
    await phone.open_table("Devine")
    await phone.sees("The server refused your usual options")


async def test_a_deck_outlasts_hosting_someone_elses_table(server, device, player):
    phone, deck = await with_a_table(server, device)
    await deck.fill(" ".join(THOUSANDS))
    await deck.press("Enter")
    await expect(phone[".understood .card"]).to_have_text(THOUSANDS)
    papi = await player(server, "Papi")
    code = await papi.create("devine")
    await phone.visit(code)
    await papi.next("room", where=lambda room: len(room["seats"]) == 2)
    await papi.do("leave", room=code)
    await phone.turn_on("Variant: lives")
    await phone.tap("Home")
    await phone.open_table("Devine")
    await expect(deck).to_have_value(", ".join(THOUSANDS))
    await expect(phone.switch("Variant: lives")).to_be_checked()
