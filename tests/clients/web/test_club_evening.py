"""Fourteen people on phones and SDK bots, with a TV, a latecomer, a leaver and a kill."""

import asyncio
from contextlib import AsyncExitStack

from playwright.async_api import expect

from tablee_clients.sdk import connect
from tests.clients.web.device import in_a_browser
from tests.harness.relay import first
from tests.harness.tournaments import agree, points_from, records_of

pytestmark = in_a_browser

PLAY_ALL_EVENING = """
    new MutationObserver(() => {
      const find = (selector) => document.querySelector(selector);
      (find(".move.bank") ?? find(".move"))?.click();
    }).observe(document, { childList: true, subtree: true });
"""


async def test_the_standings_of_three_stages_agree_with_the_records(serve, device):
    server = serve()
    async with AsyncExitStack() as stack:

        async def client(name):
            return await stack.enter_async_context(connect(server.url, name))

        async def phone(name):
            await (one := await device(server)).page.add_init_script(PLAY_ALL_EVENING)
            await one.enter(name, f"tournament/{evening.code}")
            await evening.until(lambda state: name in {line.name for line in state.standings})
            return one

        async def choose(update):
            await go_on.wait()
            return first(update)

        organiser, go_on = await client("Odette"), asyncio.Event()
        evening = await organiser.create_tournament(
            "devine", 3, {"deck": list(range(8))}, table_size=3, turn_seconds=3600, watch=True
        )
        tv = await device(server, viewport={"width": 1280, "height": 720})
        await tv.visit(f"standings/{evening.code}")
        await expect(tv[".code b"]).to_have_text(evening.code)
        phones = [await phone(name) for name in ("Léa", "Tom")]
        bots = [await (await client(f"B{n}")).join_tournament(evening.code) for n in range(11)]
        walks_out, *staying = bots
        playing = asyncio.gather(*(bot.play(choose) for bot in staying))

        await evening.start_stage()
        phones.append(await phone("Zoé"))
        await walks_out.leave()
        go_on.set()
        await evening.until(lambda state: state.status == "between_stages")

        go_on.clear()
        await evening.start_stage()
        await expect(tv[".progress li"]).to_have_count(5)
        go_on.set()
        await evening.until(lambda state: any(table.finished for table in state.tables))
        go_on.clear()
        await asyncio.to_thread(server.restart)
        go_on.set()
        await evening.until(lambda state: state.status == "between_stages")
        await evening.start_stage()
        await playing
        await evening.until(lambda state: state.status == "finished")
        final = evening.state.model_dump()
        stages = await records_of(organiser.request, final)

    assert len(final["standings"]) == 14 and agree(final["standings"], points_from(stages))
    for name, played in {"Léa": 3, "Tom": 3, "Zoé": 2, "B0": 1}.items():
        records = [r for stage in stages for (r,) in stage if name in r["players"]]
        movers = {m["by"] for r in records for m in r["moves"] if r["players"][m["seat"]] == name}
        assert (len(records), movers) == (played, {"stand_in" if name == "B0" else "player"})
    await expect(tv[".champions"]).to_contain_text(final["standings"][0]["name"])
    for one in phones:
        await one.sees("Final results")
