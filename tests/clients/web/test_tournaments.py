"""An evening's tournament and the deal of the day, on phones and a TV."""

import asyncio
import re

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.clients.web.tournaments import close_stage, organise, sit, to_standings, until_entered
from tests.harness.server import tablee_after

pytestmark = in_a_browser

TV = {"width": 1280, "height": 720}
TOMORROW = tablee_after(
    "import time; today = time.time_ns; time.time_ns = lambda: today() + 86_400 * 10**9"
)


async def at_table(phone, room):
    await expect(phone.page).to_have_url(f"{phone.url}#{room}")
    await expect(phone[".dock"]).to_be_visible()


async def test_an_organiser_runs_a_duplicate_from_one_laptop(server, device, player):
    laptop = await device(server, viewport=TV)
    await laptop.enter("Odette")
    await laptop.choose_game("49.3")
    await laptop.tap("Tournament")
    await expect(laptop["summary"]).to_contain_text("1\u00a0round")
    await laptop.page.get_by_label("Title").fill("<b>Club</b>")
    await laptop.turn_on("Duplicate")
    await laptop.switch("I play too").click()
    await laptop.tap("Create the tournament")
    code = await laptop[".code b"].inner_text()
    await expect(laptop["h1"]).to_contain_text("<b>Club</b>")
    await laptop.page.reload()
    await laptop.sees("You are organising")

    await laptop.tap("Show on a big screen")
    people = [await player(server, name) for name in ("Anna", "Ben", "Chloé")]
    for each in people:
        await each.do("join_tournament", tournament=code)
    await laptop.tap("Organise", "Remove someone", "Remove Chloé", "Remove")
    await laptop.tap("Start with 2\u00a0players")
    push = await people[0].next("tournament", status="playing")
    assert (push["options"]["rounds"], push["duplicate"], push["stages"]) == (1, True, 3)
    await expect(laptop[".progress li"]).to_have_count(2)
    await laptop.tap("Organise", "Close the stage", "Close the stage")
    await expect(laptop.button("Start stage 2")).to_be_visible()
    await laptop.tap("Organise", "End the tournament", "End the tournament")
    await laptop.sees("Final results")
    await laptop.tap("Organise")
    async with laptop.page.expect_download() as saving:
        await laptop.tap("Standings as CSV")
    expected = await people[0].do("standings_csv", tournament=code, language="en")
    assert (await (await saving.value).path()).read_bytes() == expected["text"].encode()


async def test_a_phone_follows_each_stage_whatever_it_was_doing(serve, device, player):
    server = serve()
    organiser, ben = await player(server, "Odette"), await player(server, "Ben")
    code = await organise(organiser, [ben], stages=5)
    phone = await device(server)
    await phone.enter("Léa")
    await phone.type_code(code.lower())
    await phone.sees("You are in, Léa!")

    async def start(stage):
        """Gives the one table."""
        await organiser.do("start_stage", tournament=code, stage=stage)
        push = await organiser.next("tournament", status="playing", stage=stage)
        return push["tables"][0]["room"]

    room = await start(1)
    await at_table(phone, room)
    await phone.tap("Table menu")
    await expect(phone["dialog"]).not_to_contain_text(re.compile("Invite|Give up|shared screen"))
    await phone.tap("See the standings")
    await phone.page.reload()
    await phone.tap("Go back to the table")
    await at_table(phone, room)

    # From the last stage's table.
    await close_stage(organiser, code, 1)
    await ben.do("join_tournament", tournament=code)
    await at_table(phone, await start(2))

    # From a replay.
    await close_stage(organiser, code, 2)
    await to_standings(phone)
    await phone.tap("Stage 2")
    await phone.tap("Replay match 1 of table 1")
    await expect(phone[".transport"]).to_be_visible()
    await phone.page.reload()
    await expect(phone[".transport"]).to_be_visible()
    await ben.do("join_tournament", tournament=code)
    await at_table(phone, await start(3))

    # From a table that has gone while the phone was cut off.
    phone.tolerated = "ERR_INTERNET_DISCONNECTED"
    await phone.page.context.set_offline(True)
    server.restart()
    organiser = await player(server, None, token=organiser.token)
    await organiser.do("join_tournament", tournament=code, watch=True)
    await close_stage(organiser, code, 3)
    await (await player(server, None, token=ben.token)).do("join_tournament", tournament=code)
    room = await start(4)
    await phone.page.context.set_offline(False)
    await at_table(phone, room)

    # From the home page, which does not send her back to a table that she has stepped away from.
    await phone.visit("")
    await expect(phone[".rows li"].first).to_contain_text(f"Tournament {code}")
    await close_stage(organiser, code, 4)
    await phone.sees("What shall we play, Léa?")
    await at_table(phone, await start(5))


