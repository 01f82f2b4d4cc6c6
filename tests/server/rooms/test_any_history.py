"""Random requests from several players, time passing, failed writes and restarts."""

import json
import os
from random import Random

import pytest

from tablee_engine.records.replay import steps
from tests.harness.application import quiet

STEPS = 400
SEEDS = int(os.environ.get("TABLEE_TEST_SEEDS", "16"))


class Trial:
    def __init__(self, app, rng, code, guests):
        self.app, self.rng, self.code, self.guests = app, rng, code, guests
        self.everyone = list(guests)
        self.asked = []

    def request(self, guest):
        rng = self.rng
        other = rng.choice(self.guests).player
        updates = guest.all("update")
        recent = rng.choice(updates[-2:]) if updates else {"seq": 0, "legal": []}
        action = rng.choice(recent["legal"] or [{"kind": "pass"}])
        return rng.choice(
            [
                *[("move", {"seq": recent["seq"], "action": action})] * 8,
                *[("join", {"watch": rng.random() < 0.2})] * 4,
                ("resume", {"watch": rng.random() < 0.2}),
                *[("start", {})] * 3,
                ("leave", {}),
                ("add_bot", {"level": "normal"}),
                ("remove", {"player": other}),
                ("configure", {"game": rng.choice(["devine", "49.3"])}),
                (
                    "configure",
                    {"turn_seconds": rng.choice([None, 5]), "listed": rng.random() < 0.5},
                ),
                ("give_up", {}),
                ("stand_in", {"player": other}),
                ("claim", {"player": other}),
                ("grant", {"player": other}),
            ]
        )

    async def step(self):
        rng, app, luck = self.rng, self.app, self.rng.random()
        if luck < 0.75:
            # Several at once, so that they meet in the room's inbox.
            for guest in rng.sample(self.guests, rng.randint(1, 3)):
                type, fields = self.request(guest)
                self.asked.append((guest, guest.request(type, room=self.code, **fields), fields))
            await quiet()
        elif luck < 0.87:
            await app.wait(rng.choice([0.3, 2, 6, 70]))
        elif luck < 0.93:
            app.database.failing = rng.choice([None, None, None, "writes", "answers", "all"])
        elif luck < 0.985:
            await self.guests[index := rng.randrange(len(self.guests))].vanish()
            self.reconnect(index)
        else:
            await app.restart(down=rng.choice([0, 1000]))
            for index in range(len(self.guests)):
                self.reconnect(index)

    def reconnect(self, index):
        self.guests[index] = self.guests[index].again()
        self.everyone.append(self.guests[index])

    def check_that_nothing_unstored_was_shown(self):
        ((stored,),) = self.app.database.query("SELECT seq FROM rooms")
        assert all(guest.update["seq"] <= stored for guest in self.guests if guest.all("update"))

    def check_the_replies(self):
        rows = self.app.database.query("SELECT seq, player, mover, action FROM moves")
        stored = {seq: (player, by, json.loads(action)) for seq, player, by, action in rows}
        for guest, label, fields in self.asked:
            (reply,) = guest.replies(label)
            assert reply.get("code") != "broken_room"
            if "action" in fields and reply["type"] == "ok":
                assert stored[fields["seq"]] == (guest.player, "player", fields["action"])

    def check_that_all_saw_the_one_stored_history(self):
        query, history = self.app.database.query, {}
        for match_id, number, name, options, seed, first, last in query(
            "SELECT id, number, game, options, seed, first_seq, last_seq FROM matches"
        ):
            game = self.app.games[name]
            seats = len(query("SELECT seat FROM match_seats WHERE match_id = $1", match_id))
            sql = "SELECT action FROM moves WHERE seq >= $1 AND seq < $2 ORDER BY seq"
            actions = [json.loads(action) for (action,) in query(sql, first, last or 10**9)]
            replay = steps(game, json.loads(options), seats, number, bytes.fromhex(seed), actions)
            for seq, (state, _) in enumerate(replay, first):
                history[seq] = history[seq + 1] = game, state
        for guest in self.everyone:
            previous = 0
            for update in guest.all("update"):
                game, state = history[update["seq"]]
                assert update["view"] == game.view(state, update["seat"]).model_dump(mode="json")
                assert update["seq"] >= previous
                assert not update["events"] or update["seq"] > previous
                previous = update["seq"]

    async def check_that_the_room_is_not_stuck(self):
        """Whoever comes back alone can finish the match, and then the room leaves memory."""
        app = self.app
        app.database.failing = None
        for guest in self.guests:
            await guest.vanish()
        for guest in (guest.again() for guest in self.guests):
            if (await guest.ask("join", room=self.code))["type"] == "joined":
                await app.wait(61)
                assert guest.room["host"] == guest.player
                if guest.room["status"] == "playing":
                    for seat in guest.room["seats"]:
                        if not seat["connected"]:
                            await guest.ask("stand_in", room=self.code, player=seat["player"])
                    await guest.do("join", room=self.code)
                    await app.play_out(guest)
                await guest.vanish()
                break
        await app.wait(31)
        assert app.live == set()


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_no_game_is_ever_lost_or_stuck(open_app, seed):
    app = await open_app(seed=seed, public=seed % 4 == 0)
    code, *guests = await app.table("devine", "Anna", "Ben", bots=1)
    guests += [await app.guest("Chloé"), await app.guest("Dan")]
    trial = Trial(app, Random(seed), code, guests)
    for _ in range(STEPS):
        await trial.step()
        trial.check_that_nothing_unstored_was_shown()
    await trial.check_that_the_room_is_not_stuck()
    trial.check_the_replies()
    trial.check_that_all_saw_the_one_stored_history()
    assert app.movers(code)
