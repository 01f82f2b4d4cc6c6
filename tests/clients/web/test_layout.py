"""Every screen, measured on small phones and a low laptop, in both languages and large type."""

from itertools import product
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.clients.web.tournaments import close_stage, organise, to_standings, until_entered

pytestmark = in_a_browser

SCREENS = (320, 568), (375, 553), (1280, 600)
TVS = (1920, 1080), (1280, 720), (1280, 600)
USUAL_TYPE, LARGE_TYPE = 16, 20
NAMES = "Wolfgang-Amadeus Mozart", "W" * 24, "Grand-père Maximilien IV", "Mathilde", "Juliette"
LONG_CHAT = "Bonsoir tout le monde, et que le meilleur gagne ! " * 5
MEASURE = Path(__file__).with_name("layout.js").read_text("utf-8")

# Shouts and chat bubbles stay for as long as they are measured.
HOLD_TIMERS = """() => {
  const later = setTimeout;
  window.setTimeout = (act, ms, ...rest) => (ms >= 1000 ? 0 : later(act, ms, ...rest));
}"""
SWITCH = """async ({ switchLanguage }, code) => {
  await switchLanguage(code);
  await new Promise((drawn) => setTimeout(drawn));
}"""


async def measure(phone, *needed, in_usual_type=()):
    """Each selector in `needed` is in sight with no scrolling, and no text is cut or split."""
    page, faults = phone.page, []
    for selector in needed:
        await expect(phone[selector].first).to_be_visible()
    browser, language = (
        await page.context.new_cdp_session(page),
        await phone.module("i18n/language.js"),
    )
    for code, size in product(("fr", "en"), (LARGE_TYPE, USUAL_TYPE)):
        await language.evaluate(SWITCH, code)
        await browser.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        for width, height in SCREENS:
            await page.set_viewport_size({"width": width, "height": height})
            await page.evaluate("scrollTo(0, 0)")
            wanted = [*needed, *(in_usual_type if size == USUAL_TYPE else ())]
            found = await page.evaluate(MEASURE, wanted)
            faults += [f"{width}x{height}, {code}, {size} px: {fault}" for fault in found]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("public", [False, True])
async def test_the_home_page_shows_every_way_to_play_and_a_table_to_join(
    serve, device, player, public
):
    server = serve(public=public)
    waiting = await player(server, NAMES[2])
    await waiting.create("devine", listed=True, turn_seconds=30)
    for name in NAMES[:3]:
        host = await player(server, name)
        await host.do("start", room=await host.create("49.3", bots=2, listed=True))
    phone = await device(server)
    await phone.enter(NAMES[0])
    await expect(phone[".rows li"]).to_have_count(4)
    first_table = ".rows li:first-child .primary"
    await measure(phone, ".play-now", ".tabs a", in_usual_type=[".ways .button", first_table])


async def test_the_other_screens_cut_no_word(serve, device, player):
    server = serve("--public", contact="op@example.org")
    await (await player(server, NAMES[1])).create("devine", listed=True)
    phone = await device(server)
    await phone.visit()
    await measure(phone, "input")
    await phone.enter(NAMES[0])
    await phone.open_table("Devine")
    await phone["summary"].click()
    await measure(phone, ".next .primary")
    await phone.button("Rules").first.click()
    await measure(phone, "dialog h2")
    for path in "leaderboard", "screen", "me":
        await phone.visit(path)
        await expect(phone[f"[aria-current][href='#{path}']"]).to_be_visible()
        await measure(phone, ".tabs a")
    await phone.visit("quick/49.3")
    await measure(phone, ".awaited")


async def test_49_3_shows_the_level_the_plays_and_the_hand(server, device, player):
    host, other = await player(server, NAMES[0]), await player(server, NAMES[1])
    code = await host.create("49.3", options={"rounds": 1}, hints=True, turn_seconds=3600)
    await other.do("join", room=code)
    phone = await device(server)
    await phone.enter(NAMES[2], code)
    await host.next("room", where=lambda room: len(room["seats"]) == 3)
    await host.do("start", room=code)
    await phone.page.evaluate(HOLD_TIMERS)
    await other.do("say", room=code, text=LONG_CHAT)
    table = ".level", ".plays > *", ".kings", ".pick", ".prompt"
    for turn in range(7):
        for each in host, other:
            update = await each.next("update", where=lambda update: update["legal"])
            await each.do("move", room=code, seq=update["seq"], action=update["legal"][0])
        if turn in (0, 2, 6):
            await measure(phone, *table, ".live .tip", ".bubble")
            await phone[".pick"].first.click()
            await measure(phone, *table, ".move")
        await phone.move()
    await measure(phone, ".result h2", ".side", ".next .waiting", in_usual_type=[".podium li"])
    await phone.tap("Replay and review", "Next")
    await measure(phone, ".level", in_usual_type=[".transport .pager"])


