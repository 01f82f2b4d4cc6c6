import asyncio
import json
import re
from itertools import groupby

from playwright.async_api import expect

from tests.clients.web.device import in_a_browser

pytestmark = in_a_browser

NAMES = "Léa", "Papi", "Zoé"


def updates_to(phone):
    updates = []

    def keep(frame):
        if (message := json.loads(frame))["type"] == "update":
            updates.append(message)

    phone.page.on("websocket", lambda socket: socket.on("framereceived", keep))
    return updates


async def gather_round(phones, game):
    host, *others = phones
    await host.enter(NAMES[0])
    code = await host.open_table(game)
    for name, phone in zip(NAMES[1:], others, strict=True):
        await phone.enter(name, code)
        await host.sees(name)
    return code


async def finish(phones, last_updates):
    await asyncio.gather(*(phone.play_out() for phone in phones))
    result = last_updates[-1]["result"]
    for phone in phones:
        winners = [NAMES[seat] for seat in result["winners"]]
        await expect(phone[".winner .name"]).to_have_text(winners)
        await expect(phone[".step"]).to_have_text([str(s) for s in sorted(result["scores"])[::-1]])
        await phone.sees("The shuffle was sealed before the first move")


async def test_three_phones_play_49_3_and_each_sees_only_its_own_hand(server, device):
    phones = [await device(server) for _ in NAMES]
    seen = [updates_to(phone) for phone in phones]
    await gather_round(phones, "49.3")
    await phones[0].tap("Start")
    for phone, updates, size in zip(phones, seen, (7, 7, 9), strict=True):
        await expect(phone[".hand .card"]).to_have_count(size)
        await expect(phone[".hand .card"]).to_have_text(list(map(str, updates[0]["view"]["hand"])))
        await expect(phone[".board .card b"]).to_have_count(0)
    await expect(phones[0].page).to_have_title(re.compile("Your turn"))
    await expect(phones[1].page).not_to_have_title(re.compile("Your turn"))
    for phone in phones:
        await phone.move()
    await finish(phones, seen[0])

    await phones[0].sees("Next: 2 of 3")
    await phones[0].tap("Play again")
    await expect(phones[2][".minority .name"]).to_have_text("Léa")


async def test_three_phones_play_devine_with_its_variants_and_keep_a_tally(server, device):
    phones = [await device(server) for _ in NAMES]
    seen = updates_to(phones[0])
    await gather_round(phones, "Devine")
    await phones[0].turn_on("Variant: the Revolver", "Memory aid")
    await phones[1].sees("Variant: lives")
    await phones[0].tap("Start")
    await expect(phones[2][".listing b"]).to_have_count(14)
    for phone in phones:
        await phone.move()
    await finish(phones, seen)
    wins = [str(int(seat in seen[-1]["result"]["winners"])) for seat in range(3)]
    await expect(phones[1][".tally"]).to_have_text(wins)


async def test_a_card_is_played_only_once_its_sign_is_chosen_at_the_level_shown(server, device):
    phone = await device(server)
    seen = updates_to(phone)
    await phone.enter("Léa")
    await phone.play_the_majority()
    await phone[".live .pick"].first.click()
    await phone[".live .pick"].last.click()
    # Until the page is drawn again, the first card's buttons would pass the next two checks.
    await expect(phone[".live .pick"].last).to_have_attribute("aria-pressed", "true")
    await expect(phone[".pick[aria-pressed=true]"]).to_have_count(1)
    await expect(phone[".move"]).to_have_count(2)
    assert {update["seq"] for update in seen} == {1}
    promised = await phone[".move .outcome"].last.inner_text()
    await phone[".move"].last.click()
    await expect(phone[".hand .card"]).to_have_count(6)
    assert next(update for update in seen if update["seq"] == 2)["view"]["level"] == int(promised)


