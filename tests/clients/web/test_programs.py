"""Inviting a program from the page."""

from contextlib import AsyncExitStack

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.clients.web.test_layout import measure
from tests.harness.invited import online

pytestmark = in_a_browser

NAME = "<img src=x>" + "W" * 13


async def test_a_host_invites_a_program_and_everyone_sees_what_it_is(serve, device):
    server = serve()
    phone, screen = await device(server), await device(server, locale="fr-FR")
    async with AsyncExitStack() as stack:
        for name in NAME, "Deep", "Deep":
            await stack.enter_async_context(online(server.url, name))
        async with online(server.url, "Gone"):
            await phone.enter("Léa")
            code = await phone.open_table("Devine")
            await expect(phone[".programs .name:visible"]).to_have_text(
                [NAME, "Deep (1)", "Deep (2)"]
            )
            await phone[".programs summary"].click()
        await phone.tap("Invite Gone")
        await phone.sees("Gone can’t come right now.")
        await measure(phone, ".next .primary")

        await phone.button(f"Invite {NAME}").dblclick()
        await expect(phone[".chairs .chair:not(.free) small"]).to_have_text(
            ["you · host", "program"]
        )
        await expect(phone[".programs .name"]).to_have_count(2)
        await screen.visit(f"screen/{code}")
        await screen.sees("programme")
        await phone.tap("Start")
        for viewer, mark in (phone, "program"), (screen, "programme"):
            await expect(viewer["[data-spot=seat-1] small"]).to_have_text(mark)
        await phone.play_out()
        await expect(phone[".podium [href='#art-robot']"]).to_have_count(1)
