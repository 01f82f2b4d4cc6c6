"""Failing writes, and games that fail."""

import pytest

from tablee_engine.devine import Devine
from tablee_engine.forty_nine_three import FortyNineThree

PASS = {"kind": "pass"}


async def test_a_failed_write_leaves_the_room_where_it_was_stored(house):
    code, anna, ben = await house.table("devine", "Anna", "Ben")
    house.database.failing = "writes"
    assert await anna.refused("move", room=code, seq=1, action=PASS) == "unavailable"
    await house.wait(1)
    assert [update["seq"] for update in ben.all("update")] == [1, 1]
    house.database.failing = None
    await anna.do("move", room=code, seq=1, action=PASS)
    assert ben.update["seq"] == 2


async def test_a_write_whose_answer_was_lost_is_shown_and_is_not_played_twice(house):
    code, anna, ben = await house.table("devine", "Anna", "Ben")
    house.database.failing = "answers"
    assert await anna.refused("move", room=code, seq=1, action=PASS) == "unavailable"
    house.database.failing = None
    await house.wait(1)
    assert (ben.update["seq"], ben.update["events"]) == (2, [])
    await anna.do("move", room=code, seq=1, action=PASS)
    assert house.movers(code) == ["player"]


@pytest.mark.parametrize("fault", ["writes", "all"])
async def test_bots_resume_by_themselves_when_a_fault_clears(house, fault):
    code, anna = await house.table("49.3", "Anna", bots=2)
    await anna.move()
    house.database.failing = fault
    await house.wait(20)
    house.database.failing = None
    await house.wait(3)
    assert (house.movers(code), anna.update["turn"]) == (["player", "bot", "bot"], 0)


async def test_a_disk_that_is_full_runs_down_nobodys_clock(house):
    code, anna, _ = await house.table("devine", "Anna", "Ben", turn_seconds=10)
    house.database.failing = "writes"
    for _ in range(5):
        await house.wait(4)
        assert await anna.refused("move", room=code, seq=1, action=PASS) == "unavailable"
    house.database.failing = None
    await house.wait(4)
    await anna.do("move", room=code, seq=1, action=PASS)


@pytest.mark.parametrize(
    "damage",
    [
        'UPDATE moves SET action = \'{"kind":"bank"}\' WHERE room = ?',
        "DELETE FROM moves WHERE room = ?",
        "UPDATE matches SET rules = 99 WHERE room = ?",
        "UPDATE rooms SET setup = '{' WHERE code = ?",
    ],
)
async def test_a_room_that_cannot_be_replayed_harms_no_other(house, damage):
    broken, anna = await house.table("devine", "Anna")
    await anna.move()
    sound = (await anna.do("create", game="devine"))["room"]
    house.database.execute(damage, broken)
    await house.restart()
    anna = anna.again()
    assert await anna.refused("join", room=broken) == "broken_room"
    await anna.do("join", room=sound)
    assert sound in [room["room"] for room in (await anna.do("history"))["rooms"]]


class Fragile(Devine):
    broken = None

    def apply(self, state, action):
        assert self.broken != "apply"
        return super().apply(state, action)

    def view(self, state, seat):
        assert self.broken != "view"
        return super().view(state, seat)

    def knowledge(self, state, seat):
        assert self.broken != "bot"
        return super().knowledge(state, seat)


@pytest.mark.parametrize("part", ["apply", "view"])
async def test_a_game_that_raises_stores_nothing_and_harms_no_other_room(open_house, part):
    house = await open_house(games={"devine": (game := Fragile()), "49.3": FortyNineThree()})
    code, anna, _ = await house.table("devine", "Anna", "Ben", turn_seconds=5)
    _, chloe = await house.table("49.3", "Chloé", bots=2)
    game.broken = part
    assert await anna.refused("move", room=code, seq=1, action=PASS) == "broken_room"
    await house.play_out(chloe)
    assert house.movers(code) == []
    game.broken = None
    await anna.do("move", room=code, seq=1, action=PASS)


async def test_a_bot_that_raises_plays_at_random(open_house):
    house = await open_house(games={"devine": (game := Fragile())})
    game.broken = "bot"
    _, anna = await house.table("devine", "Anna", bots=1)
    assert (await house.play_out(anna))["ended"] == "played"
