"""Stores over any database, and rooms to put in them, with no server around."""

from datetime import date
from random import Random

from msgspec.structs import replace

from tablee_engine.catalog import installed_games
from tablee_server.admin.store import AdminStore, LogEntry, appending_to_log
from tablee_server.db.database import Statement
from tablee_server.db.hooks import DataHooks
from tablee_server.features.history.store import MatchStore
from tablee_server.features.matchmaking.store import Ticket, TicketStore
from tablee_server.features.moderation import store as moderation
from tablee_server.features.moderation.report_store import FiledReport, ReportStore
from tablee_server.features.players.store import Player, PlayerStore
from tablee_server.features.ratings.store import RatingStore
from tablee_server.features.tournaments.daily.store import DailyPlan, DailyStore, attempting
from tablee_server.features.tournaments.model import Entrant, Plan, Stage, Table, Tournament
from tablee_server.features.tournaments.store import TournamentStore, changing
from tablee_server.rooms.erasure import NameEraser
from tablee_server.rooms.expiry import room_expiries
from tablee_server.rooms.held_back import hold_back
from tablee_server.rooms.model import hosting, match
from tablee_server.rooms.model.room import RoomConfig, Seat
from tablee_server.rooms.renaming import replacing
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.events import EventBus
from tests.harness.application import ManualClock

TOURNAMENT, DAY = "TTTTTT", date(2027, 1, 15)


class Seeder:
    """Everything is kept for a day. Unless it is `guarded`, rooms may seat unknown players."""

    def __init__(self, database, guarded=False, seed=0):
        self.database, self.hooks = database, DataHooks()
        self.config, self.clock = (
            RoomConfig(installed_games(), Random(seed).randbytes),
            ManualClock(),
        )
        self.rooms = RoomStore(database, self.hooks, EventBus(), self.config, self.clock)
        self.names = NameEraser(database, self.hooks, self.clock)
        self.hooks.expiries.extend(room_expiries(1, 1))
        self.moderation = moderation.ModerationStore(database, self.hooks)
        self.reports = ReportStore(database, self.hooks, 1)
        self.admin = AdminStore(database, self.hooks, 1)
        self.players = PlayerStore(database, self.hooks, 1)
        self.ratings = RatingStore(database, self.hooks, opponents_needed=1)
        self.matches = MatchStore(database, self.hooks, self.clock)
        self.tickets = TicketStore(database, self.hooks)
        self.tournaments = TournamentStore(database, self.hooks, 1, 1)
        self.daily = DailyStore(database, self.hooks, 1)
        if not guarded:
            self.hooks.on_seat.clear()

    async def person(self, name, address="192.0.2.1"):
        player = Player(name.lower(), name, address, self.clock.date())
        await self.players.create(player, f"token of {name}")
        return player

    async def ban(self, target, reason="", since=0):
        await self.database.write(*moderation.banning(moderation.Sanction(target, reason, since)))

    def draft(self, *names, game="devine"):
        seats = tuple(Seat(name.lower(), name) for name in names)
        return hosting.new_room(self.config, game, seats=seats, host=seats[0].player)

    async def started(self, *names, game="devine", rated=False):
        await self.rooms.create(room := self.draft(*names, game=game))
        return await self.change(room, match.deal(room, rated).room)

    async def change(self, before, after, move=None):
        after = replace(after, revision=before.revision + 1)
        await self.rooms.commit(before, after, move)
        return after

    async def move(self, room, index=0, by="player"):
        decision = match.move_for(room, room.turn, room.game.legal(room.match.state)[index], by, 0)
        return await self.change(room, decision.room, decision.move)

    async def finish(self, room):
        while room.playing:
            room = await self.move(room)
        return room

    async def fill(self):
        """Put something in every table."""
        await self.person("Anna")
        room = await self.finish(await self.started("Anna", "Léa 🂡", rated=True))
        await self.person("Léa 🂡")
        due, credits = await self.ratings.next_to_count(), {(0, 1): 7.0, (1, 0): 7.0}
        await self.ratings.count(due, {0: 0.1, 1: -0.1}, {"minority": 0.3}, credits)
        await self.matches.save_review(room.match.id, [])
        await self.tickets.issue(Ticket("anna", "Anna", "devine", 1), 2)
        await self.database.write(Statement("INSERT INTO erasures VALUES ('eve')", ()))
        await self.ban("eve", since=3)
        await self.database.write(
            moderation.muting(moderation.Sanction("eve", "", 3)),
            *moderation.blocking([moderation.Blocked("zut", False, "Zut")]),
            moderation.holding(moderation.HeldName("eve", "Eve", "eve", 4)),
            moderation.posting(moderation.StoredNotice("announcement", "Hello", 3, 4)),
            *replacing("eve", "Ève"),
            appending_to_log(LogEntry(3, "192.0.2.9", "ban", "eve", {})),
        )
        await self.reports.file(FiledReport("r", 4, room.code, "anna", "eve", "Eve", None, []))
        plan, anna = Plan({}, 1, 30, 2, False, False), Entrant("anna", "Anna", 5, "entered")
        waiting = Tournament(TOURNAMENT, "devine", plan, "anna", "Soirée", {"anna": anna})
        stage = Stage(1, (Table(room.code, ("anna", None), 0),))
        await self.tournaments.create(waiting, 6)
        await self.tournaments.create(replace(waiting, code="UUUUUU"), 6)
        await self.tournaments.write(
            changing(waiting, replace(waiting, status="finished", stages=(stage,)), 7)
        )
        await self.daily.create("devine", DAY, 8, "00", DailyPlan({}, 2, 4))
        daily = await self.daily.find("devine", DAY)
        await self.database.write(attempting(daily, "anna", room.code), hold_back(room.code, 8))
        await self.database.write(attempting(daily, "eve", "VVVVVV"))

    async def count(self, table):
        return (await self.database.read(f"SELECT count(*) FROM {table}"))[0][0]
