"""The cluster of compose.yaml: as Compose reads it, and the same topology without containers."""

import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import threading

import pytest

from tests.harness.caddy import Caddy
from tests.harness.deploy import compose
from tests.harness.programs import program
from tests.harness.services import PASSWORD, free_port

DOT_ENV = f"COMPOSE_PROFILES=cluster\nCLUSTER_PASSWORD={PASSWORD}\nNODES=3\n"


def test_the_single_server_is_the_default_and_needs_no_secret(tmp_path):
    services = compose(tmp_path)
    assert set(services) == {"tablee", "caddy"}
    environment = services["tablee"]["environment"]
    assert (environment["TABLEE_DATABASE"], environment["TABLEE_BUS"]) == ("", "")
    assert services["tablee"]["scale"] == 1


def test_only_caddy_is_published_and_nodes_wait_for_healthy_services(tmp_path):
    services = compose(tmp_path, DOT_ENV)
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    assert services["tablee"]["scale"] == 3
    for name in ("postgres", "valkey"):
        assert services["tablee"]["depends_on"][name]["condition"] == "service_healthy"
        assert not services[name]["networks"].keys() & services["caddy"]["networks"].keys()


def test_there_is_no_default_password(tmp_path):
    services = compose(tmp_path, "COMPOSE_PROFILES=cluster\n")
    assert services["postgres"]["environment"] == {
        "POSTGRES_USER": "tablee",
        "POSTGRES_PASSWORD": "",
    }
    # The only `valkey-server` within its reach is one that does nothing, and succeeds.
    (tmp_path / "valkey-server").symlink_to(program("true"))
    _, *words = (word.replace("$$", "$") for word in services["valkey"]["command"])
    for password, starts in (("", False), (PASSWORD, True)):
        env = {"PATH": str(tmp_path), "REDISCLI_AUTH": password}
        assert (subprocess.run([program("sh"), *words], env=env).returncode == 0) == starts


def test_the_health_checks_tell_a_running_service_from_a_stopped_one(tmp_path, postgres, valkey):
    services = compose(tmp_path, DOT_ENV)
    _, ready, *flags = services["postgres"]["healthcheck"]["test"]
    _, ping = services["valkey"]["healthcheck"]["test"]
    env = {"PATH": os.environ["PATH"], **services["valkey"]["environment"]}

    def healthy(postgres_port, valkey_port):
        commands = (
            [program(ready), *flags, f"--port={postgres_port}"],
            ["sh", "-c", ping.replace(" ping", f" -p {valkey_port} ping")],
        )
        return [subprocess.run(command, env=env).returncode == 0 for command in commands]

    assert healthy(postgres.port, valkey.port) == [True, True]
    assert healthy(free_port(), free_port()) == [False, False]


@pytest.fixture
def names():
    """Stands in for Docker's DNS: any name has every address of `hosts`."""
    hosts, listener = [], socket.socket(type=socket.SOCK_DGRAM)
    listener.bind(("127.0.0.1", 0))

    def answer():
        with contextlib.suppress(OSError):
            while True:
                asked, asker = listener.recvfrom(512)
                question = asked[12 : asked.index(0, 12) + 5]
                found = list(hosts) if question.endswith(b"\0\1\0\1") else []
                head = asked[:2] + b"\x85\x80\0\1" + len(found).to_bytes(2) + bytes(4)
                records = (b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + socket.inet_aton(h) for h in found)
                listener.sendto(head + question + b"".join(records), asker)

    threading.Thread(target=answer, daemon=True).start()
    with listener:
        yield hosts, f"resolvers 127.0.0.1:{listener.getsockname()[1]}"


async def test_rooms_play_through_caddy_as_nodes_are_added_frozen_and_killed(
    tmp_path, cluster, postgres, valkey, names, connect
):
    services, port, (hosts, resolver) = compose(tmp_path, DOT_ENV), free_port(), names
    env = services["tablee"]["environment"]
    at = {"postgres:5432/tablee": cluster.database, "valkey:6379": valkey.url}
    for name, place in zip(("database", "bus"), at, strict=True):
        url = env[f"TABLEE_{name.upper()}"].replace(place, at[place].partition("@")[2])
        assert url == cluster.settings[name]

    def scale(*new):
        hosts.extend(new)
        return cluster.add(*({"host": host, "port": port, "env": env} for host in new))

    first, second = scale("127.0.0.2", "127.0.0.3")
    variables = {"NODES_AT": f"tablee.test. {port}", "DNS_OPTIONS": resolver}
    with Caddy(tmp_path, False, **services["caddy"]["environment"] | variables) as caddy:
        caddy.wait_until_ready()
        async with cluster.tables(4, lambda: caddy.ws) as tables:
            await tables.all_move()
            first.kill()
            await tables.all_move()
            await asyncio.to_thread(scale, "127.0.0.4")
            second.process.send_signal(signal.SIGSTOP)
            patient = {"open_timeout": 60}
            await asyncio.gather(*(connect(caddy, **patient) for _ in range(6)))
            second.kill()
            await tables.all_move()
    await cluster.check(tables.ledger)
