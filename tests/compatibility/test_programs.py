"""Programs of the release against today's server, and its examples on today's library."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.clients.examples.plug_in import install_game
from tests.harness.programs import program


@contextmanager
def running(*command, env=None):
    """A program that ends with the block, along with any that it has started."""
    with subprocess.Popen(
        [sys.executable, *command],
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    ) as program:
        try:
            yield program
        finally:
            with suppress(ProcessLookupError):
                os.killpg(program.pid, signal.SIGKILL)


@pytest.mark.parametrize("game", ["devine", "49.3"])
def test_its_sdk_and_its_javascript_bot_play_and_its_verify_accepts_the_records(
    release, serve, game
):
    program("node")
    server = serve("--no-rate-limits")
    script = Path(__file__).with_name("sdk_program.py")
    with running(script, server.url, game, release.examples / "bot.mjs", env=release.env) as sdk:
        assert sdk.stdout.readline() == "restart\n"
        server.restart()
        records = sdk.communicate("done\n")[0].splitlines()
        assert sdk.returncode == 0
    movers = [{move["by"] for move in json.loads(record)["moves"]} for record in records]
    assert movers == [{"player", "stand_in"}, {"player", "bot"}]
    for record in records:
        assert "The record holds" in release.tablee("verify", "-", input=record)


def test_its_devine_bot_runs_on_todays_library(release, server):
    with running(release.examples / "devine_bot.py", server.url) as bot:
        assert "ended='played'" in bot.communicate()[0]


async def test_its_example_game_and_bot_run_on_todays_library(release, serve, connect, tmp_path):
    tricks = release.examples / "tricks"
    env = {"PYTHONPATH": str(install_game(tricks, tmp_path / "game"))}
    with running("-m", "pytest", "-q", "--rootdir", tricks, tricks, env=env) as own_test:
        assert "1 passed" in own_test.communicate()[0]

    server = serve(env=env)
    anna = await connect(server, "Anna")
    room = await anna.create("tricks")
    with running(release.examples / "bot.py", f"{server.url}#{room}") as bot:
        await anna.next("room", where=lambda push: len(push["seats"]) == 2)
        await anna.do("start", room=room)
        scores = tuple((await anna.play(room))["result"]["scores"])
        assert f"scores={scores}" in (await asyncio.to_thread(bot.communicate))[0]
