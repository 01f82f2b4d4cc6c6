"""What the page says and offers when people leave, come back, or are sent away."""

import json
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.harness.server import Server, with_grace
from tests.server.admin.test_admin import SECRET
from tests.server.cluster.test_removal import expel

pytestmark = in_a_browser

SHORT = {"deck": [1, 2, 3, 4, 5]}
LOOKALIKES = json.loads(Path(__file__).parents[1].joinpath("lookalikes.json").read_bytes())


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, command = tmp_path_factory.mktemp("server"), with_grace(1)
    with Server(folder, "--no-rate-limits", command=command, admin_secret=SECRET) as started:
        yield started


async def seated(host, phone, name, code):
    """Gives the phone's player."""
    await phone.enter(name, code)
    room = await host.next("room", where=lambda room: room["seats"][-1]["name"] == name)
    return room["seats"][-1]["player"]


async def test_a_holder_is_told_of_a_granted_seat_and_takes_it_back(server, device, player):
    papi, old, new = await player(server, "Papi"), await device(server), await device(server)
    code = await papi.create("49.3", bots=1)
    await seated(papi, old, "Léa", code)
    await papi.do("start", room=code)
    await expect(old[".hand .card"]).to_have_count(9)
    await old.tap("Home")
    await new.enter("Léa", code)
    for allow in (False, True):
        await new.tap("Ask for this seat")
        (claim,) = (await papi.next("room", where=lambda room: room["claims"]))["claims"]
        await papi.do("grant", room=code, player=claim["player"], allow=allow)
        papi.inbox.clear()
        await new.sees("The table said no")
    await expect(new[".hand .card"]).to_have_count(9)

    await old.page.go_back()
    await old.sees("Léa’s seat was given to someone else")
    await expect(old[".hand"]).to_have_count(0)
    await old.tap("Take it back")
    await expect(old[".hand .card"]).to_have_count(9)
    await new.sees("has taken it back")
    await expect(new[".hand"]).to_have_count(0)


async def deserted_match(server, player):
    papi, lea = await player(server, "Papi"), await player(server, "Léa")
    code = await papi.create("devine")
    await lea.do("join", room=code)
    await papi.do("start", room=code)
    for gone in (papi, lea):
        gone.vanish()
    return code


async def test_after_a_change_of_address_the_servers_machine_answers(server, device, player):
    code, papi, lea = (
        await deserted_match(server, player),
        await device(server),
        await device(server),
    )
    await papi.enter("papi", code)
    await papi.tap("Ask for this seat")
    await papi.sees(f"Open http://localhost:{server.port}/#screen/{code} on it.")
    await lea.enter("Sweetie", code)
    await lea.tap("Find my seat")
    await lea["dialog .button"].last.click()
    laptop = await device(server, host="localhost")
    await laptop.visit(f"screen/{code}")
    await laptop.sees("asks for Papi’s seat")
    await laptop.tap("Yes")
    await papi.sees("asks for Léa’s seat")
    await papi.tap("Yes")
    await papi.move()
    await lea.sees("Your turn!")


async def test_a_public_server_says_that_such_a_match_cannot_be_resumed(serve, device, player):
    server = serve("--public")
    code, phone = await deserted_match(server, player), await device(server, host="localhost")
    await phone.enter("Papi", code)
    await phone.sees("this match can’t be resumed")
    await phone.tap("Open a new table")
    await phone.sees("Invite the others")


async def test_the_result_stays_and_a_twin_gets_their_wins_back(server, device, player):
    lea, papi = await player(server, "Léa"), await device(server)
    code = await lea.create("devine", options=SHORT)
    await lea.do("start", room=code)
    await lea.play(code)
    await papi.enter("Papi", f"watch/{code}")
    await papi.tap("Take the free seat", "Replay and review")
    await expect(papi[".fairness summary"]).to_be_visible()
    await papi.tap("Go back to the table")
    await papi.page.reload()
    await papi.sees("That’s the match!")
    await papi.tap("Close the result")
    await expect(papi[".result"]).to_have_count(0)

    lea.vanish()
    await (twin := await device(server)).enter("Léa", code)
    await twin.sees("Is that you, from another browser?")
    await twin.tap("Ask for this seat")
    await papi.tap("Yes")
    await expect(twin[".chair .name"]).to_have_text(["Léa", "Papi"])
    await expect(twin[".tally"]).to_have_text(["1", "0"])


