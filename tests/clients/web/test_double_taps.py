"""One tap has one effect: done twice at once, twice in a slow round trip, or across a cut."""

import json

import pytest
from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.harness.waiting import until

pytestmark = in_a_browser


class Network:
    """Between a phone and its server. It can hold answers back, and lose them."""

    def __init__(self):
        self.sent, self.held, self.holding = [], [], False

    def route(self, socket):
        self.socket, server = socket, socket.connect_to_server()

        def up(frame):
            self.sent.append(json.loads(frame))
            server.send(frame)

        socket.on_message(up)
        server.on_message(
            lambda frame: self.held.append(frame) if self.holding else socket.send(frame)
        )

    def release(self):
        held, self.held, self.holding = self.held, [], False
        for frame in held:
            self.socket.send(frame)

    async def cut_once_answered(self):
        await until(lambda: self.held)
        self.held, self.holding = [], False
        await self.socket.close(code=1011)

    def count(self, type, **fields):
        return sum((fields | {"type": type}).items() <= sent.items() for sent in self.sent)


async def wired(device, server):
    phone, network = await device(server), Network()
    await phone.page.route_web_socket("**/ws", network.route)
    return phone, network


@pytest.mark.parametrize("slow", [False, True])
async def test_two_taps_send_one_request(server, device, slow):
    phone, network = await wired(device, server)

    async def twice(control):
        await control.hover()
        network.holding = slow
        if slow:
            for _ in range(2):
                await phone.page.mouse.down()
                await phone.page.mouse.up()
                await expect(phone[".tap-shield"]).to_have_count(0)
            network.release()
        else:
            await control.dblclick()

    await phone.enter("Léa")
    await twice(phone[".open-table"])
    await twice(phone.button("Add a bot"))
    await expect(phone[".chair .name"]).to_have_count(2)
    await phone.tap("Chat")
    await phone["dialog input"].fill("Salut")
    await twice(phone.button("Send"))
    await expect(phone[".line"]).to_have_count(1)
    await phone.tap("Close", "Start")
    await twice(phone[".move"].last)
    await phone.sees("Your turn!")
    assert [network.count(type) for type in ("create", "add_bot", "say", "move")] == [1] * 4


async def test_a_late_tap_on_a_move_that_was_played_does_not_freeze_the_table(server, device):
    phone, network = await wired(device, server)
    await phone.enter("Léa")
    await phone.open_table("Devine")
    await phone.tap("Start")
    played = await phone["#move-higher"].element_handle()
    await played.click()
    await played.wait_for_element_state("hidden")
    await expect(phone[".dock.live"]).to_be_visible()
    # As on a phone that is too busy to take the button away before the next position comes.
    await played.evaluate("button => button.click()")
    await phone.move()
    assert len({sent["seq"] for sent in network.sent if "seq" in sent}) == network.count("move")


async def test_a_lost_reply_leaves_nothing_to_send_again(server, device):
    phone, network = await wired(device, server)
    await phone.enter("Léa")
    await phone.sees("No other table")
    network.holding = True
    await phone[".open-table"].click()
    await network.cut_once_answered()
    await phone.tap("Chat")
    await phone["dialog input"].fill("Salut")
    network.holding = True
    await phone.tap("Send")
    await network.cut_once_answered()
    await expect(phone[".line"]).to_have_count(1)
    await expect(phone["dialog input"]).to_have_value("")
    assert [network.count(type) for type in ("create", "say")] == [1, 1]


async def test_a_lost_matched_leads_to_the_match_that_began(serve, device, player):
    server = serve()
    (phone, network), papi = await wired(device, server), await player(server, "Papi")
    await phone.enter("Léa", "quick/devine")
    await phone.sees("1 of 2")
    network.holding = True
    await papi.do("quick_match", game="devine")
    room = (await papi.next("matched"))["room"]
    await network.cut_once_answered()
    await expect(phone["h1"]).to_contain_text(room)
