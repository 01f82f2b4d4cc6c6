"""A deploy on a hosting platform, which starts the new instance before it stops the old one."""

import json
import subprocess
import sys
from urllib.error import HTTPError

import pytest

from tests.harness.deploy import instruction
from tests.harness.server import Server
from tests.harness.services import free_port
from tests.harness.waiting import blocking_until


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
