"""`tablee admin`, against a real server."""

import asyncio
import json

import pytest
import websockets
from typer.testing import CliRunner

from tablee.admin.word_file import read_words
from tablee.command import app
from tablee_server.db.postgres import Postgres
from tests.harness.application import FlakySqlite
from tests.harness.server import Server
from tests.harness.stores import Seeder

SECRET = "a-long-enough-secret"


@pytest.fixture(scope="module")
def moderated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moderated")
    with Server(folder, "--public", admin_secret=SECRET, proxies="127.0.0.1") as server:
        yield server


def run(*words, secret=SECRET):
    return CliRunner().invoke(app, ["admin", *words], env={"TABLEE_ADMIN_SECRET": secret})


@pytest.fixture
def admin(moderated):
    def order(*words, status=0):
        result = run(*words, "--server", moderated.url)
        assert result.exit_code == status, result.output
        return result.output

    return order


@pytest.fixture
def enter(moderated, connect):
    def at(address, name=None, **options):
        headers = {"X-Forwarded-For": address}
        return connect(moderated, name, additional_headers=headers, **options)

    return at


async def test_a_room_is_listed_and_then_closed_for_good(admin, enter):
    anna, ben = await enter("192.0.2.1", "Anna"), await enter("192.0.2.1", "Ben")
    room = await anna.create("devine", bots=1, listed=True)
    await anna.do("start", room=room)
    await ben.do("join", room=room, watch=True)
    first, second, *_ = admin("rooms").splitlines()
    assert first.startswith(room) and first.endswith("devine  playing  listed")
    assert second == f'  {anna.id}  "Anna"'

    assert admin("close", room.lower()) == f"Closed {room}.\n"
    for player in (anna, ben):
        assert (await player.next("removed"))["reason"] == "closed"
    assert await anna.refused("join", room=room) == "no_such_room"
    assert room not in admin("rooms") + str(await ben.do("lobby"))
    assert admin("close", room, status=1) == "No open room has this code.\n"


async def test_a_report_shows_its_chat_as_harmless_text_until_it_is_dismissed(admin, enter):
    anna, troll = await enter("192.0.2.2", "Anna"), await enter("192.0.2.3", '[red]T"  "x')
    room = await anna.create("devine")
    await troll.do("join", room=room)
    await troll.do("say", room=room, text="\x1b]0;owned\x07\x9b2J\nReport 0000\u202e é")
    await anna.do("say", room=room, reaction="oops")
    await anna.do("report", room=room, player=troll.id, reason="rude")

    head, about, by, rude, oops, *_ = admin("reports").splitlines()
    assert head.endswith(f"room {room}")
    assert about == f'  about {troll.id}  "[red]T\\"  \\"x"'
    assert by == f'  from {anna.id}  "rude"'
    assert rude.startswith("  > ") and rude.endswith('"]0;owned2J Report 0000 é"')
    assert ">" not in oops and oops.endswith('"Anna"  (oops)')

    admin("dismiss", head.split()[1])
    assert admin("reports") == "There are no reports.\n"
    assert "No report" in admin("dismiss", head.split()[1], status=1)


async def test_a_banned_player_loses_their_seats_and_stays_out_until_unbanned(admin, enter):
    troll, anna = await enter("192.0.2.4", "100% Troll"), await enter("192.0.2.4", "100 Annas")
    room = await troll.create("devine")
    await anna.do("join", room=room)
    (found,) = admin("players", "100% tro").splitlines()
    assert found.split()[::2][:2] == [troll.id, "192.0.2.4"]

    assert admin("ban", troll.id, "--reason", "spam") == f"Banned {troll.id}.\n"
    assert await troll.closed() == 4003
    assert troll.inbox[-1]["code"] == "banned"
    assert len((await anna.next("room", host=anna.id))["seats"]) == 1
    assert await (await enter("192.0.2.5")).refused("hello", token=troll.token) == "banned"
    assert admin("bans").splitlines()[0].split()[::2] == [troll.id, '"spam"']

    admin("unban", troll.id)
    await enter("192.0.2.5", token=troll.token)
    assert "not on the list" in admin("unban", troll.id, status=1)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
