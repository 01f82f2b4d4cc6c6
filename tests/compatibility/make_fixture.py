"""Has the release store one of every kind of thing, and saves that as a new fixture.

    python -m tests.compatibility.make_fixture FILE.db

The tokens and ids that lead to it all go in FILE.json. An existing fixture is never overwritten.
"""

import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

from tests.harness.player import Player
from tests.harness.release import Release
from tests.harness.server import Server

SECRET = "a-long-enough-secret"
VARIANTS = {"lives": True, "diamonds": True, "revolver": True, "deck": [0, 1, 2, 2, 5, 9999]}


def connected(push):
    return [seat["connected"] for seat in push["seats"]]


async def fill(server, admin):
    everyone = {}

    async def person(name):
        everyone[name] = await Player.connect(server.ws)
        await everyone[name].hello(name=name)
        return everyone[name]

    async def table(game, host, *others, bots=0, **fields):
        room = await host.create(game, **fields)
        for other in others:
            await other.do("join", room=room)
        for _ in range(bots):
            await host.do("add_bot", room=room, level="easy")
        await host.do("start", room=room)
        return room

    async def quick_match(game, *players):
        for player in players:
            await player.do("quick_match", game=game)
        for player in players:
            room = (await player.next("matched"))["room"]
            await player.do("join", room=room)
        return room

    names = ("Anna", "Léa 🂡", 'O\'Neil "<b>"', "Eve", "Gone", "Pest", "Lost", "Heir")
    anna, lea, neil, eve, gone, pest, lost, heir = [await person(name) for name in names]

    # Moves by a player, a bot, a stand-in and the clock; a review; then a second match, given up.
    room = await table("devine", anna, gone, bots=1, options=VARIANTS, turn_seconds=5)
    await gone.do("forget")
    await anna.next("update", room=room, seq=1)
    await anna.play(room)
    match_id = (await anna.do("record", room=room))["match_id"]
    while not (await anna.do("review", match_id=match_id))["done"]:
        await asyncio.sleep(0.2)
    await anna.do("start", room=room)
    await anna.do("give_up", room=room)

    # Ratings of players in both games, and of 49.3's sides.
    for game, players in ("devine", (anna, eve)), ("49.3", (anna, lea, neil)):
        room = await quick_match(game, *players)
        await asyncio.gather(*(player.play(room) for player in players))

    # A closed room that keeps its match, a report with its chat, and both kinds of ban.
    room = await table("devine", lea, eve)
    await asyncio.gather(lea.play(room), eve.play(room))
    await eve.do("say", room=room, text="Tricheuse !")
    await lea.do("say", room=room, reaction="oops")
    await lea.do("report", room=room, player=eve.id, reason="Pas très poli")
    admin("close", room)
    admin("ban", eve.id, "--reason", "Insultes")
    admin("ban", "192.0.2.9")

    # A match in play, with a seat that changed hands and one whose player is barred.
    room = await table("49.3", neil, lost, pest, options={"minority": 0, "mixed_signs": True})
    await neil.do("remove", room=room, player=pest.id, bar=True)
    await lost.socket.close()
    await neil.next("room", room=room, where=lambda push: connected(push) == [True, False, False])
    await heir.do("join", room=room, watch=True)
    await heir.do("claim", room=room, player=lost.id)
    await neil.do("grant", room=room, player=heir.id)
    for player in (heir, neil, heir):
        update = await player.next("update", room=room, where=lambda update: update["legal"])
        await player.do("move", room=room, seq=update["seq"], action=update["legal"][-1])

    # A waiting room whose host has no seat, a rated match in play, and someone in the queue.
    settings = {"listed": True, "hints": True, "free_text": False, "turn_seconds": 90}
    room = await anna.create("49.3", bots=1, level="hard", watch=True, **settings)
    await lea.do("join", room=room)
    await lea.do("ready", room=room, ready=False)
    await quick_match("devine", anna, lea)
    await heir.do("quick_match", game="49.3")
    return {name: {"player": one.id, "token": one.token} for name, one in everyone.items()}


async def main(file):
    with tempfile.TemporaryDirectory() as name:
        release = Release(Path(name))
        os.environ["TABLEE_ADMIN_SECRET"] = SECRET
        with Server(Path(name) / "server", "--no-rate-limits", env=release.env) as server:
            players = await fill(
                server, lambda *words: release.tablee("admin", *words, "--server", server.url)
            )
            release.tablee("backup", file, "--data", server.data)
    text = json.dumps(players, indent=2, ensure_ascii=False)
    file.with_suffix(".json").write_text(f"{text}\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]).resolve()))
