import asyncio
import random
import sys

from tablee_clients.sdk import connect


async def main(link: str) -> None:
    async with connect(link, "Robot") as client:
        room = await client.join()
        print(await room.play(lambda update: random.choice(update.legal)))


asyncio.run(main(sys.argv[1]))  # python bot.py "http://localhost:4930/#CODE"
