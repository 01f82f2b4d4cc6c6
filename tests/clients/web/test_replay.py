import hashlib
import json
import re
import subprocess

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser
from tests.harness.server import TABLEE

pytestmark = in_a_browser


async def test_anyone_with_the_link_steps_through_a_reviewed_match(server, device, player):
    papi = await player(server, "Papi")
    code = await papi.create("devine", bots=1, options={"deck": [1, 2, 3, 4, 5, 6]})
    await papi.do("start", room=code)
    await papi.play(code)
    reply = await papi.do("record", room=code)
    moves = len(reply["record"]["moves"])

    phone = await device(server)
    await phone.visit(f"replay/{reply['match_id']}")
    await expect(phone[".listing"].first.locator("b")).to_have_count(5)
    top, drawn = await phone[".card.top"].inner_text(), await phone[".listing b"].first.inner_text()
    await phone.tap("Next")
    await expect(phone[".card.top"]).to_have_text(drawn)
    await phone.sees(f"Move 1 of {moves}")
    await phone.sees(f"The odds that it would come off: {(6 - int(top)) * 20}%.")
    await phone.sees("Luck and skill")
    await expect(phone[".chart polyline"]).to_have_count(4)
    await phone.page.keyboard.press("ArrowLeft")
    await expect(phone[".card.top"]).to_have_text(top)
    await phone.page.get_by_role("slider").press("End")
    await phone.sees(f"Move {moves} of {moves}")
    await phone.sees("The shuffle matches its seal")

    async with phone.page.expect_download() as started:
        await phone.tap("Download the record")
    file = await (await started.value).path()
    assert json.loads(file.read_text("utf-8")) == reply["record"]
    subprocess.run([*TABLEE, "verify", file], check=True)

    await phone.visit("replay/nothing")
    await phone.sees("There is no finished match at this link.")


async def test_a_seed_that_is_not_the_one_sealed_is_denounced(server, device):
    """The server here swaps the seed and its commitment together, so the record alone holds."""
    phone = await device(server)

    def swap(frame):
        message = json.loads(frame)
        if message["type"] == "record":
            message["record"] |= {
                "seed": "00" * 32,
                "commitment": hashlib.sha256(bytes(32)).hexdigest(),
            }
        return json.dumps(message)

    def relay(socket):
        socket.connect_to_server().on_message(lambda frame: socket.send(swap(frame)))

    await phone.page.route_web_socket(re.compile("/ws$"), relay)
    await phone.enter("Léa")
    await phone.play_now("Devine")
    await phone.play_out()
    await phone.sees("The shuffle does not match its seal!")


async def test_the_pages_sha256_agrees_with_pythons(server, device):
    phone = await device(server)
    await phone.visit()
    samples = [list(range(255, 255 - length, -1)) for length in range(130)]
    module = await phone.module("table/sha256.js")
    digests = await module.evaluate(
        "({ sha256 }, samples) => samples.map((bytes) => sha256(Uint8Array.from(bytes)))", samples
    )
    assert digests == [hashlib.sha256(bytes(sample)).hexdigest() for sample in samples]
