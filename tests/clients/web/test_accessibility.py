import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.async_api import expect

from tests.clients.examples.plug_in import tricks_folder  # noqa: F401
from tests.clients.web.device import PHONE, in_a_browser
from tests.clients.web.tournaments import close_stage, organise

pytestmark = in_a_browser

LONG_NAMES = "Wolfgang-Amadeus Mozart", "W" * 24, "Grand-père Maximilien IV", "Anne-Éléonore 🦊"

AXE = """async () => (await axe.run({ resultTypes: ["violations"] })).violations.flatMap(
  ({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""

SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
  .filter((control) => control.checkVisibility())
  .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
  .map((control) => control.outerHTML)"""

OVERFLOW = """() => {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const playing = document.querySelector(".dock");
  return [scrollWidth - innerWidth, playing ? scrollHeight - innerHeight : 0];
}"""


async def audit(phone, landmark):
    """Once `landmark` is on show: axe in both themes, the size of targets, and no scrolling."""
    page = phone.page
    await expect(phone[landmark].first).to_be_visible()
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE_SCRIPT)
    for theme in "dark", "light":
        await page.emulate_media(color_scheme=theme)
        await expect(phone["html"]).to_have_attribute("data-theme", theme)
        assert await page.evaluate(AXE) == []
    assert await page.evaluate(SMALL_TARGETS) == []
    assert await page.evaluate(OVERFLOW) == [0, 0]


async def test_the_screens_around_a_match_suit_everyone(serve, device, player, tricks_folder):  # noqa: F811
    server = serve("--public", contact="op@example.org", env={"PYTHONPATH": str(tricks_folder)})
    await (await player(server, LONG_NAMES[1])).create("devine", listed=True)
    phone = await device(server)
    await phone.visit()
    await audit(phone, ".hero")
    await phone.enter(LONG_NAMES[0])
    await audit(phone, ".rows")
    await phone.tap("Settings")
    await audit(phone, "dialog select")
    places = {
        "leaderboard": ".panel .quiet",
        "quick/49.3": ".awaited",
        "screen": ".rows",
        "ZZZZZZ": "[role=alert]",
        f"me/{await phone.token()}": ".alone h2",
    }
    for path, landmark in places.items():
        await phone.visit(path)
        await audit(phone, landmark)
    await phone.visit("")
    await phone.play_now("Tricks")
    await audit(phone, ".live")
    await phone.play_out()
    await audit(phone, ".winner")
    await phone.visit("me")
    await audit(phone, ".rows")
    await phone.tap("Show my secret link")
    await audit(phone, ".qr")


async def test_a_full_table_of_devine_suits_everyone(server, device, player):
    phone = await device(server, locale="fr-FR")
    await phone.enter("Marie-Charlotte du Bois")
    code = await phone.open_table("Devine")
    others = [await player(server, name) for name in LONG_NAMES]
    for other in others:
        await other.do("join", room=code)
    host = await player(server, None, token=await phone.token())
    options = dict.fromkeys(("lives", "revolver", "diamonds", "memory_aid"), True)
    await host.do("configure", room=code, options=options, hints=True, turn_seconds=3600)
    await audit(phone, ".chair:nth-child(5)")
    await phone[".chair .icon-button"].last.click()
    await audit(phone, "dialog .danger")
    await phone.tap("Fermer", "Commencer")
    await others[0].do("say", room=code, text="Bonsoir tout le monde, et que le meilleur gagne !")
    await audit(phone, ".live .tip")
    for tool in range(3):
        await phone[".bar button"].nth(tool).click()
        await audit(phone, "dialog h2")
        await phone.tap("Fermer")
    await phone.move()
    others[0].vanish()
    await audit(phone, ".room-prompt")
    await phone.page.set_viewport_size({"width": 640, "height": 360})
    assert await phone.page.evaluate(OVERFLOW) == [0, 0]
    await phone.page.set_viewport_size(PHONE)
    for each in host, *others[1:]:
        await each.do("give_up", room=code)
    await host.do("remove", room=code, player=others[0].id, bar=True)
    await phone.tap("Revoir et analyser", "Suivant")
    await audit(phone, "tbody")


