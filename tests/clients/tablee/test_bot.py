"""Real `tablee bot` processes, on a real server."""

import asyncio
import os
import re
import shlex
import signal
import subprocess
from contextlib import suppress
from functools import partial

import psutil
import pytest
from typer.testing import CliRunner

from tablee.command import app
from tablee.online import rooms
from tablee.online.identity import default_token_file
from tablee.online.player import Player
from tablee.online.session import stay_online
from tablee.online.thinker import Thinker
from tablee_clients.sdk import connect
from tablee_engine.catalog import installed_games
from tablee_engine.records.replay import steps
from tests.harness import added_games
from tests.harness.paths import ROOT
from tests.harness.server import TABLEE, tablee_after
from tests.harness.waiting import until

EXAMPLES = ROOT / "clients/examples"
NOTING = """
from tablee_engine.devine.baseline import careful

def choose(knowledge, legal, rng):
    with open("told", "a") as file:
        print(repr(knowledge), file=file)
    return careful(knowledge, legal, rng)
"""
FAULTY = """
import os

def choose(knowledge, legal, rng):
    if knowledge.options.lives:
        raise LookupError("No plan for lives.")
    if knowledge.options.diamonds and not os.path.exists("hung"):
        open("hung", "w").close()
        sum(range(10**10))  # No other thread runs meanwhile.
    if knowledge.options.diamonds and not os.path.exists("died"):
        open("died", "w").close()
        os._exit(0)
    return legal[0] if len(legal) < 4 else legal[2]
"""
SLOW = """
import time

calls = []

def choose(held, legal, rng):
    calls.append(held)
    if held:
        held.touch()
    while held and held.exists():
        time.sleep(0.01)
    return len(calls)
"""


class Bot:
    def __init__(self, folder, arguments, env):
        self.log, self.folder, self.arguments = folder / "log", folder, arguments
        self.env = os.environ | {"XDG_DATA_HOME": str(folder), "PYTHONIOENCODING": "ascii"} | env
        self.start()

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*TABLEE, "bot", *self.arguments],
                cwd=self.folder,
                env=self.env,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def says(self, text):
        await until(lambda: text in self.log.read_text(), self.log.read_text)

    async def ends(self):
        return await asyncio.to_thread(self.process.wait, 60)

    async def kill(self):
        """It alone: its worker must follow by itself."""
        children = psutil.Process(self.process.pid).children()
        self.process.kill()
        await self.ends()
        await until(lambda: all(map(has_ended, children)))


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.fixture
def run_bot(tmp_path):
    bots = []

    def run(*arguments, **env):
        bots.append(Bot(tmp_path, arguments, env))
        return bots[-1]

    yield run
    for bot in bots:
        bot.process.kill()
        bot.process.wait()


def briskly(update):
    return {"kind": "bank"} if {"kind": "bank"} in update.legal else update.legal[0]


async def invite(host, name, options=None, game="devine"):
    async def listed():
        return [program for program in await host.programs(game) if program.name == name]

    [program] = await until(listed)
    room = await host.create(game, options)
    await room.invite(program.player)
    return room


async def played(room):
    await room.start()
    await room.play(briskly)
    return await room.record()


def told_in_the_arena(record, seat):
    game, moves = installed_games()[record.game], [move.action for move in record.moves]
    seed, seats = bytes.fromhex(record.seed), len(record.players)
    states = [s.state for s in steps(game, record.options, seats, record.match, seed, moves)]
    return {repr(game.knowledge(state, seat)) for state in states if game.turn(state) == seat}


