"""A program that takes invitations to Devine, one room at a time."""

import asyncio
from contextlib import asynccontextmanager, suppress

from tablee_clients.sdk import Refusal, connect
from tests.harness.relay import first


@asynccontextmanager
async def online(url, name="Deep", **options):
    """A program that plays wherever it is invited. Gives its client, and why each room ended."""

    async def play(room):
        try:
            while True:
                await room.play(first)
        except Refusal as refusal:
            endings.append(refusal.code)

    async def serve():
        async with asyncio.TaskGroup() as tables:
            async for room in client.invitations("devine", rooms=1):
                tables.create_task(play(room))

    endings = []
    async with connect(url, name, program=True, **options) as client:
        serving = asyncio.create_task(serve())
        try:
            yield client, endings
        finally:
            serving.cancel()
            with suppress(asyncio.CancelledError):
                await serving
