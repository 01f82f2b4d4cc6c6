import asyncio
import os
import re
import subprocess

from playwright.async_api import expect

from tests.clients.web.device import Device, in_a_browser
from tests.harness.server import TABLEE
from tests.harness.waiting import until

pytestmark = in_a_browser

SECRET = "a secret for this test"
REMINDED_AT_AN_EARLIER_MATCH = """() => {
  localStorage[Object.keys(localStorage).find((key) => key.includes("reminder"))] = '"earlier"';
}"""
DEAF_ONCE_IT_HAS_ASKED = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (frame) {
    if (frame.includes("replace_token")) this.onmessage = null;
    send.call(this, frame);
  };
}"""


def administer(server, *words):
    secret = {"TABLEE_ADMIN_SECRET": SECRET}
    command = [*TABLEE, "admin", *words, "--server", server.url]
    subprocess.run(command, env=os.environ | secret, check=True)


async def test_a_quick_match_is_rated_and_shows_on_the_leaderboard(serve, device, player):
    server = serve("--public", leaderboard_opponents=1)
    phone = await device(server)
    await phone.enter("Léa")
    await phone[".quick-match"].click()
    await phone.sees("Looking for players: 1 of 2.")
    papi = await player(server, "Papi")
    await papi.do("quick_match", game="devine")
    code = (await papi.next("matched"))["room"]
    await papi.do("join", room=code)
    await phone.sees("rated")
    await asyncio.gather(phone.play_out(), papi.play(code))
    await phone.sees("This match counts for the leaderboard.")
    await phone.sees("Keep your secret link somewhere safe.")
    assert await phone.token() not in await phone.page.content()
    await phone.tap("Show my secret link")
    assert (await phone["dialog input"].input_value()).endswith(f"#me/{await phone.token()}")
    await phone.page.evaluate(REMINDED_AT_AN_EARLIER_MATCH)
    await phone.tap("Close")
    await expect(phone[".keep-link"]).to_have_count(0)
    await phone.visit("leaderboard")
    await expect(phone["tbody tr"]).to_have_count(2)
    await expect(phone["tr.own"]).to_contain_text("Léa")
    await phone.visit("me")
    await phone.sees(re.compile(r"rating \d+, after 1\smatch"))
    await phone.sees(re.compile(r"(won|lost) · [+-]\d+"))
    await phone.sees("Keep your secret link somewhere safe.")


async def test_a_lonely_quick_match_offers_bots(server, device):
    phone = await device(server)
    await phone.enter("Léa", "quick/49.3")
    await phone.tap("Play with bots (not rated)")
    await expect(phone[".seat"].filter(has_text="bot")).to_have_count(2)


async def test_among_strangers_the_next_match_waits_until_all_are_ready(serve, device, player):
    server = serve("--public")
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine", listed=True, turn_seconds=3600)
    await phone.enter("Léa", code)
    await phone.tap("Not yet")
    await phone.sees("not ready")
    assert await papi.refused("start", room=code) == "not_ready"
    await phone.tap("I’m ready")
    await phone.sees("Waiting for Papi to start")
    await papi.do("ready", room=code, ready=False)
    lea = (await papi.next("room", where=lambda room: len(room["seats"]) == 2))["seats"][1]
    await papi.do("configure", room=code, host=lea["player"])
    await phone.sees("Waiting for Papi…")
    await papi.do("ready", room=code)
    await phone.tap("Start")
    await phone.sees("Papi’s turn.")


async def test_the_lobby_is_paged_and_a_room_is_listed_only_when_asked(serve, device, player):
    server = serve("--public")
    papi, host, phone = await player(server, "Papi"), await device(server), await device(server)
    for _ in range(20):
        await papi.create("devine", listed=True)
    await host.enter("Léa")
    await host.open_table("49.3")
    await expect(host.switch("Listed")).not_to_be_checked()
    await phone.enter("Zoé")
    await expect(phone[".rows li"]).to_have_count(20)
    await host.turn_on("Listed")
    await phone.sees("Page 1 of 2")
    await phone.tap("Next")
    await expect(phone[".rows li"]).to_have_count(1)
    await phone.tap("Watch")
    await expect(phone.button("Take the free seat")).to_be_visible()


async def test_the_operators_password_notice_announcement_and_ban_reach_the_page(serve, device):
    server = serve(
        password="sésame",
        notice="<b>No cheating.</b>",
        contact="op@example.org",
        admin_secret=SECRET,
    )
    phone = await device(server)
    await phone.visit()
    await phone.tap("Legal notice")
    await phone.sees("<b>No cheating.</b>")
    await phone.tap("Close", "Contact")
    await phone.sees("op@example.org")
    await phone.tap("Close")
    await phone["input[name=name]"].fill("Léa")
    await phone["input[name=password]"].fill("barley")
    await phone.tap("Come in")
    await phone.sees("That is not this server’s password.")
    await phone["input[name=password]"].fill("sésame")
    await phone.tap("Come in")
    await phone.sees("What shall we play, Léa?")

    administer(server, "announce", "Back at noon")
    await phone.sees("Back at noon")
    administer(server, "ban", "127.0.0.1")
    await phone.sees("You are banned from this server.")


async def test_an_identity_is_renamed_moved_to_another_device_and_deleted(server, device):
    old, new = await device(server), await device(server)
    await old.enter("Léa", "me")
    await old.page.get_by_label("Change your name").fill("Léonie")
    await old.tap("Save")
    await expect(old["h2"].first).to_have_text("Léonie")
    await old.tap("Show my secret link")
    link = await old[".copyable input"].input_value()
    await old.tap("Close")

    await new.enter("Max")
    await new.sees("What shall we play, Max?")
    await new.visit("me/no-such-token")
    await new.sees("The server does not know this identity.")
    await new.page.goto(link)
    await new.sees("Play as Léonie on this device?")
    assert await old.token() not in new.page.url
    assert await old.token() != await new.token()
    await new.tap("Yes")
    await new.sees("What shall we play, Léonie?")

    await old.tap("Show my secret link")
    await new.tap("My profile", "Delete my identity")
    await new["dialog .danger"].click()
    for phone in old, new:
        await phone.sees("Your identity has been deleted.")
        await expect(phone["input[name=name]"]).to_be_visible()
        await expect(phone["dialog"]).to_be_hidden()


async def replace_link(tab):
    await tab.tap("Replace my link")
    await tab["dialog .danger"].click()


async def test_a_replaced_link_signs_other_devices_out_and_never_this_browser(server, device):
    phone, other = await device(server), await device(server)
    await phone.enter("Léa", "me")
    await phone.sees("Your secret link")
    await other.visit(f"me/{(first := await phone.token())}")
    await other.tap("Yes")

    await other.visit("me")
    await other.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    await replace_link(other)
    await other.sees("nothing was replaced")

    tab = Device(await phone.page.context.new_page(), server)
    await tab.visit()
    await tab.open_table("Devine")
    await phone.page.evaluate(DEAF_ONCE_IT_HAS_ASKED)
    await replace_link(phone)
    await other.sees("Your secret link was replaced on another device")
    await until(lambda: token_differs(tab, first))

    await phone.page.reload()
    second = await phone.token()
    await replace_link(phone)
    await phone.sees("Your link is replaced")
    third = await phone.token()
    assert third != second and third not in await phone.page.content()
    await expect(tab[".trouble p"]).to_have_count(0)
    await tab.tap("Start")
    await expect(tab[".dock"]).to_be_visible()
    assert (await tab.token(), tab.faults) == (third, [])

    await other["input[name=name]"].fill(f"{server.url}#me/{third}")
    await other.page.keyboard.press("Enter")
    await other.sees("Play as Léa on this device?")
    await other.tap("Yes")
    await other.sees("What shall we play, Léa?")


async def token_differs(phone, token):
    return await phone.token() != token