async def test_it_knows_what_the_arena_tells_and_plays_on_through_a_kill_of_each(
    serve, run_bot, online, tmp_path
):
    server = serve("--no-rate-limits", password="sésame")
    server.kill()
    (tmp_path / "noting.py").write_text(NOTING)
    bot = run_bot(server.url, "devine", "noting.py:choose", "--name=Zoé", TABLEE_PASSWORD="sésame")
    await bot.says("Trying again.")
    server.start()
    with pytest.raises(ValueError, match="needs its password"):
        await online(server.url, partial(rooms.take_invitations, rooms=1))
    async with connect(server.url, "Léa 🎲", password="sésame") as host:
        variants = [{"lives": True, "revolver": True}, {"diamonds": True, "deck": [1, 2, 3] * 5}]
        tables = [await invite(host, "Zoé", options) for options in variants]
        for room in tables:
            await room.start()
            async for update in room.updates():
                if update.legal and update.seq > 4:
                    break
                if update.legal:
                    await room.move(update, briskly(update))
        server.restart()
        await asyncio.gather(*(room.play(briskly) for room in tables))
        records = [await room.record() for room in tables]
        records += await asyncio.gather(*map(played, tables))
        told = set((tmp_path / "told").read_text().splitlines())
        assert told == set().union(*(told_in_the_arena(record, 1) for record in records))
        await bot.says(r'"L\xe9a \U0001f3b2"')

        room = tables[0]
        await room.start()
        async for update in room.updates():
            if update.legal and update.view["pile_size"] < 11:
                break
            if update.legal:
                await room.move(update, briskly(update))
        await bot.kill()
        bot.start()
        await room.play(briskly)
        records.append(await room.record())
        assert {move.by for record in records for move in record.moves} == {"player"}

    os.killpg(bot.process.pid, signal.SIGINT)
    assert await bot.ends() == 0
    assert bot.log.read_text().endswith("Stopped.\n") and "Traceback" not in bot.log.read_text()


async def test_a_function_that_raises_hangs_or_dies_holds_up_nobody(server, run_bot, tmp_path):
    (tmp_path / "faulty.py").write_text(FAULTY)
    bot = run_bot(server.url, "devine", "faulty.py:choose", "--name=Faulty", "--timeout=1")
    async with connect(server.url, "Léa") as host:
        variants = [{"lives": True}, {"diamonds": True}, {}]
        tables = [await invite(host, "Faulty", options) for options in variants]
        await asyncio.gather(*map(played, tables))
    log = bot.log.read_text()
    failures = [log.count(f"{room.code}: faulty.py:choose failed in match 1") for room in tables]
    assert failures[0] == 3 and failures[1] >= 2
    for words in ("LookupError: No plan", "the rest of the match", "--timeout", "process died"):
        assert words in log
    assert "tablee_engine" not in log


async def test_the_pages_example_is_invited_and_a_ban_ends_it(serve, run_bot, tmp_path):
    server = serve("--no-rate-limits", admin_secret="a secret that is long enough")
    page = (ROOT / "docs/your-own-bot.md").read_text("utf-8")
    _, *arguments = shlex.split(re.search(r"^tablee bot (localhost .*)", page, re.MULTILINE)[1])
    (tmp_path / "brain.py").write_bytes((EXAMPLES / "brain.py").read_bytes())
    bot = run_bot(server.url, *arguments)
    async with connect(server.url, "Léa") as host:
        room = await invite(host, arguments[-1])
        await played(room)
    line = ["admin", "ban", room.state.seats[1].player, "--server", server.url]
    secret = {"TABLEE_ADMIN_SECRET": "a secret that is long enough"}
    await asyncio.to_thread(CliRunner().invoke, app, line, env=secret)
    assert await bot.ends() == 1
    assert "banned" in (log := bot.log.read_text()).splitlines()[-1] and "failed" not in log


async def test_a_second_process_is_refused_until_the_first_has_stopped(server, run_bot, tmp_path):
    line = server.url, "devine", "easy", "--name=Twice", f"--token-file={tmp_path / 'twice.json'}"
    first = run_bot(*line)
    await first.says("Taking invitations")
    second = await asyncio.to_thread(subprocess.run, [*TABLEE, "bot", *line], capture_output=True)
    assert second.returncode == 1 and b"already running" in second.stderr
    first.process.terminate()
    assert await first.ends() == 0 and first.log.read_text().endswith("Stopped.\n")
    first.start()
    await first.says("Taking invitations")


