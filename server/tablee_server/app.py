"""Wires every part of the server together. The tests build this same `Application`."""

from collections.abc import Callable, Coroutine, Mapping
from random import Random
from typing import Any

from tablee_engine.game import AnyGame
from tablee_server.admin.endpoint import AdminEndpoint
from tablee_server.admin.listings import Listings
from tablee_server.admin.nodes import Nodes
from tablee_server.admin.samples import Sampler
from tablee_server.admin.service import AdminService
from tablee_server.admin.store import AdminStore
from tablee_server.api.quotas import SHARES_IN_MEMORY, Quotas
from tablee_server.api.router import Router, Scope
from tablee_server.api.routes import route_table
from tablee_server.api.sessions import Sessions
from tablee_server.config.settings import Settings
from tablee_server.db.database import Database
from tablee_server.db.hooks import DataHooks
from tablee_server.db.sqlite import Sqlite
from tablee_server.features.backups import ScheduledBackups
from tablee_server.features.bots import BotService
from tablee_server.features.chat import ChatService
from tablee_server.features.hints import HintService
from tablee_server.features.history.replays import ReplayService
from tablee_server.features.history.reviews import ReviewService
from tablee_server.features.history.service import HistoryService
from tablee_server.features.history.store import MatchStore
from tablee_server.features.lobby import LobbyService
from tablee_server.features.matchmaking.service import Matchmaker
from tablee_server.features.matchmaking.store import TicketStore
from tablee_server.features.moderation.bans import BanService
from tablee_server.features.moderation.blocklist import BlocklistService
from tablee_server.features.moderation.cache import ModerationCache
from tablee_server.features.moderation.mutes import MuteService
from tablee_server.features.moderation.names import NameService
from tablee_server.features.moderation.notices import NoticeService
from tablee_server.features.moderation.report_store import ReportStore
from tablee_server.features.moderation.reports import ReportService
from tablee_server.features.moderation.store import ModerationStore
from tablee_server.features.players.service import PlayerService
from tablee_server.features.players.store import PlayerStore
from tablee_server.features.players.tokens import TokenService
from tablee_server.features.programs.bookings import Bookings
from tablee_server.features.programs.directory import ProgramDirectory
from tablee_server.features.programs.invitations import InvitationService
from tablee_server.features.programs.listings import ListingService
from tablee_server.features.qr import QrService
from tablee_server.features.ratings.service import RatingService
from tablee_server.features.ratings.store import RatingStore
from tablee_server.features.retention import Retention
from tablee_server.features.tournaments.changes import TournamentChanges
from tablee_server.features.tournaments.daily.bots import DailyBots
from tablee_server.features.tournaments.daily.service import DailyService
from tablee_server.features.tournaments.daily.store import DailyStore
from tablee_server.features.tournaments.followers import Followers
from tablee_server.features.tournaments.service import TournamentService
from tablee_server.features.tournaments.stages import StageService
from tablee_server.features.tournaments.store import TournamentStore
from tablee_server.http.router import HttpRouter
from tablee_server.http.site import Website, site
from tablee_server.rooms.counting import count_matches
from tablee_server.rooms.erasure import NameEraser
from tablee_server.rooms.expiry import room_expiries
from tablee_server.rooms.model.room import RoomConfig
from tablee_server.rooms.names import follow_names
from tablee_server.rooms.recovery import keep_rooms_running
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.removal import PlayerRemover
from tablee_server.rooms.renaming import NameReplacer
from tablee_server.rooms.results import RoomResults
from tablee_server.rooms.service import RoomService
from tablee_server.rooms.store import RoomStore
from tablee_server.rooms.topology import Topology
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.tasks import Tasks
from tablee_server.runtime.worker_pool import WorkerPool
from tablee_server.transport.addresses import Addresses
from tablee_server.transport.listener import Listener

FINISH_SECONDS = 0.7
GOODBYE_SECONDS = 0.3
STRANDED = "This node is cut off from its cluster. Reconnect."