async def test_a_vote_hides_no_stand_in_and_a_bar_holds_up_no_match(server, device, player):
    phone, papi, tom = (
        await device(server),
        await player(server, "Papi"),
        await player(server, "Tom"),
    )
    await phone.enter("Léa")
    code = await phone.open_table("49.3")
    for guest in (papi, tom):
        await guest.do("join", room=code)
    await phone.tap("Start")
    await phone.move()
    papi.vanish()
    await phone.tap("Table menu", "Give up the match", "Give up the match")
    await phone.sees("You have asked to give up.")
    await expect(phone.button("Let a bot stand in")).to_be_visible()
    await phone.tap("Table menu", "Actions for Tom", "Remove and bar", "Remove and bar")
    await phone.sees("The match was given up.")
    await expect(phone[".chair .name"]).to_have_text(["Léa", "Papi"])
    await phone.tap("Start with 1\u00a0bot")
    await expect(phone[".seat"]).to_have_count(3)


async def test_a_guest_comes_back_after_leave_and_after_a_change_of_browser(server, device, player):
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("49.3", options={"minority": 1})
    await seated(papi, phone, "Maman", code)
    await phone.share_with("Zoé")
    await papi.do("start", room=code)
    await phone.tap("Table menu", "Leave the table", "Leave the table", "Resume")
    await phone.tap("Table menu")
    await phone.sees("on this device")
    await phone.page.close()

    papi.inbox.clear()
    await (other := await device(server)).enter("Maman", code)
    for way in (
        ["Ask for this seat"],
        ["Table menu", "Actions for Zoé", *["Play on this device"] * 2],
    ):
        for name in way:
            await other.button(name).last.click()
        (claim,) = (await papi.next("room", where=lambda room: room["claims"]))["claims"]
        await papi.do("grant", room=code, player=claim["player"])
        await papi.next(
            "room", where=lambda room: not room["claims"] and room["seats"][1]["connected"]
        )
    await other.tap("Table menu")
    await other.sees("on this device")
    await expect(other[".chair.away, .hand"]).to_have_count(0)


async def test_a_rated_match_is_found_again_and_its_forfeit_is_shown(server, device):
    phones = stayer, leaver = await device(server), await device(server)
    for name, phone in zip(("Léa", "Tom"), phones, strict=True):
        await phone.enter(name, "quick/devine")
    await expect(leaver[".dock"]).to_be_visible()
    table = leaver.page.url
    await leaver.tap("Home")
    await leaver.visit("quick/devine")
    await expect(leaver.page).to_have_url(table)

    await leaver.tap("Table menu", "Leave the table")
    await leaver.sees("you forfeit it")
    await leaver.tap("Leave the table")
    await stayer.play_out()
    await stayer.sees("Léa wins!")
    await stayer.sees("Tom left or ran out of time, and so forfeits.")
    await expect(stayer[".podium .change"]).to_have_text(["rating +24", "rating -24"])
    await expect(stayer[".tally"]).to_have_text(["1"])
    await leaver.tap("My profile")
    await leaver.sees("forfeit · -24")


async def test_a_move_by_the_clock_is_told_as_one_with_a_warning(server, device, player):
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine", options={"first": 1}, turn_seconds=5)
    await seated(papi, phone, "Léa", code)
    await papi.do("start", room=code)
    await phone.sees("Time is up, so a bot plays for Léa.")
    await phone.sees("2 more times in a row, and a bot takes over.")


async def test_a_match_waits_overnight_and_home_says_whose_turn_it_is(server, device, player):
    phone, papi = await device(server), await player(server, "Papi")
    await phone.enter("Léa")
    code = await phone.open_table("Devine")
    await papi.do("join", room=code)
    await phone.turn_on("Wait for everyone")
    await phone.tap("Start")
    await phone.sees("Your turn!")
    await phone.tap("Home")
    await expect(phone[".your-turn"]).to_be_visible()
    await phone.tap("Resume")
    await phone.move()
    papi.vanish()
    await phone.sees("This table waits for everyone.")
    await phone.tap("Give up the match")
    await phone["dialog .danger"].click()
    await phone.sees("The match was given up.")


async def test_someone_who_is_removed_is_not_seated_by_a_reload(server, device, player):
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine")
    await papi.do("remove", room=code, player=await seated(papi, phone, "Léa", code))
    for _ in range(2):
        await phone.sees("The host has removed you")
        await phone.page.reload()
    assert (await papi.do("history"))["rooms"][0]["players"] == ["Papi"]
    await phone.tap("Go back to the table")
    await expect(phone[".chair .name"]).to_have_text(["Papi", "Léa"])


