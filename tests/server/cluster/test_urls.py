"""The URLs that providers hand out, against a PostgreSQL and a Valkey that speak TLS."""

import asyncio
import socket

import pytest
from structlog.testing import capture_logs

from tablee_server.cluster.bus import Bus
from tablee_server.cluster.messages import Gone
from tablee_server.db.postgres import Postgres
from tablee_server.db.postgres_pool import ConnectionPool
from tablee_server.db.postgres_url import PostgresUrl
from tablee_server.runtime.errors import CannotStart, Unavailable
from tests.harness.certificates import certificate
from tests.harness.services import PASSWORD, PostgresServer, ValkeyServer, free_port, query


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    """The services' certificate, which names `localhost` and not its address."""
    return certificate(tmp_path_factory.mktemp("tls"), "provider", "DNS:localhost")


@pytest.fixture(scope="module")
def files(own):
    return {"own": own[0], "key": own[1], "other": certificate(own[0].parent, "other")[0]}


@pytest.fixture(scope="module")
def secure_postgres(own):
    with PostgresServer(tls=own, fsync="off") as service:
        yield service


@pytest.fixture(scope="module")
def secure_valkey(own):
    with ValkeyServer(tls=own) as service:
        yield service


@pytest.fixture(autouse=True)
def system_trusts(monkeypatch, tmp_path, files):
    def trust(name):
        monkeypatch.setenv("SSL_CERT_FILE", str(files[name]))

    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))
    trust("own")
    return trust


@pytest.fixture
def url_with(secure_postgres, files):
    def url(options, host="localhost"):
        plain = secure_postgres.url("postgres").replace("127.0.0.1", host)
        return f"{plain}?{options.format(**files)}"

    return url


async def read(url, sql="SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"):
    database = await Postgres.open(url, alone=False)
    try:
        return (await database.read(sql))[0][0]
    finally:
        await database.close()


async def refusal(attempt):
    with pytest.raises(CannotStart) as caught:
        await attempt
    assert "hush" not in str(caught.value) and "\n" not in str(caught.value)
    return str(caught.value)


CHECKED = [
    "sslmode=verify-full",
    "sslmode=verify-ca",
    "sslrootcert=system",
    "sslmode=require&sslrootcert=system",
    "sslmode=require&channel_binding=require",
    "sslmode=require&sslaccept=strict",
]


@pytest.mark.parametrize("options", CHECKED)
async def test_a_url_that_asks_who_is_there_gets_the_systems_certificates_and_no_less(
    url_with, system_trusts, database_url, options
):
    assert await read(url_with(options)) is True
    assert "Use the name that is in it" in await refusal(read(url_with(options, "127.0.0.1")))
    assert "offers no TLS" in await refusal(read(f"{database_url}?{options}"))
    system_trusts("other")
    assert "sslrootcert=FILE" in await refusal(read(url_with(options)))


async def test_a_providers_own_authority_takes_the_place_of_the_systems(
    url_with, system_trusts, files, tmp_path, monkeypatch
):
    for options in ("sslmode=verify-full", "channel_binding=require"):
        assert "not trusted" in await refusal(read(url_with(options + "&sslrootcert={other}")))
    system_trusts("other")
    assert await read(url_with("sslmode=verify-ca&sslrootcert={own}", "127.0.0.1"))
    (tmp_path / ".postgresql").mkdir()
    (tmp_path / ".postgresql/root.crt").symlink_to(files["own"])
    assert await read(url_with("sslmode=verify-full"))
    monkeypatch.setenv("PGSSLROOTCERT", "system")
    assert "not trusted" in await refusal(read(url_with("")))


async def test_the_other_tls_options_hold_with_the_systems_certificates(url_with):
    options = "sslrootcert=system&ssl_max_protocol_version=TLSv1.2&sslcert={own}&sslkey={key}"
    sql = "SELECT version || client_dn FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    assert await read(url_with(options), sql) == "TLSv1.2/CN=provider"


@pytest.mark.parametrize(
    ("variable", "value", "options"),
    [("PGSSLMODE", "verify-full", "ssl=True"), ("PGCHANNELBINDING", "require", "")],
)
async def test_a_variable_can_ask_for_more_unless_the_url_turns_tls_off(
    url_with, system_trusts, monkeypatch, variable, value, options
):
    system_trusts("other")
    monkeypatch.setenv(variable, value)
    assert "not trusted" in await refusal(read(url_with(options)))
    assert await read(url_with("sslmode=disable")) is False


async def test_a_services_own_authority_is_never_replaced_by_the_systems(
    url_with, files, monkeypatch, tmp_path
):
    (tmp_path / "services").write_text(f"[pinned]\nsslrootcert={files['other']}\n")
    monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
    assert "not trusted" in await refusal(read(url_with("service=pinned&sslmode=verify-full")))


