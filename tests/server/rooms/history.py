"""One room's random history: every request, time passing, failed writes, bans and restarts."""

import json

from tablee_engine.records.replay import steps
from tablee_server.admin.commands import Ban
from tests.harness.application import LocalPlayer, quiet
from tests.server.rooms.promises import Promises
from tests.server.rooms.way_out import request_for, start_the_next_match

ALWAYS_OFFERED = {"start", "add_bot", "claim", "grant", "give_up", "ready"}


class Guest(LocalPlayer):
    """A screen only ever watches. Those with the same `device` lose their connections together."""

    def __init__(self, history, hello, device, screen=False, local=False):
        super().__init__(history.app, hello, local=local)
        self.history, self.device, self.screen = history, device, screen
        self.states = self.voted = self.player = None
        self.inside, self.heard_at, self.leaving = False, 0, -1
        history.everyone.append(self)

    def send(self, frame, binary):
        super().send(frame, binary)
        message = self.codec.decode(frame)
        self.history.promises.hear(self, message)
        if message["type"] == "room":
            self.inside, self.heard_at = True, self._app.clock.now()
        if message["type"] == "removed" or message.get("re") == self.leaving:
            self.inside = False

    def again(self, screen=None, **hello):
        screen = self.screen if screen is None else screen
        other = Guest(self.history, self._hello | hello, self.device, screen, self.local)
        other.welcome, other.player = self.welcome, self.player
        return other


