"""Failing writes, and games that fail."""

import pytest

from tablee_engine.devine import Devine
from tablee_engine.forty_nine_three import FortyNineThree
from tablee_protocol.errors import Refusal

PASS = {"kind": "pass"}


async def test_a_failed_write_leaves_the_room_where_it_was_stored(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    app.database.failing = "writes"
    assert await anna.refused("move", room=code, seq=1, action=PASS) == "unavailable"
    await app.wait(1)
    assert [update["seq"] for update in ben.all("update")] == [1, 1]
    app.database.failing = None
    await anna.do("move", room=code, seq=1, action=PASS)
    assert ben.update["seq"] == 2


async def test_a_write_whose_answer_was_lost_is_shown_and_is_not_played_twice(app):
    code, anna, ben = await app.table("devine", "Anna", "Ben")
    app.database.failing = "answers"
    assert await anna.refused("move", room=code, seq=1, action=PASS) == "unavailable"
    app.database.failing = None
    await app.wait(1)
    assert (ben.update["seq"], ben.update["events"]) == (2, [])
    await anna.do("move", room=code, seq=1, action=PASS)
    assert app.movers(code) == ["player"]


@pytest.mark.parametrize("fault", ["writes", "all"])
async def test_bots_resume_by_themselves_when_a_fault_clears(app, fault):
    code, anna = await app.table("49.3", "Anna", bots=2)
    await anna.move()
    app.database.failing = fault
    await app.wait(20)
    app.database.failing = None
    await app.wait(3)
    assert (app.movers(code), anna.update["turn"]) == (["player", "bot", "bot"], 0)


async def test_a_disk_that_is_full_runs_down_nobodys_clock(app):
    code, anna, _ = await app.table("devine", "Anna", "Ben", turn_seconds=10)
    app.database.failing = "writes"
    for _ in range(5):
        await app.wait(4)
        assert await anna.refused("move", room=code, seq=1, action=PASS) == "unavailable"
    app.database.failing = None
    await app.wait(4)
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
async def test_a_room_that_cannot_be_replayed_harms_no_other(app, damage):
    broken, anna = await app.table("devine", "Anna")
    await anna.move()
    sound = (await anna.do("create", game="devine"))["room"]
    app.database.execute(damage, broken)
    await app.restart()
    anna = anna.again()
    assert await anna.refused("join", room=broken) == "broken_room"
    await anna.do("join", room=sound)
    assert sound in [room["room"] for room in (await anna.do("history"))["rooms"]]


class Fragile(Devine):
    broken = None

    def start(self, *arguments):
        assert self.broken != "start"
        return super().start(*arguments)

    def sides(self, state):
        assert self.broken != "sides"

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
async def test_a_game_that_raises_stores_nothing_and_harms_no_other_room(open_app, part):
    app = await open_app(games={"devine": (game := Fragile()), "49.3": FortyNineThree()})
    code, anna, _ = await app.table("devine", "Anna", "Ben", turn_seconds=5)
    _, chloe = await app.table("49.3", "Chloé", bots=2)
    game.broken = part
    assert await anna.refused("move", room=code, seq=1, action=PASS) == "broken_room"
    await app.play_out(chloe)
    assert app.movers(code) == []
    game.broken = None
    await anna.do("move", room=code, seq=1, action=PASS)


async def test_a_bot_that_raises_plays_at_random(open_app):
    app = await open_app(games={"devine": (game := Fragile())})
    game.broken = "bot"
    _, anna = await app.table("devine", "Anna", bots=1)
    assert (await app.play_out(anna))["ended"] == "played"


async def test_a_game_that_refuses_its_own_bots_move_is_given_a_rest(open_app):
    class Refusing(Devine):
        tries = 0

        def apply(self, state, action):
            self.tries += 1
            assert self.tries < 100
            raise Refusal("illegal_move", "No.")

    app = await open_app(games={"devine": (game := Refusing())})
    await app.table("devine", "Anna", bots=1, watch=True)
    await app.wait(25)
    assert game.tries == 3
