"""The page takes its own links as people paste them. The SDK's tests have every form."""

from playwright.async_api import expect

from tests.clients.web.device import HOST, in_a_browser

pytestmark = in_a_browser


async def test_links_lead_where_they_should_from_the_bar_and_from_the_code_field(
    server, device, player
):
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine", bots=1)
    await papi.do("start", room=code)
    await papi.play(code)
    match = (await papi.do("record", room=code))["match_id"]

    async def paste(text):
        await phone.visit()
        await phone.type_code(text)

    await phone.enter("Léa", f"watch/{code.lower()}/")
    await expect(phone.button("Take the free seat")).to_be_visible()
    await phone.visit(f"replay/{match}/")
    await phone.sees("The deal, with all cards shown.")
    await paste(f"Look: <{phone.url}#replay/{match}>.")
    await phone.sees("Replay of Devine")
    await paste(f"{phone.url}#watch/{code}")
    await expect(phone.button("Take the free seat")).to_be_visible()
    await paste(f"Table #watch/{code}")
    await expect(phone.button("Take the free seat")).to_be_visible()
    await paste(phone.url)
    await phone.sees("That is neither a table’s code nor a link")
    await paste(f"Code {code}")
    await expect(phone[".chair .name"].last).to_have_text("Léa")
    await phone.page.goto(f"{phone.url}%23{code}")
    await expect(phone[".chair .name"].last).to_have_text("Léa")


async def test_another_servers_link_leads_to_that_server(server, serve, device, player):
    other, phone = serve(), await device(server)
    code = await (await player(other, "Papi")).create("devine")
    await phone.enter("Léa")
    await phone.type_code(f"{other.url.replace('127.0.0.1', HOST)}#{code}")
    await phone.sees(f"You are invited to table {code}.")