async def test_someone_at_another_table_is_only_told_of_their_stage(server, device, player):
    organiser, ben = await player(server, "Odette"), await player(server, "Ben")
    code, phone = await organise(organiser, [ben]), await device(server)
    await phone.enter("Léa", f"tournament/{code}")
    await phone.sees("You are in, Léa!")
    await phone.visit(room := (await ben.do("create", game="devine"))["room"])
    await phone.sees("Ben")
    await organiser.do("start_stage", tournament=code)
    await expect(phone[".notice"]).to_contain_text("next stage has started")
    assert phone.page.url.endswith(room)


async def test_watching_a_table_does_not_enter_someone_who_withdrew(server, device, player):
    organiser, phone = await player(server, "Odette"), await device(server)
    code = await organise(organiser, [await player(server, "Ben"), await player(server, "Ben")])
    await phone.enter("Léa", f"tournament/{code}")
    await phone.tap("Leave the tournament")
    await phone["dialog .danger"].click()
    await expect(phone[".situation"]).to_contain_text("You are watching")
    await expect(phone[".situation"]).to_be_in_viewport()
    await organiser.do("start_stage", tournament=code)
    await phone.tap("Watch table 1")
    await phone.sees("You are watching.")
    standings = (await close_stage(organiser, code, 1))["standings"]
    await to_standings(phone)
    await expect(phone[".situation"]).to_contain_text("You are watching")
    # The two Bens are numbered by their ids, whichever of them leads.
    ids = sorted(line["player"] for line in standings)
    shown = [f"Ben ({ids.index(line['player']) + 1})" for line in standings]
    await expect(phone[".standings span.name"]).to_have_text(shown)


async def test_a_table_tells_each_result_and_then_what_others_did_with_the_cards(
    serve, device, player
):
    server = serve(bot_delay=60)
    organiser, phone = await player(server, "Odette"), await device(server)
    others = [await player(server, name) for name in "ABCDE"]
    code = await organise(organiser, others, 1, game="49.3", options={}, duplicate=True)
    await phone.enter("Léa", f"tournament/{code}")
    await until_entered(organiser, 6)
    await organiser.do("start_stage", tournament=code)
    rooms = [await sit(each, 1) for each in others]
    await expect(phone["h1"]).to_contain_text("Match 1 of 3")
    mates = [each for each, room in zip(others, rooms, strict=True) if room in phone.page.url]
    room = rooms[others.index(mates[0])]
    await asyncio.gather(phone.play_out(), *(each.play(room) for each in mates))
    await phone.sees(re.compile(r"Match 2 of 3 in \d+"))
    await expect(phone["a[href*=replay], .invitation"]).to_have_count(0)
    for each in mates:
        await each.do("ready", room=room)
    await phone.tap("Go on")
    await expect(phone["h1"]).to_contain_text("Match 2 of 3")

    tv = await device(server, viewport=TV)
    await tv.visit(f"replay/{(await mates[0].next('room', status='finished'))['match_id']}")
    await tv.sees("This opens as soon as the stage is over.")
    await tv.visit(f"screen/{code}")
    await expect(tv[".progress .played"]).to_have_count(1)
    await close_stage(organiser, code, 1)
    await expect(tv[".champions"]).to_be_visible()

    await to_standings(phone)
    await phone.tap("Stage 1")
    await expect(phone[".comparison tbody tr"]).to_have_count(6)
    await expect(phone[".comparison .own .entrant > span"]).to_have_text(["Léa"] * 3)
    await phone[".comparison button"].first.click()
    await phone.tap("Back to the results")
    await expect(phone[".comparison"]).to_have_count(3)
    await phone.visit("me")
    await phone.sees(re.compile(r"\d\w\w of 6"))


