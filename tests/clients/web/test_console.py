"""The operator's console on a phone, and what players see of its remedies."""

import json

import pytest
from playwright.async_api import expect
from typer.testing import CliRunner

from tablee.command import app as tablee
from tests.clients.web.device import in_a_browser
from tests.clients.web.test_accessibility import audit
from tests.clients.web.test_layout import LONG_CHAT, NAMES, measure
from tests.harness.server import Server
from tests.server.admin.test_admin import SECRET

pytestmark = in_a_browser

MARKUP = "<img src=x onerror=1>"


@pytest.fixture(scope="module")
def moderated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    with Server(folder, "--public", "--no-rate-limits", admin_secret=SECRET) as server:
        yield server


async def log_in(phone, secret=SECRET):
    await phone.page.goto(f"{phone.url}console/")
    await phone["input[name=secret]"].fill(secret)
    await phone.page.keyboard.press("Enter")


async def confirm(phone, name):
    await phone["dialog"].get_by_role("button", name=name, exact=True).click()
    await expect(phone["dialog"]).to_be_hidden()


async def test_an_operator_goes_from_a_report_to_a_clean_server(moderated, device, player):
    anna, troll, operator = (
        await player(moderated, "Anna"),
        await device(moderated),
        await device(moderated),
    )
    fetched = []
    for phone in troll, operator:
        phone.page.on("request", lambda request, by=phone: fetched.append((by, request.url)))
    room = await anna.create("devine")
    await troll.enter(MARKUP, room)
    await troll.tap("Chat")
    await troll["dialog input"].fill(f"insult {MARKUP}")
    await troll.tap("Send")
    await anna.do("report", room=room, player=(await anna.next("said"))["player"], reason="rude")

    await log_in(operator, "not-the-right-secret")
    await operator.sees("That is not this server’s admin secret.")
    await log_in(operator)
    await expect(operator[".evidence .reported"]).to_have_text(f"{MARKUP} insult {MARKUP}")
    await operator.tap("Mute")
    await confirm(operator, "Mute")
    await operator.sees("No open report.")
    await expect(troll["dialog p.quiet"]).to_contain_text("The operator has muted you")
    await expect(troll["dialog input"]).to_have_count(0)

    victim = await device(moderated)
    await victim.enter("Léa", room)
    await victim.tap("Chat")
    await expect(victim[".line"]).to_have_count(1)
    await operator["summary"].click()
    await operator.tap("Ban")
    await operator.turn_on("Also rename them")
    await operator["input[name=message]"].fill("Du calme")
    await operator["input[name=reason]"].fill("private")
    await operator.sees("127.0.0.1: 3 players are online from there.")
    await confirm(operator, "Ban")
    await expect(victim["body"]).not_to_contain_text(MARKUP)
    for _ in range(2):
        await expect(troll["[role=alert]"].first).to_contain_text(
            "banned from this server. This ends on"
        )
        await troll.sees("The operator says: “Du calme”")
        await troll.page.reload()

    await operator.tap("Sanctions")
    await operator.sees(f"Renamed {MARKUP} → Player")
    await operator.tap("Unban")
    await operator.sees("Nobody is banned.")
    assert not [url for by, url in fetched if SECRET in url or (by is troll and "console" in url)]
    assert SECRET not in await operator.page.evaluate(
        "JSON.stringify([localStorage, sessionStorage, history.state])"
    )
    await operator.tap("Lock the console")
    await expect(operator["input[name=secret]"]).to_have_value("")


async def test_words_maintenance_and_announcements_outlast_a_restart(moderated, device):
    operator, lea = await device(moderated), await device(moderated, locale="fr-FR")
    await log_in(operator)
    await operator.tap("Sanctions")
    await operator["input[name=text]"].fill("zut, flûte")
    await operator.tap("Block")
    await operator.sees("2 entries are blocked.")
    await operator.tap("Server")
    await operator.sees("All is well")
    await operator["input[name=text]"].fill("Redémarrage à 15 h")
    await operator.tap("Announce", "Begin maintenance")
    await operator.sees("End maintenance")

    await lea.enter("Flute")
    await lea.sees("Ce serveur n’accepte pas ce nom")
    await lea["input[name=name]"].fill("Léa")
    await lea.page.keyboard.press("Enter")
    await expect(lea[".page-banner"]).to_contain_text("Le serveur est en maintenance")
    await expect(lea[".notice.lasting"]).to_contain_text("Redémarrage à 15 h")
    await lea[".notice.lasting button"].click()

    moderated.restart()
    await operator.tap("Players")
    await operator.sees("Léa")
    await expect(lea[".page-banner"]).to_be_visible()
    await expect(lea[".notice.lasting"]).to_have_count(0)
    await operator.tap("Server", "End maintenance")
    await expect(lea[".page-banner"]).to_have_count(0)
    for text in "Une faute", "Corrigée":
        await operator["input[name=text]"].fill(text)
        await operator.tap("Announce")
        await expect(lea[".notice.lasting"]).to_contain_text([text])
        await expect(operator["form [aria-disabled]"]).to_have_count(0)
    await expect(lea[".notice.lasting"]).to_have_count(1)


async def test_a_player_pages_through_their_matches_and_downloads_them(server, device, player):
    lea = await player(server, "Léa")
    room = await lea.create("devine", options={"deck": [1, 2, 3, 4, 5]})
    for _ in range(52):
        await lea.do("start", room=room)
        await lea.do("give_up", room=room)
    phone = await device(server)
    await phone.visit(f"me/{lea.token}")
    await phone.tap("Yes")
    await phone.tap("My profile")
    replays = phone["a[href^='#replay/']"]
    await expect(replays).to_have_count(50)
    await phone.tap("Older matches")
    await expect(replays).to_have_count(52)
    await expect(phone.button("Older matches")).to_have_count(0)
    async with phone.page.expect_download() as saved:
        await phone.tap("Download my data")
    file = await (await saved.value).path()
    assert json.loads(file.read_bytes())["player"] == lea.id and lea.token not in file.read_text(
        "utf-8"
    )
    assert CliRunner().invoke(tablee, ["verify", str(file)]).output == "All 52 records hold.\n"

    await phone["input[name=name]"].fill("Admin")
    await phone.tap("Save")
    await phone.sees("This server does not allow that name")


async def test_each_screen_suits_a_small_phone_and_a_screen_reader(moderated, device, player):
    anna, troll = await player(moderated, NAMES[0]), await player(moderated, NAMES[1])
    room = await anna.create("49.3", bots=1)
    await troll.do("join", room=room)
    await troll.do("say", room=room, text=LONG_CHAT)
    await anna.do("report", room=room, player=troll.id, reason="rude")
    operator = await device(moderated)
    await log_in(operator)
    await operator["article"].first.get_by_role("button", name="Ban").click()
    await audit(operator, "dialog select")
    await operator.page.keyboard.press("Escape")
    landmarks = {"reports": ".evidence", "players": ".person", "tables": ".names"}
    for tab, landmark in (landmarks | {"sanctions": "form + .rows", "server": ".metric"}).items():
        await operator[f"a[href='#{tab}']"].click()
        await operator[landmark].first.wait_for(state="attached")
        await audit(operator, "main")
        await measure(operator, ".tabs a")


async def test_it_is_off_without_a_secret(server, device):
    phone = await device(server)
    phone.tolerated = "404"
    assert (await phone.page.goto(f"{phone.url}console")).status == 404
