import re

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser

HOSTILE = "<img src=x onerror=f()>", "__proto__", "${1}</b><h1>&amp;", "שלום"


async def test_a_table_is_listed_at_home_and_its_link_copies_on_plain_http(serve, device):
    server = serve(base_path="/jeux/tablee")
    host, guest = await device(server), await device(server)
    await guest.enter("Papi")
    await guest.sees("No other table is open")
    await host.enter("Léa")
    code = await host.open_table("Devine")
    assert not await host.page.evaluate("isSecureContext")
    await expect(host[".qr path"]).to_have_attribute("d", re.compile("^M0 0.5h7"))
    await host.tap("Copy")
    await host.sees("Link copied.")
    await guest.tap("Have a code?")
    await expect(guest["input"]).to_be_focused()
    await guest.page.keyboard.press("ControlOrMeta+V")
    await expect(guest["input"]).to_have_value(f"{host.url}#{code}")
    assert "/jeux/tablee/" in host.url
    await guest.tap("Close", "Join")
    await expect(host[".chair .name"]).to_have_text(["Léa", "Papi"])


async def test_a_host_on_localhost_shares_the_lan_address(server, device):
    laptop = await device(server, host="localhost")
    about = server.get_json("about") | {"addresses": ["http://192.0.2.7:4930/"]}
    await laptop.page.route("**/about", lambda route: route.fulfill(json=about))
    await laptop.enter("Léa")
    code = await laptop.open_table("49.3")
    await expect(laptop[".copyable input"]).to_have_value(f"http://192.0.2.7:4930/#{code}")


async def test_bad_input_is_refused_with_its_cause_and_can_be_mended(server, device, player):
    code = await (await player(server, "Papi")).create("devine")
    phone = await device(server)
    await phone.enter("x" * 25)
    await phone.sees("A name needs 1 to 24 characters")
    await phone.enter("Léa")
    await phone.open_table("Devine")
    await phone["summary"].click()
    deck = phone["input[name=typed]"]
    for wrong in "1 2 3", "1 2 3 4 -5":
        await deck.fill(wrong)
        await deck.press("Enter")
        await phone.sees("A deck is 5 to 40 whole numbers")
        await expect(deck).to_have_value(wrong)
    await deck.fill("10 20 30 40 9999")
    await deck.press("Enter")
    await expect(deck).to_have_value("10, 20, 30, 40, 9999")
    await phone.tap("Home")
    await phone.type_code(f" {code[:3]}-{code[3:]}".lower())
    await expect(phone[".chair .name"]).to_have_text(["Papi", "Léa"])


async def test_names_and_chat_stay_text_and_namesakes_are_told_apart(server, device, player):
    phone = await device(server)
    await phone.enter(HOSTILE[0])
    code = await phone.open_table("Devine")
    for name in (*HOSTILE[1:], "__proto__"):
        other = await player(server, name)
        await other.do("join", room=code)
    shown = [HOSTILE[0], "(1) __proto__", HOSTILE[2], "\u2068שלום\u2069", "(2) __proto__"]
    await expect(phone[".chair .name"]).to_have_text(shown)
    await phone.tap("Start")
    await expect(phone[".story"]).to_contain_text(HOSTILE[0])
    await other.do("say", room=code, text="<script>f()</script>")
    await phone.tap("Chat, 1 unread")
    await expect(phone[".line span"]).to_have_text("<script>f()</script>")
    await expect(phone["body img, :is(#page, dialog) script, main h1"]).to_have_count(0)


async def test_the_host_mutes_reports_silences_and_bars_a_pest(server, device):
    host, pest = await device(server), await device(server)
    await host.enter("Léa")
    code = await host.open_table("Devine")
    await pest.enter("Max", code)
    await pest.tap("Well played!")
    await expect(host[".bubble"]).to_contain_text("Well played!")
    await pest.tap("Chat")
    await pest.page.get_by_label("Message to the table").fill("na na na")
    await pest.tap("Send")
    await host.tap("Chat, 1 unread")
    await expect(host[".line"]).to_have_count(2)

    await host.tap("Close", "Actions for Max")
    await host.turn_on("Mute")
    await host["dialog summary"].click()
    await host.tap("Send")
    await host.sees("Your report has been sent.")
    await host.tap("Chat")
    await host.sees("Nothing yet.")
    await host.tap("Close")
    await host.switch("Chat").click()
    await pest.sees("Only reactions are allowed")

    await host.tap("Actions for Max", "Remove and bar", "Remove and bar")
    await pest.sees("The host has barred you")
    await expect(pest["dialog"]).to_be_hidden()
    await pest.page.reload()
    await pest.sees("The host has barred you")


async def test_the_host_changes_the_seats_and_the_game_under_the_same_code(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    code = await phone.open_table("Devine")
    await phone.page.get_by_label("Level of new bots").select_option(label="Hard")
    await phone.tap("Add a bot")
    await phone.sees("hard bot")
    await phone.tap("Actions for Léa", "Move down a seat")
    await expect(phone[".chair .name"].nth(1)).to_have_text("Léa")
    await phone[".chair .icon-button"].first.click()
    await phone.tap("Remove from the table")
    await expect(phone[".chair .name"]).to_have_text(["Léa"])
    await phone[".setup select"].first.select_option(label="49.3")
    await expect(phone["h1"]).to_have_text(f"49.3 {code}")
    await phone.tap("Table menu", "Leave the table")
    await phone.sees("What shall we play")


async def test_a_latecomer_watches_until_the_match_is_given_up_then_sits(server, device, player):
    host, papi, late = await device(server), await player(server, "Papi"), await device(server)
    await host.enter("Léa")
    code = await host.open_table("Devine")
    await papi.do("join", room=code)
    await host.sees("Papi")
    await host.tap("Start")
    await late.enter("Zoé", code)
    await late.sees("You are watching.")
    await papi.do("give_up", room=code)
    await host.sees("Papi wants to give up.")
    await host.tap("Play on")
    await expect(host[".room-prompt"]).to_have_count(0)
    await host.tap("Table menu", "Give up the match", "Give up the match")
    await late.sees("The match was given up.")
    await late.tap("Take the free seat")
    await expect(host[".chair .name"]).to_have_text(["Léa", "Papi", "Zoé"])


async def test_the_shared_screen_opens_a_table_with_no_name_and_shows_no_hand(server, device):
    screen = await device(server, viewport={"width": 1920, "height": 1080})
    await screen.visit("screen")
    await screen[".game[aria-label='49.3'] .primary"].click()
    await expect(screen[".qr path"]).to_be_visible()
    phone = await device(server)
    await phone.enter("Léa", await screen[".code b"].inner_text())
    await screen.tap("Start with 2\u00a0bots")
    await phone.move()
    await expect(screen[".played"]).to_have_count(3)
    await expect(screen[".hand"]).to_have_count(0)
    assert await screen.page.evaluate("document.documentElement.scrollHeight") == 1080
