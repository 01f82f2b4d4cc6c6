"""The throw-away server that programs use in their own tests."""

import pytest

from tablee.testing import throwaway_server
from tablee_clients.sdk import connect


async def test_it_takes_settings_and_keeps_its_rooms_and_its_address_through_a_restart():
    with throwaway_server(password="sésame") as server:
        async with connect(server.url, "Léa", password="sésame") as client:
            room = await client.create("devine")
            server.restart()
            await room.start()
            assert (await room.play(lambda update: update.legal[-1])).ended == "played"
        assert "ready at" in server.log


def test_one_that_cannot_start_says_why():
    with pytest.raises(RuntimeError, match="TABLEE_BOT_DELAY"), throwaway_server(bot_dely=1):
        pass
