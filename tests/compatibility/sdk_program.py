"""A program written for the release's SDK: python sdk_program.py URL GAME BOT_MJS

With the release's `bot.mjs` at its table, it plays two matches, and prints their records. It prints
`restart` when it wants the server restarted, and goes on once it has read a line.
"""

import asyncio
import json
import sys

from tablee_clients.sdk import DEVINE, FORTY_NINE_THREE, Connection, Refusal, connect
from tablee_protocol.messages import PUSHES, REPLIES


def choose(update):
    return next((action for action in update.legal if action.kind == "bank"), update.legal[0])


async def main(url, game_id, bot_script):
    game = {"devine": DEVINE, "49.3": FORTY_NINE_THREE}[game_id]
    async with connect(url, "Léa") as lea, connect(url, "Tom") as tom, connect(url, "Zoé") as zoe:
        pushes, room = lea.pushes(), await lea.create(game, listed=True, hints=True)
        toms, watched = await tom.join(room.code), await zoe.join(room.code, watch=True)
        bot = await asyncio.create_subprocess_exec("node", bot_script, room.link, stdout=-1)
        turns = 0

        async def through_a_restart(update):
            nonlocal turns
            if (turns := turns + 1) == 1:
                print("restart", flush=True)
                await asyncio.to_thread(input)
            return choose(update)

        async def tom_moves_once_and_leaves():
            async for update in toms.updates(game):
                if update.legal:
                    await toms.move(update, choose(update))
                    return await toms.leave()
            raise AssertionError("Tom never had a turn.")

        await room.until(lambda state: len(state.seats) == 3)
        await room.start()
        result, seen, _ = await asyncio.gather(
            room.play(through_a_restart, game),
            watched.play(choose, game),
            tom_moves_once_and_leaves(),
        )
        assert result == seen
        assert json.loads((await bot.communicate())[0]) == result.model_dump(mode="json")
        changes = (push.online async for push in pushes if isinstance(push, Connection))
        assert [await anext(changes), await anext(changes)] == [False, True]

        await room.until(lambda state: state.status == "finished")
        await room.request("remove", player=room.state.seats[2].player)
        toms = await tom.join(room.code)
        await room.add_bot("easy")
        await toms.say("Encore !")
        await toms.ready()
        await room.start()
        results = await asyncio.gather(room.play(choose, game), toms.play(choose, game))
        assert results[0] == results[1]
        await read_everything_else(lea, room)
        for match in (0, 1):
            print((await room.record(match)).model_dump_json())


async def read_everything_else(client, room):
    """The release's models are strict, so reading a reply is a check of it."""
    history = await client.history()
    assert len(history.matches) == 2
    assert [listing.room for listing in (await client.lobby()).rooms] == [room.code]
    await client.leaderboard(room.state.game)
    chat = REPLIES["chat"].model_validate(await room.request("chat"))
    assert PUSHES["said"].model_validate(chat.lines[0]).text == "Encore !"
    replay = await client.request("replay", match_id=history.matches[0].match_id)
    assert REPLIES["replay"].model_validate(replay).positions
    try:
        await client.join("ZZZZZZ")
    except Refusal as refusal:
        assert refusal.code == "no_such_room"
    else:
        raise AssertionError("A wrong code was let in.")


asyncio.run(main(*sys.argv[1:]))