async def test_someone_comes_late_is_absent_leaves_and_is_removed(server, device, player):
    organiser, phone = await player(server, "Odette"), await device(server)
    others = [await player(server, name) for name in "AB"]
    code = await organise(organiser, others, stages=3)
    await phone.enter("Léa", f"tournament/{code}")
    await phone.tap("Leave the tournament")
    await phone["dialog .danger"].click()
    await phone.sees("You are watching")
    await phone.page.reload()
    await phone.sees("You are watching")
    await organiser.do("start_stage", tournament=code)
    await phone.tap("Play in it")
    await phone.sees("You are in, and will play from the next one.")
    await phone.tap("Watch table 1")
    await phone.sees("You are watching.")

    await close_stage(organiser, code, 1)
    await to_standings(phone)
    await phone.visit("")
    await organiser.do("start_stage", tournament=code)
    own = await player(server, None, token=await phone.token())
    await own.do("join_tournament", tournament=code)
    await own.do("leave", room=await sit(own, 2))
    await asyncio.gather(*[each.play(await sit(each, 2)) for each in others])
    await close_stage(organiser, code, 2)
    await phone.visit(f"tournament/{code}")
    await phone.sees("Are you still there?")
    await phone.tap("I’m back", "Leave the tournament")
    await phone["dialog .danger"].click()
    await phone.sees("You have left the tournament")
    await phone.page.reload()
    await phone.tap("I’m back")
    await phone.sees("Stage 2 is over")

    await organiser.do("start_stage", tournament=code)
    await expect(phone[".dock"]).to_be_visible()
    await organiser.do("remove_entrant", tournament=code, player=own.id)
    await phone.sees("The organiser has removed you.")
    await phone.visit("tournament/ZZZZZZ")
    await phone.sees("There is no tournament with this code.")


async def test_the_deal_of_the_day_is_played_shared_and_replayed_the_next_day(serve, device):
    server = serve()
    phone = await device(server)
    await phone.enter("Léa")
    await phone.choose_game("49.3")
    await phone.tap("Deal of the day")
    await expect(phone[".standings tbody tr"]).to_have_count(3)
    await phone.tap("Play today’s deal")
    await phone.move()
    await phone.tap("Table menu", "See the standings", "Resume")
    await expect(phone[".dock"]).to_be_visible()
    while "Match 3 of 3" not in await phone["h1"].inner_text() or await phone[".dock"].count():
        await phone.play_out()
    await to_standings(phone)
    await phone.sees("Streak: 1\u00a0day")
    line = r"Tablée, 49\.3, .* · [✅❌]{3} · \d\w\w of 4 · http://\S+#daily/49\.3$"
    await expect(phone[".copyable input"]).to_have_value(re.compile(line))
    await phone.tap("Copy")
    await phone.sees("Result copied.")
    await phone.visit("me")
    await phone["a[href^='#replay']"].first.click()
    await phone.sees(re.compile(r"This match opens in \d+.*, when the day ends"))

    server.command = TOMORROW
    server.restart()
    await phone.visit("daily/49.3")
    await expect(phone.button("Play today’s deal")).to_be_visible()
    await phone.sees("Streak: 1\u00a0day")
    await phone.tap("Replay and review · Match 1")
    await expect(phone[".transport"]).to_be_visible()


async def test_a_latecomer_who_watches_a_table_is_seated_at_the_next_stage(server, device, player):
    organiser, *others = [await player(server, name) for name in ("Odette", "Ben", "Cléo")]
    code = await organise(organiser, others, stages=2)
    await organiser.do("start_stage", tournament=code)
    push = await organiser.next("tournament", status="playing")
    phone = await device(server)
    await phone.enter("Léa", f"tournament/{code}")
    await phone.sees("You are in")
    await phone.visit(f"watch/{push['tables'][0]['room']}")
    await phone.page.wait_for_function("() => history.state?.back")
    await close_stage(organiser, code, 1)
    await organiser.do("start_stage", tournament=code)
    push = await organiser.next("tournament", status="playing", stage=2)
    await at_table(phone, push["tables"][0]["room"])
