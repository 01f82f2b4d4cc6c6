"""The terminal takes every link that the page makes, or says why it can't."""

import pytest

from tablee_clients.sdk import connect
from tests.clients.terminal.player import playing


@pytest.mark.parametrize("pasted", [False, True])
async def test_a_link_for_watching_leads_to_its_table_with_no_seat(server, tmp_path, pasted):
    async with connect(server.url, "Papi") as host:
        room = await host.create("devine")
        link = f"{server.url}#watch/{room.code}/"
        async with playing(tmp_path, server.url if pasted else link) as player:
            if pasted:
                await player.choose("Join")
                await player.type(link.replace("127.0.0.1", "localhost"))
            await player.sees(f"table {room.code}")
            assert player.app.screen.room.state.seat is None
            assert player.app.settings.server == server.url


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("replay/abc", "no finished match"),
        ("me/secret", "moves an identity"),
        ("K7M2", "K7M2 is not"),
        ("tournament/K7M2", "K7M2 is not"),
        ("standings/K7M2QX", "no tournament with this code"),
        ("daily/chess", "does not offer that game"),
        ("leaderboard", "a screen of the page"),
    ],
)
async def test_a_link_that_it_cannot_follow_says_why(server, tmp_path, fragment, cause):
    async with playing(tmp_path, f"{server.url}#{fragment}") as player:
        await player.sees("What shall we play?")
        [notice] = player.notices
        assert cause in notice


async def test_a_quick_matchs_link_joins_its_queue(serve, tmp_path):
    async with playing(tmp_path, f"{serve().url}#quick/49.3") as player:
        await player.sees("Waiting for players: 1 of 3")
