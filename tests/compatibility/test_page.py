"""The release's page, left open while its server is upgraded."""

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser


async def test_it_becomes_todays_page_with_its_players_and_its_preferences(release, serve, device):
    server = serve(env=release.env)
    phone = await device(server)
    await phone.visit()
    await phone.tap("Français")
    await phone["input[name=name]"].fill("Léa")
    await phone.page.keyboard.press("Enter")
    await phone[".game[aria-label='Devine'] .button:not(.primary)"].click()
    await expect(phone[".code b"]).to_be_visible()
    await phone.tap("Partager cet appareil")
    await phone["dialog input"].fill("Tom")
    await phone.page.keyboard.press("Enter")
    await expect(phone[".chair .name"]).to_have_text(["Léa", "Tom"])
    await phone[".next .primary"].click()
    await phone.move()

    server.env = {}
    server.restart()
    build = server.get_json("about")["build"]
    await phone.page.evaluate("dispatchEvent(new Event('online'))")
    await phone[f"script[src*='{build}']"].wait_for(state="attached")
    await expect(phone["html"]).to_have_attribute("lang", "fr")
    await phone.play_out()
    await expect(phone[".chair .name"]).to_have_text(["Léa", "Tom"])


async def test_todays_page_plays_in_a_room_that_an_older_node_runs(
    release, cluster, device, player
):
    (old,), (new,) = cluster.add({"env": release.env}), cluster.add({})
    papi, phone = await player(old, "Papi"), await device(new)
    code = await papi.create("devine", options={"deck": [1, 2, 3, 4, 5]})
    await phone.enter("Léa", code)
    await phone.sees("Waiting for Papi to start")
    await papi.do("leave", room=code)
    await papi.do("join", room=code)
    await phone.tap("Actions for Papi", "Remove from the table", "Add a bot", "Start")
    await phone.play_out()
    await expect(phone[".podium .name"]).to_have_count(2)
    await expect(phone.button("Play again")).to_be_visible()