@pytest.mark.parametrize("screen", ["tournament/", ""])
async def test_a_tournaments_link_enters_it_to_the_end(server, run_bot, screen):
    async with connect(server.url, "Léa") as host:
        tournament = await host.create_tournament("49.3", 1)
        link = tournament.link.replace("tournament/", screen)
        bot = run_bot(link, "49.3", f"{EXAMPLES / 'deputy.py'}:choose", "--name=Deputy")
        await tournament.until(lambda state: len(state.standings) == 2)
        await tournament.start_stage()
        await tournament.play(briskly)
    assert await bot.ends() == 0
    assert " is over: rank " in (log := bot.log.read_text()) and "failed" not in log


async def test_a_game_that_is_not_installed_beside_it_is_played_in_plain_data(
    serve, run_bot, tmp_path
):
    (site := tmp_path / "site").mkdir()
    server = serve("--no-rate-limits", env=added_games.install(site))
    source = "def choose(view, legal, rng):\n return {'kind': 'pick', 'card': min(view['hand'])}"
    (tmp_path / "low.py").write_text(source)
    async with connect(server.url, "Léa") as host:
        room = await host.create("lowball")
        bot = run_bot(room.link, "lowball", "low.py:choose", "--name=Low")
        await room.until(lambda state: len(state.seats) == 2)
        await room.add_bot()
        first, second = (move.action["card"] for move in (await played(room)).moves[1::3])
        await room.request("remove", player=room.state.seats[1].player)
    assert await bot.ends() == 0 and first < second
    assert "plain dicts" in (log := bot.log.read_text()) and "failed" not in log


class Scripted(Thinker):
    """In the tests' own process, where what matters is the room. It waits for `go`."""

    def __init__(self):
        super().__init__("devine", "scripted", 1)
        self.go = asyncio.Event()
        self.go.set()

    async def choose(self, knowledge, legal, wanted):
        await self.go.wait()
        return 2 if len(legal) == 4 else 0


@pytest.fixture
async def online(tmp_path):
    tasks = []

    def start(url, work, game="devine", thinker=None):
        player = Player(game, thinker or Scripted())
        running = stay_online(url, "Robot", tmp_path / "token.json", None, player, work)
        tasks.append(asyncio.create_task(running))
        return tasks[-1]

    yield start
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_by_a_rooms_link_it_waits_for_a_seat_stays_ready_and_never_keeps_the_hosts_role(
    server, online
):
    async with connect(server.url, "Léa") as host:
        room = await host.create("devine")
        await room.start()
        bot = online(server.url, partial(rooms.go_to_room, code=room.code))
        await room.play(briskly)
        await room.until(lambda state: len(state.seats) == 2)
        await played(room)
        await room.until(lambda state: state.status == "finished" and state.seats[1].ready)
        pushes, me = host.pushes(), host.welcome.player
        await room.request("configure", host=room.state.seats[1].player)
        assert [(await anext(pushes)).host == me for _ in range(2)] == [False, True]
        await room.request("configure", game="49.3")
        with pytest.raises(ValueError, match=r"is '49\.3', and this bot plays 'devine'"):
            await bot
        await room.until(lambda state: len(state.seats) == 1)


async def test_a_link_to_another_game_or_to_a_given_seat_ends_it_and_disturbs_nobody(
    server, online
):
    async with connect(server.url, "Léa") as host:
        room = await host.create("devine")
        await played(room)
        with pytest.raises(ValueError, match="game there is 'devine'"):
            await online(server.url, partial(rooms.go_to_room, code=room.code), "49.3")
        await host.request("ping")
        assert room.state.status == "finished"

        tournament = await host.create_tournament("devine", 1)
        async with connect(tournament.link, "Ben") as ben:
            entered = await ben.join_tournament()
            await tournament.start_stage()
            table = await anext(tournament.rooms())
            await asyncio.gather(table.play_all(briskly), entered.play(briskly))
        with pytest.raises(ValueError, match="Use the tournament's link"):
            await online(server.url, partial(rooms.go_to_room, code=table.code))


