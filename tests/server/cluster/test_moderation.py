"""A remedy that is asked of one node holds on the others."""

import asyncio

from tests.harness.waiting import until
from tests.server.admin.test_admin import SECRET, run


async def test_remedies_reach_every_node_and_one_that_joins_later(cluster, connect):
    settings = {"admin_secret": SECRET, "leaderboard_opponents": 1}
    here, there = await asyncio.to_thread(cluster.add, settings, settings)

    async def admin(*words):
        result = await asyncio.to_thread(run, *words, "--server", here.url)
        assert result.exit_code == 0, result.output
        return result.output

    anna, troll = await connect(here, "Anna"), await connect(there, "Vilain")

    async def play(player):
        await player.do("quick_match", game="devine")
        await player.do("join", room=(code := (await player.next("matched"))["room"]))
        await player.play(code)
        return code

    for _ in range(5):
        played, _ = await asyncio.gather(play(anna), play(troll))
    await until(lambda: _said(admin("pairs"), " of 5 "))
    room = await troll.create("devine")
    await anna.do("join", room=room)
    await anna.do("report", room=room, player=troll.id)
    first, second = (await admin("online")).splitlines()
    assert room in first and room in second and first.split()[-1] != second.split()[-1]
    assert (await admin("status")).count("  ok  ") == 2

    await admin("block", "zut")
    await admin("rename", troll.id, "Paul")
    assert (await troll.next("renamed"))["name"] == "Paul"
    await anna.next("room", room=room, where=lambda push: push["seats"][0]["name"] == "Paul")
    assert "Paul" in (await anna.do("record", room=played))["record"]["players"]
    assert (
        len((await anna.do("export"))["matches"]) == 5
        and await admin("reports") == "There are no reports.\n"
    )
    await admin("mute", troll.id, "--for", "1h")
    await troll.next("announcement", topic="muted")
    assert await troll.refused("say", room=room, text="hello") == "muted"
    assert await anna.refused("say", room=room, text="zut") == "word_refused"
    await admin("maintenance", "on")
    await troll.next("announcement", topic="maintenance")
    assert await troll.refused("start", room=room) == "maintenance"

    (later,) = await asyncio.to_thread(cluster.add, settings)
    back = await connect(later, "Vilain", token=troll.token)
    assert back.welcome["name"] == "Paul"
    assert {(await back.next("announcement"))["topic"] for _ in range(2)} == {
        "maintenance",
        "muted",
    }
    await admin("ban", troll.id, "--for", "1s", "--message", "Du calme")
    assert [await troll.closed(), await back.closed()] == [4003] * 2
    assert back.inbox[-1]["note"] == "Du calme"
    await until(lambda: _said(admin("bans"), "no bans"))
    await connect(there, token=troll.token)


async def _said(output, text):
    return text in await output
