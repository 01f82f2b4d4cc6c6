"""Makes every query that the stores have, and records each with the line that made it."""

import sys
import time
from collections import Counter
from contextlib import aclosing
from types import SimpleNamespace
from typing import NamedTuple

from msgspec.structs import replace

from tablee_protocol.messages.play import Move
from tablee_server.db.expiry import DAY_MS, expire
from tablee_server.db.schema import VERSION
from tablee_server.features.history.export import finished_matches
from tablee_server.features.moderation.report_store import closing
from tablee_server.features.moderation.store import lapsing, releasing, unbanning
from tablee_server.features.moderation.words import name_keys
from tablee_server.features.players.store import hashed
from tablee_server.features.tournaments.daily.store import Score
from tablee_server.rooms.renaming import NameReplacer
from tablee_server.rooms.results import RoomResults
from tablee_server.runtime.events import EventBus
from tests.harness.stores import DAY, TOURNAMENT, Seeder


class Query(NamedTuple):
    kind: str
    """`read`, `scan` or `write`."""
    sql: str
    arguments: tuple
    seconds: float
    place: tuple[str, int]


class Recording:
    """Stands before a database."""

    format = VERSION

    def __init__(self, database):
        self.queries, self._database = [], database

    def read(self, sql, *arguments):
        return self._record("read", [(sql, arguments)], self._database.read(sql, *arguments))

    def scan(self, sql, *arguments):
        return self._record("scan", [(sql, arguments)], self._database.scan(sql, *arguments))

    def write(self, *statements):
        parts = [(statement.sql, statement.arguments) for statement in statements]
        return self._record("write", parts, self._database.write(*statements))

    def _record(self, kind, parts, work):
        caller = sys._getframe(2)
        place = caller.f_code.co_filename, caller.f_lineno

        async def timed():
            began = time.perf_counter()
            result = await work
            took = time.perf_counter() - began
            self.queries += [Query(kind, *part, took, place) for part in parts]
            return result

        return timed()


async def _rename(db):
    """Eve's renaming is pending, and she is in no room."""
    spawned = []
    tasks = SimpleNamespace(spawn=spawned.append)
    await NameReplacer(db.database, None, db.rooms, db.hooks, EventBus(), db.clock, tasks).resume()
    for work in spawned:
        await work


async def every_query(database, player="anna", expire_all=True):
    """`player` is whose rooms and matches are asked for, and who is deleted at the end."""
    db = Seeder(recording := Recording(database))
    await db.fill()
    await db.started("Anna")
    room = await db.move(await db.started("Anna", "Ben"))
    await db.rooms.load(room.code)
    await db.rooms.has_code(room.code)
    await db.rooms.setup(room.code)
    await db.rooms.replace_name_in(room.code, "ben", "?")
    room = await db.finish(replace(room, revision=room.revision + 1))
    await db.rooms.load(room.code)
    await db.rooms.was_played("anna", Move(room=room.code, seq=1, action={"kind": "pass"}))
    await db.matches.record_of(await db.matches.require(await db.matches.find(room.code, None)))
    await db.matches.summary(room.match.id)
    await db.matches.review(room.match.id, 0, 1)

    await db.rooms.count_active(player, 50)
    for ask in (
        *(db.rooms.seated_in, db.rooms.turns, db.rooms.all_of, db.matches.played_by),
        *(
            db.ratings.of,
            db.players.exists,
            db.players.with_token,
            db.players.last_visit,
            db.admin.player,
        ),
    ):
        await ask(player)
    await db.matches.played_by(player, f"{db.clock.date()}-{room.match.id}")
    await db.players.note_visit(zoe := await db.person("Zoé"))
    await db.players.rename(zoe, "Zoé B.")
    await db.players.replace_token("zoé", hashed("token of Zoé"), hashed("another"))
    await db.ratings.best("devine")
    await db.moderation.bans_on(player, "192.0.2.1")
    await db.tickets.renew(["anna"], 0, 5)
    await db.tickets.withdraw("anna")

    await db.tournaments.require(TOURNAMENT)
    await db.tournaments.running()
    await db.tournaments.of(player)
    await db.tournaments.count_active(player, TOURNAMENT, 0, 10)
    results = RoomResults(recording)
    for ask in results.finished, results.still_open, results.movers:
        await ask([room.code, "ABCDEF"])
    daily = await db.daily.find("devine", DAY)
    await db.daily.count((await db.daily.attempt(daily, "anna"))._replace(score=Score(1, -2)))
    await db.daily.save_bots(daily, {})
    await db.daily.owner_of(room.code)
    await db.daily.uncounted(0)
    await db.daily.tally(daily)
    await db.daily.best(daily)

    for ask in (
        *(db.moderation.bans, db.reports.list_open, db.reports.list_closed, db.ratings.pairs),
        *(db.admin.rooms, db.admin.waiting, db.admin.tournaments, db.admin.log),
    ):
        await ask(50)
    for ask in (
        *(db.moderation.first_ban_end, db.moderation.mutes, db.moderation.blocked),
        *(db.moderation.notices, db.reports.count_open),
    ):
        await ask()
    await db.admin.players("an", 50)
    await db.moderation.holds_on(name_keys("Eve"), player)
    await db.moderation.held_names(0, 50)
    await db.reports.find("r")
    await db.reports.reported_names("eve", 10)
    await recording.write(closing("eve", 5), lapsing("bans", 5), releasing("zoe"), unbanning("eve"))
    await _rename(db)
    async with aclosing(finished_matches(recording, None, 0, 2**60, 0)) as exported:
        await anext(exported)
    await db.moderation.banned_in_rooms()
    await db.players.deleted_in_rooms()
    await db.rooms.never_pausing()
    [seat async for seat in db.rooms.departed_seats()]

    await db.players.forget(player, await db.players.token_hash(player))
    await db.names.finish()
    date = db.clock.date() + 2 * DAY_MS if expire_all else 0
    await expire(recording, db.hooks.expiries, date, Counter(), db.clock)
    return recording.queries