async def test_a_move_button_ignores_a_tap_at_the_instant_that_it_appears(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.play_the_majority()
    under_the_thumb = await phone[".live .pick"].first.evaluate(
        """async (card) => {
          card.click();
          while (!document.querySelector(".move")) await new Promise((go) => setTimeout(go));
          const { x, y } = document.querySelector(".move").getBoundingClientRect();
          return document.elementFromPoint(x + 30, y + 20).closest(".move");
        }"""
    )
    assert under_the_thumb is None


async def test_the_minority_plays_two_cards_and_then_both_bonuses(server, device, player):
    host, phone = await player(server, "Papi"), await device(server)
    options = {"minority": 0, "mixed_signs": True}
    code = await host.create("49.3", watch=True, options=options)
    await phone.enter("Léa", code)
    await host.next("room", where=lambda room: room["seats"])
    for _ in range(2):
        await host.do("add_bot", room=code, level="easy")
    await host.do("start", room=code)
    await phone.tap("Two cards")
    await phone[".pick"].nth(0).click()
    await phone[".pick"].nth(8).click()
    await expect(phone[".move"]).to_have_count(4)
    await phone[".move"].first.click()
    await expect(phone[".minority .played b"]).to_have_count(2)
    for _ in range(5):
        await phone.move()
    await phone.tap("Bonus 3", "Bonus 4")
    await phone[".pick"].first.click()
    await expect(phone[".move"]).to_have_count(8)
    assert await phone.page.evaluate("document.documentElement.scrollHeight") == 640
    await phone[".move"].first.click()
    update = await host.next("update", where=lambda update: update["view"]["phase"] == "king")
    assert sorted(map(abs, update["events"][0]["bonus"])) == [3, 4]


async def test_fast_moves_are_acted_out_in_order_and_leave_no_history(server, device, player):
    host, screen = (
        await player(server, "Papi"),
        await device(server, reduced_motion="no-preference"),
    )
    code = await host.create("devine")
    await host.do("start", room=code)
    await screen.visit(f"screen/{code}")
    await expect(screen[".card.top"]).to_be_visible()
    await screen.page.evaluate(
        """() => {
          window.added = { flights: [], spoken: [] };
          const note = ({ target, addedNodes: [node] }) =>
            node && added[target.id].push(node.textContent);
          const observer = new MutationObserver((changes) => changes.forEach(note));
          for (const id in added) observer.observe(window[id], { childList: true });
        }"""
    )
    drawn = []
    for seq in 1, 2, 3:
        await host.do("move", room=code, seq=seq, action={"kind": "guess", "call": "higher"})
        drawn.append((await host.next("update", seq=seq + 1))["view"]["table_top"])
    await screen.page.wait_for_function(
        "() => added.spoken.filter((line) => line.includes('draws')).length === 3"
    )
    added = await screen.page.evaluate("added")
    assert re.findall(r"draws (\d+)", " ".join(added["spoken"])) == list(map(str, drawn))
    assert len(added["flights"]) >= 3
    assert (await screen[".story"].inner_text()).count("draws") == 1
    await expect(screen[".listing"]).to_have_count(0)


async def test_the_needle_touches_the_end_that_it_bounces_off(server, device, player):
    screen = await device(server, reduced_motion="no-preference")
    people = [await player(server, name) for name in NAMES]
    code = await people[0].create("49.3")
    for other in people[1:]:
        await other.do("join", room=code)
    await people[0].do("start", room=code)
    await screen.visit(f"screen/{code}")
    await screen[".level"].evaluate(
        """(level) => {
          window.levels = [level.textContent];
          const observer = new MutationObserver(() => levels.push(level.textContent));
          observer.observe(level, { characterData: true, subtree: true });
        }"""
    )
    stops, path, seq = [9], [], 1
    while len(path) < 3:
        mover = people[(seq - 1) % 3]
        legal = (await mover.next("update", seq=seq))["legal"]
        highest = max(legal, key=lambda action: sum(action["cards"]))
        await mover.do("move", room=code, seq=seq, action=highest)
        seq += 1
        path = (await mover.next("update", seq=seq))["events"][0]["path"]
        stops += path[1:]
    await screen.sees("bouncing off 19")
    assert await screen.page.evaluate("levels") == [str(stop) for stop, _ in groupby(stops)]


async def test_the_revolvers_holder_chooses_whom_to_rob(server, device, player):
    """With equal cards every guess misses, so three cost the three lives."""
    papi, phone = await player(server, "Papi"), await device(server)
    options = {"deck": [7] * 7, "lives": True, "revolver": True}
    code = await papi.create("devine", options=options)
    await phone.enter("Léa", code)
    await papi.next("room", where=lambda room: len(room["seats"]) == 2)
    await papi.do("start", room=code)
    for seq in 1, 3, 5:
        await papi.next("update", seq=seq)
        await papi.do("move", room=code, seq=seq, action={"kind": "guess", "call": "lower"})
        await phone.move()
    await phone.sees("No life left! A fresh start. Léa gets the Revolver. The pile is empty.")
    await phone.tap("Rob Papi. Has 0. You\u00a0take\u00a00.")
    await phone.sees("Léa robs Papi of 0")


async def test_tips_are_shown_once_and_a_hint_names_a_legal_move(server, device):
    phone = await device(server)
    await phone.enter("Léa")
    await phone.play_now("Devine")
    await phone.sees("Guess the next card of the pile")
    await phone.sees("hints on")
    await phone.tap("Ask for a hint")
    await phone.sees(re.compile("The hard bot’s choice: (Higher|Lower|Pass)"))
    await phone.move()
    await expect(phone[".live .tip"]).to_contain_text(re.compile("bank|Remember"))