async def test_the_largest_deck_leaves_every_move_in_reach(server, device, player):
    host, phone = await player(server, "Papi"), await device(server)
    options = {"deck": list(range(9960, 10_000)), "memory_aid": True, "lives": True, "first": 4}
    code = await host.create("devine", bots=3, options=options)
    await phone.enter("Léa", code)
    await host.next("room", where=lambda room: len(room["seats"]) == 5)
    await host.do("start", room=code)
    await audit(phone, ".live .tip")


async def test_49_3_its_result_its_replay_and_the_shared_screen_suit_everyone(server, device):
    phone, screen = (
        await device(server),
        await device(server, viewport={"width": 1280, "height": 720}),
    )
    await phone.enter(LONG_NAMES[2])
    code = await phone.open_table("49.3")
    await screen.visit(f"screen/{code}")
    await audit(screen, ".qr")
    await phone.page.get_by_label("First minority").select_option(label="Seat 1")
    await phone.tap("Start with 2\u00a0bots")
    await phone[".live .pick"].first.click()
    await audit(phone, ".move")
    await audit(screen, ".gauge")
    await screen.page.close()
    await phone.tap("Rules")
    await audit(phone, ".rules")
    await phone.tap("Close")
    await phone.move()
    await phone.tap("Table menu", "Give up the match")
    await audit(phone, "dialog .danger")
    await phone.tap("Give up the match")
    await audit(phone, ".fairness")
    await phone.tap("Replay and review", "Next")
    await audit(phone, ".chart")


async def test_a_tournament_and_the_deal_of_the_day_suit_everyone(server, device, player):
    phone = await device(server)
    await phone.enter(LONG_NAMES[0], "tournament")
    await audit(phone, ".next .primary")
    organiser = await player(server, None, token=await phone.token())
    others = [await player(server, name) for name in LONG_NAMES[1:]]
    code = await organise(organiser, others, duplicate=True, watch=False)
    await phone.visit(f"tournament/{code}")
    await audit(phone, ".entrants")
    await phone[".next .primary"].click()
    await phone.tap("Table menu", "See the standings")
    await audit(phone, ".progress")
    await organiser.do("end_tournament", tournament=code)
    await close_stage(organiser, code, 1)
    await expect(phone[".champions"]).to_be_visible()
    await phone.tap("Stage 1")
    await audit(phone, ".comparison")
    await phone.visit("daily/49.3")
    await audit(phone, ".daily .primary")


async def tab_to(phone, selector):
    for _ in range(30):
        if await phone[f":is({selector}):focus"].count():
            return
        await phone.page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {selector}")


@pytest.mark.parametrize("game", ["Devine", "49.3"])
async def test_a_whole_match_is_played_by_keyboard_and_told_aloud(server, device, game):
    phone = await device(server)
    keyboard = phone.page.keyboard
    await phone.visit()
    await expect(phone["input"]).to_be_focused()
    await phone["[aria-live]"].evaluate(
        """(region) => {
          window.spoken = "";
          const observer = new MutationObserver(() => (spoken += region.lastChild?.textContent));
          observer.observe(region, { childList: true });
        }"""
    )
    await keyboard.type("Léa\n")
    await expect(phone[".cover"]).to_have_count(2)
    await tab_to(phone, f".cover:has-text('{game}')")
    await keyboard.press("Enter")
    await tab_to(phone, f".game[aria-label='{game}'] .primary")
    await keyboard.press("Enter")
    while await phone.turn_or_end():
        if not await phone[".move"].count():
            await tab_to(phone, ".pick")
            await keyboard.press("Space")
        await tab_to(phone, ".move.bank" if await phone[".move.bank"].count() else ".move")
        pressed = await phone[":focus"].element_handle()
        await keyboard.press("Enter")
        await pressed.wait_for_element_state("hidden")
        assert await phone[".dock:focus-within, .result:focus-within"].count() == 1
    await expect(phone[".result h2"]).to_be_focused()
    spoken = await phone.page.evaluate("spoken")
    assert "Your turn!" in spoken
    assert await phone[".result h2"].inner_text() in spoken
