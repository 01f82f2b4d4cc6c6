"""A deploy on a hosting platform, which starts the new instance before it stops the old one."""

import asyncio
import json
import subprocess
import sys
from urllib.error import HTTPError

import asyncpg
import pytest

from tablee_clients.website import website
from tablee_server.config.loader import read_settings
from tablee_server.db import postgres as driver
from tablee_server.db import postgres_turn
from tablee_server.main import serving
from tablee_server.runtime.errors import CannotStart
from tests.harness.deploy import instruction
from tests.harness.server import Server
from tests.harness.services import TcpProxy, free_port, query
from tests.harness.waiting import blocking_until, until


@pytest.fixture
def instance(tmp_path):
    """A server that has nothing but the platform's variables to go by."""
    servers = []

    def launch(**variables):
        port = free_port()
        env = {"TABLEE_HOSTED": "true", "PORT": str(port), **variables}
        servers.append(server := Server(tmp_path / str(port), env=env, data=tmp_path / "data"))
        del server.settings["port"]
        server.url = f"http://127.0.0.1:{port}/"
        return server.launch()

    yield launch
    for server in servers:
        server.kill()


def waiting(server):
    blocking_until(lambda: "waiting for another" in server.log or server.process.poll())
    assert server.get_json("healthz")["status"] == "waiting"
    return server


def passes_the_images_check(server):
    _, *arguments = json.loads(instruction("HEALTHCHECK").partition(" CMD ")[2])
    return subprocess.run([sys.executable, *arguments], env=server.env).returncode == 0


async def test_the_new_instance_is_healthy_while_it_waits_and_then_carries_the_match_on(
    instance, database_url, connect
):
    variables = {"DATABASE_URL": database_url, "TABLEE_PORT": "tcp://10.96.0.7:80"}
    old = instance(**variables)
    assert old.url == old.wait_until_ready().url
    new = waiting(instance(**variables))
    assert passes_the_images_check(new)
    assert "Tablée redémarre" in new.get("").read().decode()
    with pytest.raises(HTTPError, match="503"):
        new.get("ws")

    anna = await connect(old, "Anna")
    room = await anna.create("49.3", bots=2)
    await anna.do("start", room=room)
    position = await anna.next("update", where=lambda update: update["legal"])
    assert old.stop() == 0
    back = await connect(new.wait_until_ready(), token=anna.token)
    await back.do("join", room=room)
    assert await back.next("update") == position | {"events": []}
    assert new.get_json("healthz")["status"] == "ok"


def test_on_a_shared_volume_an_instance_waits_too_and_can_give_up_or_be_stopped(instance):
    old = instance().wait_until_ready()
    assert "there is no DATABASE_URL" in old.log
    hasty, stopped, patient = instance(TABLEE_WAIT_SECONDS="0.1"), instance(), instance()
    assert hasty.process.wait() == 1
    assert "Gave up after waiting 0.1 s. Another server is using" in hasty.log
    assert waiting(stopped).stop() == 0 and "Traceback" not in stopped.log
    waiting(patient)
    old.kill()
    assert patient.wait_until_ready().get_json("healthz")["status"] == "ok"


def in_process(**flags):
    settings = read_settings({"host": "127.0.0.1", "port": 0, "hosted": True} | flags)
    return serving(settings, website, lambda at: None)


@pytest.fixture
def brisk(monkeypatch):
    monkeypatch.setattr(driver, "WATCH_SECONDS", 0.05)
    monkeypatch.setattr(postgres_turn, "POLL_SECONDS", 0.01)


@pytest.mark.parametrize("end", ["stops", "stays cut off"])
async def test_a_server_that_only_lost_its_connection_is_waited_for_but_not_for_ever(
    brisk, postgres, database_url, monkeypatch, end
):
    monkeypatch.setattr(postgres_turn, "GRACE_SECONDS", 600)
    asked = "SELECT query_start FROM pg_stat_activity WHERE application_name = 'tablee waiting'"

    async def looks_again():
        seen = set()

        async def often():
            assert not turn.done()
            seen.update(await query(database_url, asked))
            return len(seen) > 5

        await until(often)

    async def take_over():
        async with in_process(database=database_url):
            pass

    with TcpProxy(postgres) as wire:
        old = await driver.Postgres.open(wire.to(database_url), alone=True)
        turn = asyncio.create_task(take_over())
        await looks_again()
        wire.cut()
        await looks_again()
        if end == "stops":
            wire.mend()
            await old.commits.run("SELECT")
        else:
            # The one that waits loses its own connection too.
            await query(database_url, asked.replace("query_start", "pg_terminate_backend(pid)"))
            await looks_again()
            monkeypatch.setattr(postgres_turn, "GRACE_SECONDS", 0)
        await old.close()
        await asyncio.wait_for(turn, 60)


@pytest.mark.parametrize("clustered", [False, True])
async def test_a_server_ends_once_another_has_served_in_its_place(
    brisk, postgres, database_url, valkey, clustered
):
    flags = {"bus": valkey.url} if clustered else {}
    with TcpProxy(postgres) as wire:
        async with in_process(database=wire.to(database_url), **flags) as ended:
            wire.cut()
            await (await driver.Postgres.open(database_url, alone=True)).close()
            wire.mend()
            with pytest.raises(CannotStart, match="Another server took the database"):
                await ended


async def test_a_server_outlasts_a_lock_that_no_other_server_holds(
    brisk, postgres, database_url, monkeypatch
):
    """As its own old connection does, while PostgreSQL waits for a stuck disk."""
    monkeypatch.setattr(driver, "ANSWER_SECONDS", 2)
    with TcpProxy(postgres) as wire:
        database = await driver.Postgres.open(wire.to(database_url), alone=True)
        watching = asyncio.create_task(database.watch())
        wire.cut()
        stuck = await asyncpg.connect(database_url)
        await stuck.execute(f"SELECT pg_advisory_lock({driver.SERVING_LOCK})")
        wire.mend()
        await until(lambda: "another server" in (database.fault or ""))
        await stuck.close()
        await until(lambda: not database.fault)
        assert watching.cancel()
        await database.close()


async def test_an_instance_that_could_never_serve_fails_rather_than_waits(database_url):
    async def refusal(**flags):
        with pytest.raises(CannotStart) as caught:
            async with in_process(database=database_url, **flags):
                pass
        return str(caught.value)

    old = await driver.Postgres.open(database_url, alone=True)
    assert "Can't use Valkey" in await refusal(bus=f"redis://127.0.0.1:{free_port()}")
    await query(database_url, "UPDATE formats SET version = version + 1")
    assert "from a newer Tablée" in await refusal()
    await old.close()