async def test_players_are_found_through_case_and_accents_the_latest_first(
    kind, request, tmp_path, monkeypatch
):
    monkeypatch.setattr("tablee_server.admin.store.PLAYERS_AT_ONCE", 2)
    url = kind == "postgres" and request.getfixturevalue("database_url")
    db = Seeder(await Postgres.open(url, alone=True) if url else FlakySqlite(tmp_path))

    async def found(text, limit=50):
        return [player.name for player in await db.admin.players(text, limit)]

    try:
        for name in "Me\u0301lodie", "Дарья", "ELOI", "Anna", "Élodie":
            await db.person(name)
            db.clock.time += 1
        for text in "élo", "elo", "E\u0301LO":
            assert await found(text) == ["Élodie", "ELOI", "Me\u0301lodie"]
        assert await found("élo", limit=2) == ["Élodie", "ELOI"]
        assert (await found("дАР"), await found("\u0301")) == (["Дарья"], [])
    finally:
        await db.database.close()


async def test_a_ban_on_an_ipv6_address_covers_its_64(admin, enter):
    troll, other = await enter("2001:db8:0:1::7", "Troll"), await enter("2001:db8:0:2::7", "Anna")
    assert admin("ban", "2001:DB8:0:1::99") == "Banned 2001:db8:0:1::/64.\n"
    assert await troll.closed() == 4003
    assert await (await enter("2001:db8:0:1::8")).refused("hello", name="New") == "banned"
    await other.do("ping")
    admin("unban", "2001:db8:0:1::/64")
    await enter("2001:db8:0:1::8", "New")


async def test_a_player_can_be_banned_with_their_last_address(admin, enter, moderated):
    troll = await enter("192.0.2.6", "Troll")
    await enter("192.0.2.7", token=troll.token)
    assert admin("ban", troll.id, "--with-address") == f"Banned {troll.id} and 192.0.2.7.\n"
    await asyncio.to_thread(moderated.restart)
    assert await (await enter("192.0.2.7")).refused("hello", name="New") == "banned"
    await enter("192.0.2.6", "New")


@pytest.mark.parametrize("target", ["Troll", "192.0.2.0/24", "2001:db8::/32", "192.0.2.256"])
def test_what_is_neither_a_player_nor_an_address_is_not_banned(admin, target):
    assert "neither a player's id" in admin("ban", target, status=1)


async def test_an_announcement_reaches_everyone(admin, enter):
    players = [await enter("192.0.2.8", "Anna", codec=codec) for codec in ("json", "msgpack")]
    assert "at most 300 characters" in admin("announce", "x" * 301, status=1)
    admin("announce", "Arrêt à midi")
    for player in players:
        assert (await player.next("announcement"))["text"] == "Arrêt à midi"


async def test_a_wrong_secret_orders_nothing_and_cannot_be_tried_for_long(moderated, admin):
    async def attempt(secret):
        headers = {"Authorization": f"Bearer {secret}", "X-Forwarded-For": "192.0.2.9"}
        url = moderated.ws.removesuffix("ws") + "admin"
        async with websockets.connect(url, additional_headers=headers, proxy=None) as socket:
            return json.loads(await socket.recv())["code"]

    result = run("ban", "192.0.2.99", "--server", moderated.url, secret="not-the-right-secret")
    assert (result.exit_code, result.output) == (1, "That is not this server's admin_secret.\n")
    assert "192.0.2.99" not in admin("bans")
    assert [await attempt("wrong") for _ in range(10)] == ["wrong_password"] * 10
    assert await attempt(SECRET) == "rate_limited"
    assert SECRET not in moderated.log