async def test_a_move_that_is_no_longer_awaited_does_not_load_the_bot_again(tmp_path):
    (tmp_path / "slow.py").write_text(SLOW)
    thinker, held = Thinker("devine", f"{tmp_path / 'slow.py'}:choose", 60), tmp_path / "held"
    try:
        await thinker.start()
        dropped = asyncio.create_task(thinker.choose(held, [0, 1], lambda: True))
        await until(held.exists)
        dropped.cancel()
        await asyncio.wait([dropped])
        held.unlink()
        assert await thinker.choose(None, [0, 1, 2], lambda: True) == 2
    finally:
        thinker.stop()


async def test_it_takes_its_seat_back_from_a_stand_in(serve, online):
    idle = "from tablee_server.rooms.model import presence; presence.IDLE_GRACE = 0"
    server = serve("--no-rate-limits", command=tablee_after(idle), bot_delay=0.3)
    async with connect(server.url, "Léa") as host:
        room, thinker = await host.create("devine", {"first": 1}), Scripted()
        thinker.go.clear()
        online(server.url, partial(rooms.go_to_room, code=room.code), thinker=thinker)
        await room.until(lambda state: len(state.seats) == 2)
        await room.start()
        await room.request("stand_in", player=room.state.seats[1].player)
        await until(lambda: room.update.turn == 0)
        thinker.go.set()
        await room.play(briskly)
        movers = [move.by for move in (await room.record()).moves if move.seat == 1]
    assert (movers[0], movers[-1]) == ("stand_in", "player")


async def test_it_ends_on_what_trying_again_would_not_mend(server, online, tmp_path):
    invited = partial(rooms.take_invitations, rooms=1)
    async with connect(server.url, "Léa", token_file=tmp_path / "token.json") as host:
        with pytest.raises(ValueError, match="holds a person's identity"):
            await online(server.url, invited)
        (tmp_path / "token.json").unlink()
        with pytest.raises(ValueError, match=r"no game 'chess'. It has: devine, 49\.3"):
            await online(server.url, invited, "chess")
        with pytest.raises(ValueError, match="room"):
            await online(server.url, partial(rooms.go_to_room, code="ABC234"))
        tournament = await host.create_tournament("49.3", 1)
        with pytest.raises(ValueError, match=r"game there is '49\.3'"):
            await online(server.url, partial(rooms.go_to_tournament, code=tournament.code))
        await tournament.request("join_tournament")
        assert len(tournament.state.standings) == 1


async def test_the_released_server_is_said_to_be_too_old(serve, release, online):
    with pytest.raises(ValueError, match="too old"):
        await online(serve(env=release.env).url, partial(rooms.take_invitations, rooms=1))


@pytest.mark.parametrize(
    ("address", "name", "fault"),
    [
        ("127.0.0.1:1/#me/secret", "Zoé", "offers no seat"),
        ("127.0.0.1:1/#watch/ABC234", "Zoé", "offers no seat"),
        ("not an address", "Zoé", "is not a server's address"),
        ("127.0.0.1:1", " ", "--name: must not be blank"),
    ],
)
def test_a_wrong_line_is_told_what_is_wrong(address, name, fault):
    result = CliRunner().invoke(app, ["bot", address, "devine", "easy", "--name", name])
    assert result.exit_code == 2 and fault in result.output and "secret" not in result.output


def test_every_name_has_a_token_file_of_its_own_on_any_system():
    files = [default_token_file(name) for name in ("Zoé", "zoé", "Zoè", "../CON", "a:b")]
    assert len({file.name.lower() for file in files}) == 5
    assert {file.parent.name for file in files} == {"bots"}
    assert all(re.fullmatch(r"\w*-\w+\.json", file.name) for file in files)
