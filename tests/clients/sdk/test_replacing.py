"""Replacing a token, through every mishap that could lock its owner out."""

import asyncio
import json

import pytest

from tablee_clients.sdk import Connection, Refusal, connect
from tests.clients.sdk.test_connecting import player
from tests.harness.relay import against_bots, first
from tests.harness.waiting import until


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tokens.json"


def kept(file):
    """The token, and the next one."""
    content = json.loads(file.read_text())
    return [next(iter(content[name].values()), None) for name in ("tokens", "next_tokens")]


def is_its_reply(message, request):
    return request.get("type") == "replace_token"


async def test_clients_that_share_the_file_carry_on_and_others_are_told(server, file):
    async with (
        connect(server.url, "Léa", token_file=file) as lea,
        connect(server.url, token_file=file) as twin,
        connect(server.url, token=lea.welcome.token) as thief,
    ):
        room, pushes = await against_bots(twin), twin.pushes()
        token = await lea.replace_token()
        assert kept(file) == [token, None] and lea.welcome.token == token
        await anext(push async for push in pushes if push == Connection(online=True))
        assert twin.welcome.token == token and (await room.play(first)).ended == "played"
        with pytest.raises(Refusal, match="token_replaced"):
            await thief.history()


async def test_a_lost_reply_is_made_good_on_the_next_connection(relay, file):
    async with connect(relay.url, "Léa", token_file=file) as lea:
        old = lea.welcome.token
        relay.lose_once(is_its_reply)
        new = await lea.replace_token()
    assert [hello["token"] for hello in relay.sent("hello")] == [None, old, new]
    assert kept(file) == [new, None]


@pytest.mark.parametrize("committed", [True, False])
async def test_a_program_that_ends_before_the_reply_gets_in_at_its_next_run(relay, file, committed):
    relay.tamper = lambda *both: [] if is_its_reply(*both) else [both[0]]
    if not committed:
        relay.refuse_once("replace_token", "unavailable", 3_600_000)
    async with connect(relay.url, "Léa", token_file=file) as lea:
        old, new = lea.welcome.token, lea.next_token()
        replacing = asyncio.create_task(lea.replace_token())
        await until(lambda: relay.sent("replace_token") and len(relay.answers) == 1 + committed)
        replacing.cancel()
    assert kept(file) == [old, new]

    relay.tamper = lambda message, request: [message]
    assert await player(relay.url, token=old, next_token=new) == lea.welcome.player
    assert len(relay.sent("replace_token")) == 1 + committed
    async with connect(relay.url, "Léa", token_file=file) as again:
        assert again.welcome.player == lea.welcome.player
        assert kept(file) == ([new, None] if committed else [old, new])
        assert (await again.replace_token() == new) is not committed


async def test_neighbours_who_guess_tokens_do_not_keep_the_next_one_out(relay):
    async with connect(relay.url, "Léa") as lea:
        old, new = lea.welcome.token, await lea.replace_token()
    relay.refuse_once("hello", "rate_limited", 3_600_000)
    assert await player(relay.url, None, token=old, next_token=new) == lea.welcome.player


async def test_nothing_is_revoked_unless_the_file_takes_the_new_token(relay, file):
    async with connect(relay.url, "Léa", token_file=file) as lea:
        async with connect(relay.url, "Tom") as tom:
            await player(relay.url, None, token=tom.welcome.token, token_file=file)
        with pytest.raises(ValueError, match="another player"):
            await lea.replace_token()
        assert kept(file) == [tom.welcome.token, None]
        file.unlink()
        file.mkdir()
        with pytest.raises(OSError):
            await lea.replace_token()
    assert relay.sent("replace_token") == []