def test_admin_is_off_without_a_secret(server):
    assert "Admin is off" in run("rooms", "--server", server.url).output


def test_the_command_says_what_it_lacks(moderated):
    assert "TABLEE_ADMIN_SECRET" in run("rooms", "--server", moderated.url, secret=None).output
    assert "not a server's address" in run("rooms", "--server", "no such thing").output


def test_the_secret_is_never_sent_in_the_clear_over_the_internet(monkeypatch):
    monkeypatch.setattr("tablee.admin.call._exchange", lambda *_: {"result": []})
    assert "in the clear" in run("rooms", "--server", "http://cards.example.org/").output
    assert run("rooms", "--server", "cards.example.org").output == "There are no open rooms.\n"


def test_the_settings_file_gives_both_the_server_and_the_secret(moderated, tmp_path):
    file = tmp_path / "tablee.toml"
    file.write_text(f'port = {moderated.port}\nadmin_secret = "{SECRET}"\n')
    assert run("announce", "Hello", "--config", str(file), secret=None).output == "Announced.\n"


async def test_each_remedy_and_each_list_works_from_the_command_line(admin, enter, moderated):
    anna, troll = await enter("192.0.2.20", "Annick"), await enter("192.0.2.21", "Vilain")
    room = await anna.create("devine")
    await troll.do("join", room=room)
    await anna.do("quick_match", game="49.3")
    await anna.do("create_tournament", game="devine", stages=1, title="Soirée")
    assert (
        admin("online", "annick") == f'{anna.id}  192.0.2.20  "Annick"  room {room}, queue 49.3\n'
    )
    assert len(admin("online", room.lower()).splitlines()) == 2
    assert anna.id in admin("queues") and '"Soirée"' in admin("tournaments")
    assert "no such pairs" in admin("pairs") and "Server  ok" in admin("status")

    assert 'from "Vilain" to "Paul"' in admin("rename", troll.id, "Paul")
    assert 'held name  "Vilain"' in admin("blocked")
    assert "--for must be a number and" in admin("mute", troll.id, "--for", "1", status=1)
    assert "until" in admin("mute", troll.id, "--for", "1h") and troll.id in admin("mutes")
    admin("unmute", troll.id)
    admin("ban", troll.id, "--for", "7d", "--message", "é" * 300, "--reason", "private")
    assert await troll.closed() == 4003
    assert troll.inbox[-1]["note"] == "é" * 300 and "private" not in str(troll.inbox)
    assert "Maintenance is on" in admin("maintenance", "ON") and "Maintenance is on" in admin(
        "status"
    )
    admin("maintenance", "off")
    actions = [
        line.split("  ")[2].split()[0] for line in admin("log", "--limit", "6").splitlines()[:6]
    ]
    assert actions == ["maintenance", "maintenance", "ban", "unmute", "mute", "rename"]
    assert "Vilain" not in moderated.log and "private" not in moderated.log


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_words_is_read_however_it_was_saved(tmp_path, encoding):
    text = '# Mots\r\n\r\n crétin \r\n"sale type",zut;flûte*\t\r\nœuf'
    (file := tmp_path / "words.txt").write_bytes(text.encode(encoding))
    assert read_words(file) == ["crétin", "sale type", "zut", "flûte*", "œuf"]


def test_a_long_list_is_blocked_whole_and_a_faulty_one_is_named(admin, tmp_path):
    (file := tmp_path / "words.txt").write_text(
        "\n".join(f"{'😀' * 55}{n}" for n in range(90)), "utf-8"
    )
    assert admin("block", "--file", str(file)) == "Blocked 90 words.\n"
    assert admin("blocked").count("😀" * 55) == 90
    for content, cause in (
        (b"a\n" + b"b" * 61, "Line 2"),
        (b"PK\x03\x04", "not plain text"),
        (b"", "Give"),
    ):
        file.write_bytes(content)
        assert cause in admin("block", "--file", str(file), status=1)
