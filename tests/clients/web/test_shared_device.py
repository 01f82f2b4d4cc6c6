"""Two players on one phone: a hand shows only once its holder has asked for it."""

import pytest
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser

# Notes whether a hand is ever drawn, however briefly. The sockets of a page open one by one, so
# that it draws with its owner back and its guest still on the way.
WATCH = """
new MutationObserver(() => {
  if (document.querySelector(".hand")) sessionStorage.handShown = "yes";
}).observe(document, { childList: true, subtree: true });
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
  const guest = JSON.parse(text).name === "Zoé";
  guest ? setTimeout(() => send.call(this, text), 400) : send.call(this, text);
};
"""


async def on_the_guests_turn(phone, papi):
    code = await papi.create("49.3", options={"minority": 1})
    await phone.page.context.add_init_script(WATCH)
    await phone.enter("Maman", code)
    await phone.share_with("Zoé")
    seats = (await papi.next("room", where=lambda room: len(room["seats"]) == 3))["seats"]
    await papi.do("start", room=code)
    await phone.sees("Pass the device to Zoé.")
    return code, seats[2]["player"]


async def a_hand_was_shown(page):
    return await page.evaluate("sessionStorage.handShown") is not None


async def test_two_players_pass_the_phone_with_their_hands_hidden(server, device):
    phone = await device(server)
    await phone.enter("Maman")
    await phone.open_table("49.3")
    await phone.share_with("Zoé")
    await phone.tap("Start with 1\u00a0bot")
    for name in "Maman", "Zoé":
        await phone.sees(f"Pass the device to {name}.")
        await expect(phone[".hand"]).to_have_count(0)
        await phone.tap("Show my hand")
        await expect(phone[".hand .card"]).to_have_count(7)
        await phone.move()
        await phone.page.reload()
    await phone.sees("Pass the device to Maman.")
    await expect(phone[".seat.away"]).to_have_count(0)


async def test_no_hand_shows_on_the_way_out_of_the_room_or_back_into_it(server, device, player):
    phone = await device(server)
    await on_the_guests_turn(phone, await player(server, "Papi"))
    await phone.tap("Home", "Resume")
    await phone.sees("Pass the device to Zoé.")
    await phone.page.reload()
    await phone.sees("Pass the device to Zoé.")
    await phone.tap("Table menu", "Leave the table", "Leave the table")
    await phone.tap("Resume")
    await expect(phone[".dock"]).to_be_visible()
    assert not await a_hand_was_shown(phone.page)


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_the_owners_hand_stays_covered_when_the_guest_is_barred(
    server, device, player, elsewhere
):
    phone, papi = await device(server), await player(server, "Papi")
    code, zoe = await on_the_guests_turn(phone, papi)
    if elsewhere:
        await phone.tap("Home")
    await papi.do("remove", room=code, player=zoe, bar=True)
    if elsewhere:
        await phone.tap("Resume")
    await phone.sees("Zoé · The host has barred you")
    update = await papi.next("update", where=lambda update: update["legal"])
    await papi.do("move", room=code, seq=update["seq"], action=update["legal"][0])
    await phone.sees("Pass the device to Maman.")
    await phone.page.reload()
    await phone.sees("Pass the device to Maman.")
    assert not await a_hand_was_shown(phone.page)

    # Once she has said that she holds it, the phone is hers alone again.
    await phone.tap("Show my hand")
    await phone.move()
    await expect(phone[".hand .card"]).to_have_count(8)


async def test_a_tab_that_was_opened_before_the_guest_came_shows_no_hand(server, device, player):
    phone, papi = await device(server), await player(server, "Papi")
    code = await papi.create("49.3", options={"minority": 2})
    await phone.enter("Maman", code)
    await phone.sees("Papi")
    tab = await phone.page.context.new_page()
    await tab.add_init_script(WATCH)
    await tab.goto(phone.page.url)
    await expect(tab.locator(".chair .name")).to_have_count(2)
    await phone.share_with("Zoé")
    await papi.do("start", room=code)
    await expect(tab.locator(".dock")).to_be_visible()
    assert not await a_hand_was_shown(tab)


async def test_a_guest_who_goes_before_the_match_leaves_the_phone_to_its_owner(server, device):
    phone = await device(server)
    await phone.enter("Maman")
    await phone.open_table("49.3")
    await phone.share_with("Zoé")
    await phone.tap("Actions for Zoé", "Remove from the table", "Start with 2\u00a0bots")
    await expect(phone[".live .hand .card"]).to_have_count(7)
