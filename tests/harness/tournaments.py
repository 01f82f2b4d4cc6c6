"""An evening on the `app`, and standings counted from records with none of the server's code."""

from collections import Counter
from fractions import Fraction

from tests.harness.application import quiet


async def records_of(request, push):
    """For each stage and each of its tables, its records in order."""
    stages = []
    for number in range(1, push["stage"] + 1):
        stages.append(tables := [])
        results = await request("stage_results", tournament=push["tournament"], stage=number)
        for table in results["tables"]:
            asked = [{"room": table["room"], "match": match} for match in range(push["matches"])]
            tables.append([(await request("record", **fields))["record"] for fields in asked])
    return stages


def points_from(stages, duplicate=False):
    """By name, from what `records_of` gives."""
    points = Counter()
    for tables in stages:
        for records in zip(*tables, strict=True):
            for record in records:
                winners, seats = record["result"]["winners"], len(record["players"])
                for seat, name in enumerate(record["players"]):
                    if duplicate:
                        mine = _showing(record, seat)
                        others = [_showing(other, seat) for other in records if other is not record]
                        points[name] += sum(2 * (its < mine) + (its == mine) for its in others)
                    else:
                        points[name] += Fraction(seats, len(winners)) if seat in winners else 0
    return points


def _showing(record, seat):
    scores, won = record["result"]["scores"], seat in record["result"]["winners"]
    if record["game"] == "49.3":
        minority = (record["options"]["minority"] + record["match"]) % 3
        rivals = [scores[(seat + 1) % 3]] if seat == minority else [scores[minority]]
    else:
        rivals = scores[:seat] + scores[seat + 1 :]
    return won, scores[seat] - max(rivals, default=0)


def agree(standings, points):
    shown = {line["name"]: round(line["points"], 6) for line in standings}
    assert shown == {name: round(float(points[name]), 6) for name in shown}
    return True


class Evening:
    """The first guest organises it. All of them do no more than `join` and `move`."""

    def __init__(self, app, code, guests):
        self.app, self.code, self.guests = app, code, guests
        self.organiser = guests[0]

    @classmethod
    async def of(cls, app, people, game="devine", stages=2, **fields):
        guests = [await app.guest(f"P{number}") for number in range(people)]
        reply = await guests[0].do("create_tournament", game=game, stages=stages, **fields)
        evening = cls(app, reply["tournament"], guests)
        for guest in guests[1:]:
            await guest.do("join_tournament", tournament=evening.code)
        return evening

    def seen_by(self, guest):
        return guest.all("tournament")[-1]

    @property
    def push(self):
        return self.seen_by(self.organiser)

    def line(self, guest):
        return next((one for one in self.push["standings"] if one["player"] == guest.player), None)

    async def do(self, type, guest=None, **fields):
        return await (guest or self.organiser).do(type, tournament=self.code, **fields)

    async def refused(self, type, guest=None, **fields):
        return await (guest or self.organiser).refused(type, tournament=self.code, **fields)

    async def sit(self, guests=None):
        for guest in self.guests if guests is None else guests:
            if room := self.seen_by(guest)["room"]:
                await guest.do("join", room=room)

    async def play(self, guests=None, until=None):
        """By default, to the end of the stage."""
        guests = self.guests if guests is None else guests
        for _ in range(5000):
            if until() if until else self.push["status"] != "playing":
                return
            if movers := [guest for guest in guests if _on_turn(guest)]:
                for guest in movers:
                    await guest.move()
            else:
                await self.app.wait(1)
        raise AssertionError("The stage does not end.")

    async def stage(self, guests=None):
        await self.do("start_stage")
        await self.sit(guests)
        await self.play(guests)

    async def come_back(self):
        """After a restart."""
        self.guests[:] = [guest.again() for guest in self.guests]
        self.organiser = self.guests[0]
        for guest in self.guests:
            await self.do("join_tournament", guest)
        await quiet()
        await self.sit()

    async def records(self):
        return await records_of(self.organiser.do, self.push)


def _on_turn(guest):
    update = next((message for message in reversed(guest.inbox) if "legal" in message), None)
    return bool(update and update["legal"] and guest.receiver)