def test_what_the_driver_cannot_do_is_said(url_with, monkeypatch):
    monkeypatch.setenv("PGGSSENCMODE", "require")
    with capture_logs() as logs:
        PostgresUrl(url_with("sslmode=require&channel_binding=require"))
    ignored, replaced = logs
    assert ignored["option"] == "gssencmode" and "no channel binding" in replaced["event"]


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require&connect_timeout=10&channel_binding=prefer&gssencmode=disable",
        "ssl=true&schema=public&connection_limit=5&pool_timeout=0&keepalives_idle=30&",
        "sslmode=no-verify&sslaccept=accept_invalid_certs&options=-c%20work_mem%3D8MB&application_name=mine",
    ],
)
async def test_options_for_other_drivers_do_no_harm(url_with, system_trusts, database_url, options):
    system_trusts("other")
    assert await read(url_with(options).replace("postgresql:", "postgres:")) is True
    assert "offers no TLS" in await refusal(read(f"{database_url}?{options}"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslmode=verify-full&sslrootcert=/absent.pem", "the file /absent.pem can't be read"),
        ("sslrootcert=system&sslcert=/absent.pem", "sslcert: its file can't be used"),
        ("sslmode=disable&channel_binding=require", "turns off the TLS"),
        ("channel_binding=required", "disable, prefer or require"),
        ("require_auth=scram-sha-256", "require_auth: Tablée's driver can't"),
        ("gssencmode=require", "gssencmode: Tablée's driver can't"),
        ("connect_timeout=10s", "whole number of seconds"),
        ("pgbouncer=true", "direct URL"),
        ("schema=absent", "Create the schema"),
        ("sslmod=require", '"sslmod"'),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(url_with, options, cause):
    assert cause in await refusal(read(url_with(options)))


async def test_of_several_hosts_the_one_that_takes_writes_is_found(
    secure_postgres, postgres, database_url
):
    name = database_url.rpartition("/")[2]
    await query(secure_postgres.url("postgres"), f"CREATE DATABASE {name}")
    await query(
        secure_postgres.url(name), f"ALTER DATABASE {name} SET default_transaction_read_only = on"
    )

    def through(*ports):
        hosts = ",".join(f"127.0.0.1:{port}" for port in ports)
        return f"postgresql://tablee:{PASSWORD}@{hosts}/{name}?connect_timeout=1"

    with socket.create_server(("127.0.0.1", 0)) as listener:
        silent = listener.getsockname()[1]
        url = through(free_port(), silent, secure_postgres.port, postgres.port)
        assert await read(url, "SELECT inet_server_port()") == postgres.port
        assert "takes writes" in await refusal(read(through(free_port(), secure_postgres.port)))

        # A request gives up sooner than the URL would, and the next one tries another host.
        pool = ConnectionPool(PostgresUrl(through(silent, postgres.port) + "00"), "test", 1)
        with pytest.raises(Unavailable):
            async with pool.connection(seconds=0.05):
                pass
        assert await pool.run("SELECT 1")
        await pool.close()


class Heard(asyncio.Event):
    def receive(self, sender, message):
        self.set()


async def carries(url):
    """Whether a message gets from one node to another."""
    heard = Heard()
    buses = [Bus(url, "test", name, heard) for name in "ab"]
    try:
        for bus in buses:
            await bus.open()
        buses[0].send("b", Gone())
        return await heard.wait()
    finally:
        for bus in buses:
            await bus.close()


async def test_valkeys_urls_work_in_each_spelling(valkey):
    assert await carries(valkey.url.replace("redis://", "valkey://default") + "/0")
    assert await carries(f"{valkey.url}?protocol=3&decode_responses=True&family=0")
    assert "one host" in await refusal(carries(f"{valkey.url},127.0.0.1:1"))
    assert "begin the URL with rediss" in await refusal(carries(f"{valkey.url}?ssl_ca_certs=x"))
    assert "option, skip_verify" in await refusal(carries(f"{valkey.url}?skip_verify=true"))


async def test_valkey_over_tls_is_checked_unless_its_url_says_not_to(
    secure_valkey, system_trusts, files
):
    by_address = secure_valkey.url.removeprefix("redis")
    by_name = by_address.replace("127.0.0.1", "localhost")
    for url in (f"rediss{by_name}?protocol=3", f"valkeys{by_name}", f"redis{by_name}?ssl=true"):
        assert await carries(url)
    assert "IP address mismatch" in await refusal(carries(f"rediss{by_address}"))
    system_trusts("other")
    assert "ssl_ca_certs=FILE" in await refusal(carries(f"valkeys{by_name}"))
    assert await carries(f"rediss{by_name}?ssl_ca_certs={files['own']}")
    assert await carries(f"rediss{by_address}?ssl_cert_reqs=CERT_NONE")
    assert "rediss://" in await refusal(carries(f"redis{by_name}"))


async def test_valkey_takes_an_authority_that_was_made_by_hand(tmp_path):
    authority = certificate(tmp_path, "authority")
    own = certificate(tmp_path, "valkey", "IP:127.0.0.1", signed_by=authority)
    with ValkeyServer(tls=own) as valkey:
        url = valkey.url.replace("redis", "rediss", 1)
        assert "not trusted" in await refusal(carries(url))
        assert await carries(f"{url}?ssl_ca_certs={authority[0]}")
