"""Play Devine against one of the server's bots: python devine_bot.py localhost"""

import asyncio
import sys

from tablee_clients.sdk import DEVINE, Update, connect
from tablee_protocol.games.devine import Action, Bank, Event, Guess, View


def choose(update: Update[View, Action, Event]) -> Action:
    if Bank() in update.legal:
        return Bank()
    return Guess(call="higher" if update.view.table_top < 8 else "lower")


async def main(address: str) -> None:
    async with connect(address, "Prudence") as client:
        room = await client.create("devine")
        await room.add_bot("easy")
        await room.start()
        print("Watch at", room.link, flush=True)
        print(await room.play(choose, DEVINE))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