class History:
    def __init__(self, app, rng):
        self.app, self.rng, self.promises = app, rng, Promises(app)
        self.guests, self.everyone, self.asked = [], [], []
        self.names = {}
        """Every name of each player."""

    def new_name(self):
        return f"Person {len(self.everyone):04}"

    async def newcomer(self, device, local=False):
        guest = Guest(self, {"name": self.new_name()}, device, local=local)
        guest.say_hello()
        await quiet()
        self.names[guest.player] = [guest.name]
        return guest

    async def begin(self, game, rated, listed):
        """Two people share a phone, one is at the server's machine, and one has a screen too."""
        self.guests = [await self.newcomer(device, local=device == 2) for device in (0, 0, 1, 2)]
        host, *others = self.guests[: self.app.games[game].min_seats if game == "49.3" else 2]
        if rated:
            for guest in (host, *others):
                await guest.do("quick_match", game=game)
            self.code = host.all("matched")[0]["room"]
        else:
            self.code = (await host.do("create", game=game, listed=listed))["room"]
        for guest in (host, *others):
            await guest.do("join", room=self.code)
        await host.ask("start", room=self.code)
        self.guests.append(self.guests[3].again(screen=True))

    def request(self, guest):
        rng = self.rng
        if guest.screen:
            return "join", {"watch": True}
        other = rng.choice([*self.guests, *rng.sample(self.everyone, 2)]).player or "nobody"
        updates = guest.all("update")
        recent = rng.choice(updates[-2:]) if updates else {"seq": 0, "legal": []}
        action = rng.choice(recent["legal"] or [{"kind": "pass"}])
        order = [seat["player"] for seat in guest.room["seats"]][::-1] if guest.inside else []
        changes = [
            {"game": "devine", "options": {"deck": [1, 2, 3, 4, 5]}},
            {"game": "49.3"},
            {"turn_seconds": rng.choice([None, 5])},
            {"listed": rng.random() < 0.5},
            {"stand_ins": rng.random() < 0.5},
            {"host": other},
            {"order": order},
        ]
        return rng.choice(
            [
                *[("move", {"seq": recent["seq"], "action": action})] * 8,
                *[("join", {"watch": rng.random() < 0.3})] * 5,
                *[("configure", rng.choice(changes)), ("start", {})] * 2,
                ("resume", {"watch": rng.random() < 0.2}),
                ("add_bot", {"level": "normal"}),
                ("remove", {"player": other, "bar": rng.random() < 0.2}),
                ("ready", {"ready": rng.random() < 0.8}),
                ("give_up", {"agree": rng.random() < 0.8}),
                ("grant", {"player": other, "allow": rng.random() < 0.8}),
                *[(type, {"player": other}) for type in ("stand_in", "claim")],
                *[(type, {}) for type in ("leave", "reclaim", "skip")],
                rng.choice(
                    [
                        ("say", {"text": "Salut"}),
                        ("report", {"player": other}),
                        *[(type, {}) for type in ("chat", "hint", "record")],
                    ]
                ),
            ]
        )

    def send(self, guest, type, fields):
        if type in ("grant", "reclaim"):
            self.promises.answers += 1
            claims = [c for g in self.guests if g.inside for c in g.room["claims"]]
            self.promises.traded |= {guest.player, fields.get("player")}
            self.promises.traded |= {claim["owner"] for claim in claims}
        self.asked.append((guest, label := guest.request(type, room=self.code, **fields), fields))
        guest.leaving = label if type == "leave" else guest.leaving
        return label

    async def several_at_once(self):
        """So that they meet in the room's queue."""
        for guest in self.rng.sample(self.guests, self.rng.randint(2, 3)):
            self.send(guest, *self.request(guest))

    async def one_request(self):
        """What is offered is granted, and what is granted was offered."""
        guest = self.rng.choice(self.guests)
        if not (self.calm and guest.inside and not guest.screen):
            return
        waited = (self.app.clock.now() - guest.heard_at) * 1000
        may = [offer for offer in guest.room["may"] if offer["wait_ms"] <= waited]
        offered = [request_for(offer) for offer in may]
        if self.rng.random() < 0.7:
            offered = [r for r in offered if r[0] not in ("give_up", "remove")]
        rare = [request for request in offered if request[0] in ("claim", "grant", "reclaim")]
        chosen = offered and self.rng.random() < 0.7
        type, fields = self.rng.choice(rare or offered) if chosen else self.request(guest)
        label = self.send(guest, type, fields)
        await quiet()
        (reply,) = guest.replies(label)
        if chosen:
            self.promises.require(reply["type"] != "error", "offer", type, reply)
        elif type in ALWAYS_OFFERED and reply["type"] == "ok":
            known = [(offer["what"], offer["player"]) for offer in may]
            self.promises.require((type, fields.get("player")) in known, "offer", type, may)

    async def look_around(self):
        guest = self.rng.choice(self.guests)
        guest.request(self.rng.choice(["lobby", "history", "leave_queue", "ping"]))
        for (match_id,) in self.app.database.query("SELECT id FROM matches LIMIT 1"):
            guest.request("replay", match_id=match_id, start=self.rng.choice([0, 5000]))

    async def wait(self):
        await self.app.wait(self.rng.choice([0.3, 2, 6, 16, 16, 70, 125]))

    async def break_or_mend_the_disk(self):
        self.promises.faults += 1
        self.app.database.failing = self.rng.choice([*[None] * 5, "writes", "answers", "all"])
        self.calm = False
        if not self.app.database.failing:
            await self.app.wait(3)
            self.calm = True

    async def lose_a_device(self):
        device = self.rng.choice(self.guests).device
        for index, guest in enumerate(self.guests):
            if guest.device == device:
                await guest.vanish()
                self.guests[index] = guest.again()
                if self.rng.random() < 0.6:
                    self.send(self.guests[index], "resume", {"watch": guest.screen})

    async def change_browser(self):
        """The new one has a screen too, and the old one may still come back."""
        if self.calm:
            seated = [g for g in self.guests[:4] if g.inside and g.room["seat"] is not None]
            await (old := self.rng.choice(seated or self.guests[:4])).vanish()
            new = self.guests[self.guests.index(old)] = await self.newcomer(old.device, old.local)
            for guest in self.guests[5:]:
                await guest.vanish()
            self.guests[5:] = [new.again(screen=True), old.again()]
            for guest in (new, self.guests[5]):
                self.send(guest, "join", {"watch": True})
            await self.app.wait(16)
            if new.inside and self.rng.random() < 0.7:
                self.send(new, "claim", {"player": old.player})
                await quiet()
                for guest in self.guests[:4]:
                    self.send(guest, "grant", {"player": new.player})
                self.send(self.guests[6], "join", {"watch": True})

    async def restart(self):
        self.promises.faults += 1
        await self.app.restart(down=self.rng.choice([0, 1000]))
        self.guests = [guest.again() for guest in self.guests]
        for guest in self.rng.sample(self.guests, 3):
            self.send(guest, "resume", {"watch": guest.screen})
        self.calm = True

    async def rename(self):
        guest, name = self.rng.choice(self.guests), self.new_name()
        if not self.calm:
            return
        others = [g for g in self.guests if g.player == guest.player and g.receiver.player]
        (other := guest.again(name=name)).say_hello()
        await quiet()
        await other.vanish()
        self.names[guest.player].append(name)
        for told in others:
            self.promises.require(
                told.all("renamed")[-1:] == [{"type": "renamed", "name": name}], "gone", name
            )
        for seat in guest.room["seats"] if guest.inside else ():
            if seat["player"] == guest.player and seat["state"] in ("present", "away"):
                self.promises.require(seat["name"] == name, "gone", seat)

    async def ban_or_forget(self):
        gone, app = self.rng.choice(self.guests), self.app
        if not self.calm:
            return
        if self.rng.random() < 0.5:
            await gone.again().do("forget")
            self.promises.erased.update(self.names[gone.player])
            for line in app.database._writing.iterdump():
                named = any(name in line for name in self.names[gone.player])
                # The operator keeps what was reported.
                self.promises.require(not named or '"reports"' in line, "gone", line)
        else:
            ban = Ban(kind="ban", target=gone.player, reason=None, with_address=False)
            await app.application.admin.execute(ban)
        ((dealt,),) = app.database.query("SELECT count(*) FROM matches")
        self.promises.expelled[gone.player] = dealt
        for index, guest in enumerate(self.guests):
            if guest.player == gone.player:
                self.guests[index] = await self.newcomer(guest.device, guest.local)

    calm = True
    """No write fails, and the room has got over the last that did."""

    async def step(self):
        weights = {
            self.several_at_once: 34,
            self.one_request: 36,
            self.wait: 11,
            self.look_around: 3,
            self.break_or_mend_the_disk: 3 if self.calm else 30,
            self.lose_a_device: 5,
            self.change_browser: 2,
            self.restart: 1,
            self.rename: 1,
            self.ban_or_forget: 1,
        }
        sql = "SELECT match_id, seat, player FROM match_seats"
        before, answers = set(self.app.database.query(sql)), self.promises.answers
        await self.rng.choices(list(weights), list(weights.values()))[0]()
        await quiet()
        kept = before <= set(self.app.database.query(sql))
        self.promises.require(kept or answers != self.promises.answers, "hand", "unanswered")
        self.check_that_nothing_unstored_was_shown()
        assert not self.promises.broken, self.promises.broken[0]

    async def lose_some_for_good(self):
        """Whether the rest got to the next match; None if nobody could come back."""
        app, rng = self.app, self.rng
        app.database.failing = None
        self.promises.faults += 1
        for guest in self.everyone:
            await guest.vanish()
        await app.wait(3)
        people = {guest.player: guest for guest in self.guests if not guest.screen}
        staying = [guest.again() for guest in rng.sample([*people.values()], rng.randint(1, 3))]
        if rng.random() < 0.3:
            staying = [await self.newcomer(guest.device, guest.local) for guest in staying]
        for guest in staying:
            await guest.ask("join", room=self.code, watch=True)
        self.promises.traded |= {guest.player for guest in self.everyone}
        inside = [guest for guest in staying if guest.inside]
        started = inside and await start_the_next_match(app, inside, rng.random() < 0.5)
        assert not self.promises.broken, self.promises.broken[0]
        for guest in staying:
            await guest.vanish()
        return started if inside else None

    async def check_that_the_room_leaves_memory(self):
        """Among strangers, its match is played out first."""
        for _ in range(100):
            await self.app.wait(120)
            if not self.app.live:
                return
        raise AssertionError("The room stays in memory.")

    def check_that_nothing_unstored_was_shown(self):
        ((stored,),) = self.app.database.query("SELECT seq FROM rooms")
        assert all(guest.update["seq"] <= stored for guest in self.guests if guest.all("update"))

    def check_the_replies(self):
        rows = self.app.database.query("SELECT seq, player, mover, action FROM moves")
        stored = {seq: (player, by, json.loads(action)) for seq, player, by, action in rows}
        for guest, label, fields in self.asked:
            if guest.close_code in (4001, 4003) and not guest.replies(label):
                continue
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