class Application:
    """The whole server but for its listening socket. It is handed its time and its chance."""

    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, AnyGame],
        web: Website,
        database: Database,
        topology: Topology,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
        lan_urls: Callable[[], tuple[str, ...]] = tuple,
    ) -> None:
        self._topology, self._clock = topology, clock
        self.events = events = topology.events
        self.tasks = tasks = Tasks()
        self._pool = pool = WorkerPool(settings.bot_workers, clock)
        hooks, quotas = DataHooks(), Quotas(settings, clock)
        self.budgets = budgets = quotas.budgets

        # What the operator has decided, which rooms and features obey
        moderation = ModerationStore(database, hooks)
        self._cache = cache = ModerationCache(moderation, events, clock, bool(settings.bus))
        mutes = MuteService(moderation, cache, events, clock)
        blocklist = BlocklistService(moderation, cache, mutes)
        notices = NoticeService(moderation, cache, mutes, events, clock, tasks)

        # Rooms
        config = RoomConfig(
            games,
            random_bytes,
            public=settings.public,
            free_text=settings.free_text,
            bot_delay=settings.bot_delay,
            watchers_per_room=settings.limit(settings.watchers_per_room),
        )
        room_store = RoomStore(database, hooks, events, config, clock)
        hooks.expiries.extend(room_expiries(settings.keep_rooms_days, settings.keep_records_days))
        bots = BotService(pool, Random(random_bytes(16)))
        self.registry = registry = RoomRegistry(
            topology.own_rooms(room_store),
            bots,
            budgets,
            events,
            clock,
            tasks,
            max_rooms=settings.limit(settings.max_rooms),
            rooms_per_address=settings.limit(SHARES_IN_MEMORY * settings.rooms_per_player),
        )
        dispatcher = topology.dispatcher(registry, budgets, tasks)
        rooms_per_player = settings.limit(settings.rooms_per_player)
        may_start = notices.require_no_maintenance
        rooms = RoomService(config, room_store, registry, dispatcher, rooms_per_player, may_start)
        eraser = NameEraser(database, hooks, clock)
        remover = PlayerRemover(rooms, room_store, eraser, events, clock, tasks)
        replacer = NameReplacer(database, rooms, room_store, hooks, events, clock, tasks)
        follow_names(registry, events)
        count_matches(games, events)

        # Features
        report_store = ReportStore(database, hooks, settings.keep_reports_days)
        names = NameService(moderation, report_store, cache, blocklist, mutes, replacer, clock)
        bans = BanService(moderation, cache, remover, hooks, clock)
        player_store = PlayerStore(database, hooks, settings.keep_players_days)
        players = PlayerService(
            player_store,
            room_store,
            remover,
            bans.require_not_banned,
            names.may_take,
            quotas.wrong_guesses,
            games,
            hooks,
            events,
            settings,
            clock,
        )
        chat = ChatService(blocklist.require_may_write, rooms.running_here, events, settings, clock)
        reports = ReportService(report_store, cache, chat.lines, clock)
        rating_store = RatingStore(database, hooks, settings.leaderboard_opponents)
        ratings = RatingService(rating_store, rooms, games, events, clock, tasks)
        match_store = MatchStore(database, hooks, clock)
        programs = ProgramDirectory(events, shared_out=settings.public and settings.rate_limits)
        bookings = Bookings(programs, rooms, events, clock, tasks)

        results, keep_days = RoomResults(database), settings.keep_records_days
        tournament_store = TournamentStore(database, hooks, settings.keep_rooms_days, keep_days)
        changes = TournamentChanges(tournament_store, events, clock)
        stages = StageService(
            tournament_store,
            changes,
            rooms,
            results,
            games,
            random_bytes,
            budgets,
            events,
            clock,
            tasks,
        )
        followers = Followers(tournament_store, config.watchers_per_room, events, clock, tasks)
        tournaments = TournamentService(
            tournament_store,
            changes,
            stages,
            followers,
            rooms,
            games,
            blocklist.require_may_write,
            quotas.wrong_guesses,
            settings.limit(settings.tournaments_per_player),
            random_bytes,
            clock,
        )
        daily_store = DailyStore(database, hooks, keep_days)
        daily = DailyService(
            daily_store,
            DailyBots(daily_store, bots.choose, bots.think_hard, tasks),
            rooms,
            results,
            games,
            settings.zone,
            random_bytes,
            hooks,
            events,
            clock,
            tasks,
        )

        self.routes = route_table(
            settings,
            quotas,
            rooms=rooms,
            players=players,
            tokens=TokenService(player_store, bans.require_not_banned, events, clock, tasks),
            chat=chat,
            hints=HintService(bots.think_hard, settings, clock),
            history=HistoryService(
                match_store,
                room_store,
                rating_store.of,
                tournament_store.of,
                player_store.last_visit,
            ),
            replays=ReplayService(match_store, games),
            reviews=ReviewService(match_store, games, pool, budgets, settings, clock, tasks),
            lobby=LobbyService(events, clock),
            matchmaker=Matchmaker(
                TicketStore(database, hooks), rooms, games, budgets, events, clock, tasks
            ),
            ratings=ratings,
            reports=reports,
            qr=QrService(),
            listings=ListingService(
                programs, games, rooms_per_player, budgets, events, clock, tasks
            ),
            invitations=InvitationService(programs, bookings, events, clock),
            tournaments=tournaments,
            daily=daily,
        )
        self._background: list[Callable[[], Coroutine[Any, Any, None]]] = [
            lambda: keep_rooms_running(rooms, room_store, topology, clock),
            lambda: Retention(database, hooks, clock).run(topology.in_charge),
            ratings.run,
            cache.run,
            lambda: stages.run(topology.in_charge),
        ]
        backups = None
        if settings.backup_hours and isinstance(database, Sqlite):
            backups = ScheduledBackups(database.back_up, settings, clock)
            self._background.append(backups.run)

        def faults() -> dict[str, str | None]:
            scheduled = {"backups": backups.fault} if backups else {}
            return {"storage": database.fault, **scheduled, **topology.faults()}

        # The ways in
        # Given last, since these handlers belong to features that were themselves given rooms.
        registry.handlers = {
            kind: route.handler for kind, route in self.routes.items() if route.scope is Scope.ROOM
        }
        router = Router(self.routes, dispatcher, quotas, tasks)
        self.sessions = Sessions(router, quotas, dispatcher, events, clock, settings.hello_seconds)
        admin_store = AdminStore(database, hooks, settings.keep_reports_days)
        sampler, admit = Sampler(clock), None
        nodes = Nodes(topology, self.sessions, registry, sampler, faults, clock)
        listings = Listings(
            admin_store, nodes, moderation, report_store, rating_store, mutes, notices, games, clock
        )
        self.admin = AdminService(
            admin_store,
            listings,
            reports,
            bans,
            mutes,
            names,
            blocklist,
            notices,
            rooms,
            changes,
            clock,
        )
        if settings.admin_secret:
            admit = AdminEndpoint(settings.admin_secret, self.admin, tasks, clock).admit
            self._background.append(sampler.run)
        pages = site(web, games, settings, lan_urls, faults)
        addresses = Addresses(settings.proxies, settings.origins)
        http = HttpRouter(pages, self.sessions, addresses, settings.base_path, clock, admit)
        self.listener = Listener(http, addresses, budgets, settings, clock)

    async def start(self) -> None:
        """Raises `CannotStart`. Call `stop` even then."""
        await self._topology.join(self._clock, lambda: self.listener.close_all(STRANDED))
        # Before anyone can come.
        await self._cache.load()
        for job in self._background:
            self.tasks.spawn(job())

    async def stop(self) -> None:
        """Rooms finish what is in flight and are handed over, and only then are players told."""
        await self.registry.stop(FINISH_SECONDS)
        await self._topology.leave()
        await self.listener.close(GOODBYE_SECONDS)
        self._pool.stop()
        await self._topology.close()
        await self.tasks.cancel()
