import asyncio
import shutil

import psutil
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.harness.server import with_grace

pytestmark = in_a_browser

HIGHER = {"kind": "guess", "call": "higher"}


async def on_turn(phone):
    await phone.enter("Léa")
    await phone.play_the_majority()
    await expect(phone[".live .card"]).to_have_count(7)
    return phone


async def test_a_reload_and_a_second_tab_both_keep_the_seat(server, device):
    phone = await on_turn(await device(server))
    hand = await phone[".hand .card"].all_inner_texts()
    await phone.page.reload()
    await expect(phone[".live .card"]).to_have_text(hand)
    tab = await phone.page.context.new_page()
    await tab.goto(phone.page.url)
    await expect(tab.locator(".live .card")).to_have_text(hand)
    await phone.move()
    await expect(tab.locator(".hand .card")).to_have_count(6)


async def test_a_move_made_offline_is_played_once_when_the_server_is_back(serve, device):
    server = serve()
    phone = await on_turn(await device(server))
    server.kill()
    await phone.sees("Offline. Reconnecting…")
    await phone.move()
    await phone.sees("Your move will be sent as soon as you are back online.")
    server.start()
    await phone.page.evaluate("dispatchEvent(new Event('online'))")
    await expect(phone[".live .card"]).to_have_count(6)
    await expect(phone[".played"]).to_have_count(3)
    await expect(phone[".trouble p"]).to_have_count(0)


async def test_a_waking_tab_gives_up_a_socket_that_has_gone_silent(serve, device):
    server = serve()
    phone = await on_turn(await device(server))
    process = psutil.Process(server.process.pid)
    process.suspend()
    await phone.move()
    await phone.page.evaluate(
        "document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))"
    )
    await phone.sees("Offline. Reconnecting…")
    process.resume()
    await expect(phone[".live .card"]).to_have_count(6)
    await expect(phone[".played"]).to_have_count(3)


async def test_a_server_that_has_forgotten_the_token_and_the_room_says_so(serve, device):
    server = serve()
    phone = await device(server)
    await phone.enter("Léa")
    await phone.open_table("Devine")
    server.kill()
    shutil.rmtree(server.data)
    server.start()
    await phone.sees("The server does not know this identity.")
    await phone["input[name=name]"].fill("Léa")
    await phone.tap("Take a seat")
    await phone.sees("There is no table with this code.")
    await phone["main"].get_by_role("link", name="Home").click()
    await phone.sees("What shall we play, Léa?")


async def test_the_page_reloads_when_the_server_has_another_build(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.open_table("Devine")
    upgraded = server.get_json("about") | {"build": "newer"}
    await phone.page.route("**/about", lambda route: route.fulfill(json=upgraded))
    async with phone.page.expect_event("load"):
        await phone.tap("Home")
    await phone.sees("Resume")


async def test_a_player_sees_the_clock_and_takes_over_from_a_stand_in(server, device, player):
    phone, papi = await device(server), await player(server, "Papi")
    code = await papi.create("devine", turn_seconds=3600)
    await phone.enter("Léa", code)
    seats = (await papi.next("room", where=lambda room: len(room["seats"]) == 2))["seats"]
    await papi.do("start", room=code)
    await expect(phone.page.get_by_role("timer")).to_contain_text("59:")

    other_tab = await player(server, None, token=await phone.token())
    await other_tab.do("stand_in", room=code, player=seats[1]["player"])
    await phone.sees("A bot is playing for Léa.")
    await phone.tap("Take over")
    await expect(phone[".room-prompt"]).to_have_count(0)
    await papi.do("move", room=code, seq=1, action=HIGHER)
    await phone.sees("Your turn!")


async def test_someone_who_lost_their_token_gets_their_seat_back_from_the_host(
    serve, device, player
):
    server = serve(command=with_grace(4))
    host, lost = await device(server), await player(server, "Papi")
    await host.enter("Léa")
    code = await host.open_table("Devine")
    await lost.do("join", room=code)
    await host.sees("Papi")
    await host.tap("Start")
    await host.move()
    borrowed = await device(server)
    await borrowed.enter("Papi", code)
    await borrowed.sees("You are watching.")

    lost.vanish()
    await asyncio.gather(
        host.sees("A bot can stand in after"), borrowed.sees("You can ask for this seat in")
    )
    await host.sees("Papi is away.")
    await borrowed.tap("Ask for this seat")
    await host.sees("“Papi”, in a new browser or on a shared phone, asks for Papi’s seat")
    await host.tap("Yes")
    await borrowed.move()
    await host.sees("Your turn!")


async def test_players_removed_while_offline_are_told_and_not_seated_again(serve, device, player):
    server = serve()
    papi, phone = await player(server, "Papi"), await device(server)
    code = await papi.create("devine")
    await phone.enter("Léa", code)
    await phone.share_with("Zoé")
    lea, zoe = (await papi.next("room", where=lambda room: len(room["seats"]) == 3))["seats"][1:]

    await phone.tap("Home")
    await papi.do("remove", room=code, player=zoe["player"])
    await phone.tap("Resume")
    await phone.sees("Zoé · You no longer have a seat at this table.")
    await expect(phone[".chair .name"]).to_have_text(["Papi", "Léa"])

    await phone.page.context.set_offline(True)
    server.restart()
    await (papi := await player(server, None, token=papi.token)).do("join", room=code)
    await papi.do("remove", room=code, player=lea["player"])
    await phone.page.context.set_offline(False)
    await expect(phone["main [role=alert]"]).to_have_text(
        "You no longer have a seat at this table."
    )
    assert (await papi.do("history"))["rooms"][0]["players"] == ["Papi"]
    await phone.tap("Go back to the table")
    await expect(phone[".chair .name"]).to_have_text(["Papi", "Léa"])