@pytest.mark.parametrize(
    "options",
    [
        {"lives": True, "revolver": True, "diamonds": True, "memory_aid": True},
        {"deck": list(range(1000, 8500, 500))},
    ],
    ids=["variants", "own deck"],
)
async def test_devine_at_five_shows_a_large_card_and_all_the_loot(server, device, player, options):
    players = [await player(server, name) for name in NAMES[1:]]
    code = await players[0].create("devine", options=options, hints=True)
    for each in players[1:]:
        await each.do("join", room=code)
    phone = await device(server)
    await phone.enter(NAMES[0], code)
    await players[0].next("room", where=lambda room: len(room["seats"]) == 5)
    await players[0].do("start", room=code)
    await expect(phone[".card.top"]).to_be_visible()
    await phone.page.evaluate(HOLD_TIMERS)
    for each in players:
        await each.do("say", room=code, text=LONG_CHAT)
        update = await each.next("update", where=lambda update: update["legal"])
        deck = options.get("deck", range(1, 16))
        call = "higher" if update["view"]["table_top"] < deck[7] else "lower"
        await each.do("move", room=code, seq=update["seq"], action={"kind": "guess", "call": call})
    await expect(phone[".proclamation"]).to_be_visible()
    await measure(phone, ".live .tip", ".card.top", ".loot", ".score", ".move", ".deck", ".listing")
    for each in players:
        await each.do("give_up", room=code)
    await phone.tap("Give up")
    await measure(phone, ".result h2", ".next .waiting")


async def test_a_tournament_and_the_deal_of_the_day_cut_no_word(server, device, player):
    phone = await device(server)
    await phone.enter(NAMES[0], "tournament")
    await measure(phone, ".next .primary")
    organiser = await player(server, None, token=await phone.token())
    others = [await player(server, name) for name in NAMES[1:]]
    fields = {"game": "49.3", "options": {}, "duplicate": True, "watch": False}
    code = await organise(organiser, others, title=LONG_CHAT[:60], **fields)
    await phone.visit(f"tournament/{code}")
    await measure(phone, ".next .primary", in_usual_type=[".qr"])
    await organiser.do("start_stage", tournament=code)
    await expect(phone[".dock"]).to_be_visible()
    await close_stage(organiser, code, 1)
    await to_standings(phone)
    await phone.tap("Stage 1")
    await expect(phone[".comparison"]).to_have_count(3)
    await organiser.do("end_tournament", tournament=code)
    await measure(phone, ".champions h2")
    await phone.visit("daily/49.3")
    await expect(phone[".daily .cover"]).to_be_visible()
    await expect(phone[".standings"]).to_be_visible()
    await measure(phone, ".daily .cover", in_usual_type=[".daily .primary"])


@pytest.mark.parametrize("people", [14, 40])
async def test_a_tournaments_tv_needs_no_scrolling(server, device, player, people):
    tv = await device(server, locale="fr-FR", viewport={"width": 1920, "height": 1080})
    organiser = await player(server, "Odette")
    others = [await player(server, NAMES[index % len(NAMES)]) for index in range(people)]
    code = await organise(organiser, others, title=LONG_CHAT[:60], table_size=2)
    await until_entered(organiser, people)

    async def fits(*needed):
        await expect(tv[needed[0]].first).to_be_visible()
        for width, height in TVS:
            await tv.page.set_viewport_size({"width": width, "height": height})
            assert await tv.page.evaluate(MEASURE, ["main", *needed]) == [], (width, height)

    await tv.visit(f"standings/{code}")
    await fits(".entrants li", ".qr", ".code", ".coming")
    await organiser.do("start_stage", tournament=code)
    await fits(".progress li", "tbody tr", ".qr", ".code", ".coming")
    await organiser.do("end_tournament", tournament=code)
    await close_stage(organiser, code, 1)
    await fits(".champions h2", "tbody tr")
