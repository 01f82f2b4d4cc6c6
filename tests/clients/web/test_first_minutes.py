"""A newcomer's first matches: what they are dealt, what they are told, and the usual habits."""

import re
from itertools import product

import pytest
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser


async def test_play_now_deals_the_minority_a_short_match_and_leads_to_the_full_one(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.play_now("49.3")
    await expect(phone[".minority .name"]).to_have_text("Léa")
    await phone.sees("Round 1 of 3")
    await phone.play_out()
    scores = [int(text) for text in await phone[".step"].all_inner_texts()]
    assert scores[0] + scores[2] == 3
    side = "Minority" if await phone[".winner"].count() == 1 else "Majority"
    await expect(phone[".side"]).to_have_text(f"Winning side: {side}")

    await expect(phone[".result h2"]).to_be_focused()
    await phone.page.keyboard.press("Tab")
    await expect(phone.button("Play again")).to_be_focused()

    # Scroll anchoring would hide a shift that Safari shows.
    await phone.page.evaluate("document.documentElement.style.overflowAnchor = 'none'")
    length = phone.page.get_by_label("Length")
    await length.scroll_into_view_if_needed()
    await expect(phone[".fairness"]).to_be_attached()
    before = await length.bounding_box()
    await length.select_option(label="1 round")
    await expect(phone.button("Start")).to_be_visible()
    assert await length.bounding_box() == before

    await phone.tap("Play the full match")
    await expect(phone[".spare"]).to_have_text("4")
    await expect(phone[".majority .name"]).to_contain_text(["Léa"])
    await expect(phone[".bench.opposed"]).to_have_count(1)
    await expect(phone[".marked, .covered"]).to_have_count(0)


async def test_the_aid_shows_what_a_card_gives_up_until_it_is_turned_off(server, device, player):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.play_now("49.3")
    await phone.turn_or_end()
    twin = await player(server, None, token=await phone.token())
    await twin.do("join", room=phone.page.url[-6:])
    aid = (await twin.next("update"))["aid"]

    async def levels(selector):
        return set(map(int, await phone[f".bench:has({selector}) text"].all_text_contents()))

    covered = set().union(*aid)
    assert await levels(".covered") == covered
    await phone.tap("Two cards")
    for place in 0, 1:
        await phone[".pick"].nth(place).click()
    await expect(phone[".move"]).to_have_count(2)
    assert await levels(".lost") == covered - set().union(*aid[2:])
    await phone.tap("Table menu")
    await phone.switch("Aid for the minority").click()
    await expect(phone[".covered, .coverage"]).to_have_count(0)


async def test_alone_with_bots_a_tap_skips_the_wait_and_hides_no_move(serve, device):
    phone = await device(serve(bot_delay=60))
    await phone.enter("Léa")
    await phone.play_now("49.3")
    await phone.sees("Tap the table to skip the wait.")
    await phone[".scene"].click()
    await expect(phone[".live"]).to_be_visible()
    assert (await phone[".story"].inner_text()).count(" plays ") == 2
    await phone.move()
    await phone.tap("Skip to my turn")
    await expect(phone[".played"]).to_have_count(5)

    await phone.tap("Table menu")
    await phone.page.get_by_label("Pace of the bots").select_option(label="Fast")
    await phone.page.get_by_label("Language").select_option(label="Français")
    await expect(phone[".story"]).to_contain_text(" joue ")
    await expect(phone.page.get_by_label("Rythme des robots")).to_have_value("2")


@pytest.mark.parametrize(("lives", "diamonds"), list(product([False, True], repeat=2)))
async def test_devines_tips_and_rules_are_those_of_its_table(
    server, device, player, lives, diamonds
):
    papi, phone = await player(server, "Papi"), await device(server)
    options = {"deck": [5, 10, 20, 50, 100, 200], "lives": lives, "diamonds": diamonds, "first": 1}
    code = await papi.create("devine", options=options)
    await phone.page.add_init_script(
        """localStorage["tablee:/:preferences"] = '{"tipsSeen": ["devine/guess"]}'"""
    )
    await phone.enter("Léa", code)
    await papi.next("room", where=lambda room: len(room["seats"]) == 2)
    await papi.do("start", room=code)
    await expect(phone[".listing"]).to_have_text("Deck 5 10 20 50 100 200")
    tip = "A miss puts loot back in, and a third" if lives else "Loot lost to a miss goes back in"
    await expect(phone[".tip"]).to_contain_text("it never returns" if diamonds else tip)
    await phone.tap("Rules")
    await phone.sees("6 cards: 5, 10, 20, 50, 100, 200")
    sheet = await phone[".rules"].inner_text()
    said = ["to 15", "Variant: lives", "leave the game", "last diamond", "sack"]
    assert [words in sheet for words in said] == [False, lives, diamonds, diamonds, not diamonds]


async def test_devine_warns_of_its_end_and_shows_the_loot_left_unbanked(server, device, player):
    phone = await device(server)
    await phone.enter("Léa")
    code = await phone.open_table("Devine")
    twin = await player(server, None, token=await phone.token())
    await twin.do("join", room=code)
    await twin.do("configure", room=code, options={"deck": [1, 2, 3, 4, 5]})
    # Alone, a player can go on until a match ends on a right guess.
    while not await phone[".unbanked"].count():
        await twin.do("start", room=code)
        update = await twin.next("update", where=lambda update: update["legal"])
        while update["legal"]:
            view = update["view"]
            await expect(phone[".pile p"]).to_have_text(
                f"{view['pile_size']} left" + "May end soon" * (view["pile_size"] == 1)
            )
            action = {"kind": "guess", "call": "higher" if view["table_top"] < 3 else "lower"}
            if view["seats"][0]["face_up"] and view["pile_size"] > 1:
                action = {"kind": "bank"}
            await twin.do("move", room=code, seq=update["seq"], action=action)
            update = await twin.next(
                "update", where=lambda new, old=update: new["seq"] > old["seq"]
            )
        await expect(phone[".result"]).to_be_visible()
        loot = update["view"]["seats"][0]["face_up"]
        await expect(phone[".unbanked .card"]).to_have_text([str(card) for card in loot])
    await expect(phone[".unbanked .card"].first).to_be_visible()


async def test_back_closes_a_dialog_and_otherwise_leaves_at_once(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.play_now("Devine")
    await expect(phone[".live"]).to_be_visible()
    await phone.tap("Rules")
    await expect(phone[".rules"]).to_be_visible()
    await phone.page.go_back()
    await expect(phone["dialog"]).to_be_hidden()
    await phone.move()
    await phone.page.go_forward()
    await phone.tap("Table menu", "Close", "Chat", "Close")
    await phone.page.go_back()
    await phone.sees("What shall we play")


async def test_back_from_a_quick_match_never_joins_the_queue_again(serve, device, player):
    server = serve("--public")
    phone = await device(server)
    await phone.enter("Léa")
    await phone.choose_game("49.3")
    await phone[".quick-match"].click()
    await phone.sees("1 of 3")
    await phone.tap("Settings", "Close")
    for name in "Anna", "Ben":
        await (await player(server, name)).do("quick_match", game="49.3")
    await expect(phone[".scene"]).to_be_visible()
    await phone.page.go_back()
    await phone.sees("What shall we play")


async def test_the_home_page_resumes_ones_own_full_table_after_a_match(serve, device, player):
    server = serve()
    phone = await device(server)
    await phone.enter("Maximilien")
    await phone.play_now("49.3")
    await phone.tap("Table menu", "Give up the match", "Give up the match")
    await expect(phone[".result"]).to_be_visible()
    twin = await player(server, None, token=await phone.token())
    await twin.do("join", room=(code := phone.page.url[-6:]))
    await phone.tap("Home")
    await expect(phone[f".rows a[href$='{code}']"]).to_have_text("Resume")


async def test_a_host_among_strangers_is_told_that_the_table_is_not_listed(serve, device):
    server = serve("--public")
    host, visitor = await device(server), await device(server)
    await visitor.enter("Papi")
    await visitor.tap("Have a code?")
    await visitor["input[name=code]"].fill("AB")
    await host.enter("Léa")
    await host.open_table("Devine")
    await host.sees("This table is not listed")
    await host.tap("Show it to everyone")
    await expect(visitor[".rows li"]).to_have_text(re.compile("Léa.*Join"))
    await expect(visitor["input[name=code]"]).to_have_value("AB")
    await expect(host[".room-prompt"]).to_have_count(0)
