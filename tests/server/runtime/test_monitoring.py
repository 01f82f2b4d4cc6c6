"""What an operator sees of a running server: its metrics and its logs."""

import json

import psutil
import pytest

from tests.harness.server import TABLEE

SECRETS = {"password": "open-sesame", "admin_secret": "a-long-enough-secret"}


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return [tuple(s.laddr) for s in sockets if s.status == psutil.CONN_LISTEN]


async def test_metrics_count_what_happens_and_are_kept_to_this_machine(serve, connect):
    server = serve(metrics_port=0)
    anna, _ = await connect(server, "Anna"), await connect(server)
    room = await anna.create("devine", bots=1)
    await anna.do("start", room=room)
    moves = (await anna.play(room))["seq"] - 1
    await anna.refused("join", room="AAAAAA")

    found = server.metrics()
    assert found["tablee_connections",] == 2
    assert found["tablee_rooms",] == 1
    assert found["tablee_moves_total",] == moves
    assert found["tablee_refusals_total", "no_such_room"] == 1
    assert found["tablee_commit_seconds_count",] > moves
    assert found["tablee_loop_lag_seconds_count",] > 0
    assert [host for host, _ in listening(server)] == ["127.0.0.1"] * 2
    assert server.stop() == 0 and "Traceback" not in server.log


def test_there_are_no_metrics_by_default(server):
    assert listening(server) == [("127.0.0.1", server.port)]


@pytest.mark.parametrize("form", ["json", "text"])
async def test_even_the_fullest_log_has_no_token_seed_password_or_chat(serve, visit, form):
    server = serve(log_level="debug", log_format=form, **SECRETS)
    await (await visit(server)).refused("hello", token="mistyped-token", password="open-sesam")
    anna = await visit(server, "Anna", password=SECRETS["password"])
    room = await anna.create("devine")
    await anna.do("say", room=room, text="my-private-words")
    await anna.refused("say", room=room, text="my-private-words", colour="red")
    await anna.do("report", room=room, player=anna.id, reason="my-private-words")
    await anna.socket.send(f'{{"token": "{anna.token}"')
    await anna.do("start", room=room)
    await anna.play(room)
    seed = (await anna.do("record", room=room))["record"]["seed"]
    await anna.socket.send(anna.token * 1000)
    await anna.closed()
    server.stop()

    for secret in (anna.token, seed, "mistyped", "private-words", "sesam", "enough-secret"):
        assert secret not in server.log + server.output
    assert "report filed" in server.log and anna.id in server.log
    assert server.log.count("X-Forwarded-For is ignored") == 1
    if form == "json":
        for line in server.log.splitlines():
            assert {"event", "level", "timestamp"} <= json.loads(line).keys()


def test_the_server_raises_its_own_limit_on_open_files(serve):
    server = serve(command=["sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *TABLEE])
    soft, hard = psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)
    assert soft == hard > 256
