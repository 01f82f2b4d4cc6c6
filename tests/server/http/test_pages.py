"""Plain HTTP, as browsers and stranger things speak it."""

import gzip
import http.client
import json
import re
import shutil
import socket
from urllib.parse import urljoin

import pytest
import websockets

from tablee_clients.folders import WEB
from tablee_clients.website import website
from tablee_protocol.games import devine


def fetch(server, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def links(server):
    return re.findall(r'(?:src|href)="([^"]*)"', fetch(server, "/")[2].decode())


def test_the_login_s_files_come_in_three_round_trips_of_six_requests(server):
    assert 0 < sum(link.endswith((".js", ".css")) for link in links(server)) <= 3 * 6


def test_all_that_the_page_names_is_relative_and_kept_for_good_but_the_page_is_not(server):
    assert fetch(server, "/?from=a-friend")[1]["Cache-Control"] == "no-cache"
    build = server.get_json("about")["build"]
    files = [link for link in links(server) if not link.startswith(("#", "icons/", "manifest"))]
    assert b'<link rel="modulepreload"' in fetch(server, "/")[2]
    for link in files:
        status, headers, _ = fetch(server, f"/{link}")
        assert link.startswith(f"app/{build}/")
        assert (status, headers["X-Content-Type-Options"]) == (200, "nosniff")
        assert "immutable" in headers["Cache-Control"]
        assert link.endswith(".js") == headers["Content-Type"].startswith("text/javascript")


def test_an_authors_ordinary_mistakes_are_named_in_the_log(tmp_path, caplog):
    web = shutil.copytree(WEB, tmp_path / "web")
    (web / "app/screens/home/screen.js").write_text('import { h } from "../table/api.js";')
    (web / "locales/pl.json").write_text('{"home": {"greeting": "{{imie}}?"}}')
    website({"devine": devine.TYPES}, web)
    assert [record.getMessage().split("/")[-1] for record in caplog.records] == [
        "pl, home.greeting has {{imie}}, which English lacks.",
        "The tablee.web entry point '49.3' is not the id of a game.",
        "api.js, which does not exist.",
    ]


def test_a_changed_file_gets_another_address(tmp_path):
    web = shutil.copytree(WEB, tmp_path / "web")
    builds = [website({}, web).build, website({}).build]
    for path in "app/ui/dom.js", "app/ui/theme.css", "locales/fr.json":
        (web / path).write_bytes((web / path).read_bytes().replace(b"e", b"o"))
        builds.append(website({}, web).build)
    assert builds[0] == builds[1] and len(set(builds)) == 4


@pytest.mark.parametrize(
    ("accepted", "compressed"),
    [("gzip, br", True), ("br, GZIP;q=0.5", True), ("identity", False), ("gzip;q=0, br", False)],
)
def test_a_page_is_compressed_for_those_who_accept_it(server, accepted, compressed):
    _, headers, body = fetch(server, "/", Accept_Encoding=accepted)
    assert headers["Content-Encoding"] == ("gzip" if compressed else None)
    assert (gzip.decompress(body) if compressed else body) == fetch(server, "/")[2]
    assert headers["Vary"] == "Accept-Encoding"


def test_the_policy_allows_nothing_but_the_server_itself_whatever_host_is_claimed(server):
    policy = fetch(server, "/")[1]["Content-Security-Policy"]
    sources = {word for rule in policy.split("; ") for word in rule.split()[1:]}
    sources.remove(f"'{website({}).script_hashes[0]}'")
    here = f"127.0.0.1:{server.port}"
    assert policy.startswith("default-src 'none'")
    assert sources == {"'none'", "'self'", "data:", f"ws://{here}", f"wss://{here}"}
    forged = fetch(server, "/", Host="x; script-src *")[1]["Content-Security-Policy"]
    assert "*" not in forged


@pytest.mark.parametrize("path", ["/", "/healthz", "/schema.json", "/absent"])
def test_head_is_get_without_the_body(server, path):
    status, _, body = fetch(server, path)
    answer = exchange(server, f"HEAD {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
    assert answer.startswith(b"HTTP/1.1 %d" % status) and answer.endswith(b"\r\n\r\n")
    assert b"Content-Length: %d\r\n" % len(body) in answer


def test_health_is_never_cached(server):
    _, headers, body = fetch(server, "/healthz")
    assert (headers["Cache-Control"], json.loads(body)["status"]) == ("no-store", "ok")


def exchange(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(request)
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read()


UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
)


@pytest.mark.parametrize(
    ("request_bytes", "status"),
    [
        (b"GET /healthz HTTP/1.0\r\n\r\n", 200),
        (b"GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", 200),
        (b"GET / HTTP/1.1\r\nHost: caf\xe9\r\nCookie: \xff\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\nConnection: close\r\n\r\nGET / HTTP/1.1\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n\r\n", 200),
        (b"GET /healthz HTTP/1.1\r\nConnection: upgrade\r\nContent-Length: 0\r\n\r\n", 200),
        (b"GET / HTTP/1.1\r\nContent-Length: 18\r\n\r\nGET / HTTP/1.1\r\n\r\n", 400),
        (b"GET /caf\xe9 HTTP/1.1\r\n\r\n", 400),
        (b"GET /app/../../../etc/passwd HTTP/1.1\r\n\r\n", 404),
        (b"GET /%00%ff HTTP/1.1\r\n\r\n", 404),
        (b"GET /metrics HTTP/1.1\r\n\r\n", 404),
        (b"GET /admin HTTP/1.1\r\n\r\n", 404),
        (b"DELETE / HTTP/1.1\r\n\r\n", 405),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\nhi", 400),
        (b"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n", 400),
        (b"GET /ws HTTP/1.1\r\nHost: x\r\n\r\n", 426),
        (UPGRADE + b"Sec-WebSocket-Protocol: tablee.v9.json\r\n\r\n", 400),
        (UPGRADE + b"Sec-WebSocket-Protocol: \xe9, ,\r\n\r\n", 400),
        (UPGRADE + b"Sec-WebSocket-Key: again\r\n\r\n", 400),
        (b"\x16\x03\x01\x02\x00\x01\r\n", 400),
        (b"\x16\x03\x01\x02\x00\x01", 400),
        (b"SSH-2.0-OpenSSH\r\n", 400),
    ],
    ids=lambda value: ascii(value)[-50:],
)
def test_an_odd_request_gets_one_plain_answer(server, request_bytes, status):
    answer = exchange(server, request_bytes)
    assert answer.startswith(b"HTTP/1.1 %d " % status)
    assert answer.count(b"HTTP/1.1 ") == 1
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    "line", [b"X-Filler: " + b"x" * 990 + b"\r\n", b"x" * 1000], ids=["many", "long"]
)
def test_endless_headers_are_cut_short(server, line):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n" + line * 33)
        assert connection.recv(12) == b"HTTP/1.1 400"


@pytest.mark.parametrize(("size", "status"), [(9000, 200), (32_768, 200), (32_769, 400)])
def test_headers_are_taken_up_to_their_limit(server, size, status):
    request = b"GET / HTTP/1.1\r\nCookie: ".ljust(size - 4, b"x") + b"\r\n\r\n"
    assert exchange(server, request).startswith(b"HTTP/1.1 %d" % status)


async def test_a_long_cookie_does_not_stop_a_websocket(server):
    async with websockets.connect(server.ws, additional_headers={"Cookie": "x" * 30_000}) as opened:
        await opened.send('{"type": "ping", "id": 1}')
        assert json.loads(await opened.recv())["type"] == "ok"


def test_a_page_that_has_not_changed_is_not_sent_again(server):
    tag = fetch(server, "/")[1]["ETag"]
    assert fetch(server, "/", If_None_Match=tag)[::2] == (304, b"")
    assert fetch(server, "/", If_None_Match='"older"')[0] == 200


@pytest.mark.parametrize("fragment", ["ABC234", "watch/ABC234"])
def test_a_link_whose_hash_was_escaped_leads_to_its_table(server, fragment):
    location = fetch(server, f"/%23{fragment}")[1]["Location"]
    assert urljoin(f"http://x/cards/%23{fragment}", location) == f"http://x/cards/#{fragment}"


def test_a_game_is_described_for_clients_that_have_no_board_for_it(server):
    described = server.get_json("games/49.3.json")
    assert (described["by_seat"], described["score"]) == (["hand_sizes"], None)
    assert described["options"]["properties"]["mixed_signs"]["type"] == "boolean"