async def test_a_rename_and_a_deletion_reach_the_other_device(server, device, player):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.open_table("Devine")
    laptop = await player(server, "Léonie", token=await phone.token())
    await expect(phone[".chair .name"]).to_have_text(["Léonie"])
    await phone.page.goto("about:blank")
    await laptop.do("forget")
    await phone.visit()
    await phone.sees("or it was deleted or has expired")
    await expect(phone["input[name=name]"]).to_have_value("")
    assert "Léo" not in await phone.page.evaluate("JSON.stringify(localStorage)")


async def test_a_fourth_person_a_screen_and_a_ban_are_each_named(server, device, player):
    screen, phone = await player(server, "Salon"), await device(server)
    code = await screen.create("49.3", bots=3, watch=True)
    await phone.enter("Léa", code)
    await phone.sees("Every seat is taken, so you are watching.")
    await expect(phone[".seatless"]).to_have_text("Salonhost")
    await expel("ban", server, await player(server, None, token=await phone.token()))
    await phone.sees("You are banned")
    await expect(phone["main"]).not_to_contain_text(code)


async def test_names_that_look_the_same_are_told_apart(server, device):
    await (phone := await device(server)).visit()
    names = await phone.module("table/names.js")
    for kind, pairs in LOOKALIKES.items():
        for pair in pairs:
            shown = await names.evaluate("({ tellApart }, pair) => tellApart(pair)", pair)
            assert ("(2)" in shown[1]) == (kind == "same"), pair


async def test_a_phone_leaves_its_own_guests_claim_to_the_other_players(server, device, player):
    papi, lea, tom = await player(server, "Papi"), await device(server), await device(server)
    code = await papi.create("49.3")
    for name, phone in (("Léa", lea), ("Tom", tom)):
        await seated(papi, phone, name, code)
    await papi.do("start", room=code)
    papi.vanish()
    await lea.tap("Play on this device")
    await lea["dialog .danger"].click()
    await tom.sees("asks for Papi’s seat")
    await expect(lea.button("Yes")).to_have_count(0)
    await tom.tap("Yes")
    await tom.sees("Papi now plays from another device.")
    await lea.sees("Pass the device to Papi.")


async def test_between_matches_a_guest_comes_back_with_the_phone_or_by_name(server, device, player):
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine")
    maman = await seated(papi, phone, "Maman", code)
    await phone.share_with("Zoé")
    await papi.do("remove", room=code, player=maman)
    await phone.tap("Go back to the table")
    await expect(phone[".chair .name"]).to_have_text(["Papi", "Maman", "Zoé"])
    await phone.page.close()

    other = await device(server)
    await papi.do("configure", room=code, host=await seated(papi, other, "Tom", code))
    await other.tap("Actions for Zoé")
    await expect(other.button("Play on this device")).to_be_visible()
    await other.tap("Close")
    await other.tap("Share this device")
    await other["dialog input"].fill("zoe")
    await other.tap("Take a seat")
    await expect(other[".chair .name"]).to_have_text(["Papi", "Maman", "zoe", "Tom"])


async def test_a_stand_ins_play_is_not_reviewed_and_another_game_starts_its_own_series(
    server, device, player
):
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine", options=SHORT)
    await seated(papi, phone, "Léa", code)
    for _ in range(3):
        await papi.do("start", room=code)
        await papi.do("stand_in", room=code, player=papi.id)
        await expect(phone[".dock"]).to_be_visible()
        await phone.play_out()
    await papi.do("configure", room=code, game="49.3")
    await phone.sees("Next: 1 of 3.")
    await phone.tap("Replay and review")
    await phone.sees("Moves played by the clock or by a stand-in are not counted.")
    await expect(phone["tbody tr"].first).to_have_text("Papi00/00")


async def test_a_twin_whom_nobody_can_answer_yet_is_not_told_that_the_table_is_full(
    serve, device, player
):
    server = serve("--public", command=with_grace(1))
    lea, twin = await player(server, "Léa"), await device(server)
    code = await lea.create("devine")
    lea.vanish()
    await twin.enter("Sweetie", code)
    await twin.tap("Actions for Léa", "Ask for this seat")
    await expect(twin[".room-prompt"]).to_contain_text("Waiting for an answer")
