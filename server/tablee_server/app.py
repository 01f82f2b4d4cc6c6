"""Putting rooms and services together, over a database, a clock and a source of chance."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from tablee_engine.game import AnyGame
from tablee_server.api.beside import RoomServices
from tablee_server.api.router import Router
from tablee_server.config.settings import Settings
from tablee_server.db.database import Database
from tablee_server.db.stores import Stores
from tablee_server.features.bots import BotService
from tablee_server.features.chat import ChatService
from tablee_server.features.history.archive import Archive
from tablee_server.features.history.reviews import ReviewService
from tablee_server.features.lobby import LobbyService
from tablee_server.features.matchmaking.service import Matchmaker
from tablee_server.features.players.service import PlayerService
from tablee_server.features.ratings.service import RatingService
from tablee_server.features.retention import Retention
from tablee_server.rooms import recovery
from tablee_server.rooms.model.room import RoomConfig
from tablee_server.rooms.surroundings import Surroundings
from tablee_server.rooms.topology import Topology
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.rate_limiter import RateLimiter
from tablee_server.runtime.tasks import Tasks
from tablee_server.runtime.worker_pool import WorkerPool

FINISH_SECONDS = 0.7


class Application:
    """A whole server but for its sockets."""

    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, AnyGame],
        database: Database,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
        topology: Topology | None = None,
    ) -> None:
        self._topology = topology = topology or Topology()
        config = RoomConfig(
            games,
            random_bytes,
            public=settings.public,
            free_text=settings.free_text,
            bot_delay=settings.bot_delay,
            watchers_per_room=settings.limit(settings.watchers_per_room),
            rooms_per_player=settings.limit(settings.rooms_per_player),
        )
        self.stores = stores = Stores(database, config, clock)
        self.tasks = tasks = Tasks()
        self._pool = pool = WorkerPool(settings.bot_workers, clock)
        news = topology.news

        bots = BotService(pool, Random(random_bytes(16)))
        lobbies = LobbyService(news, clock)
        archive = Archive(stores, config)
        ratings = RatingService(stores.ratings, config)
        chats = ChatService(stores.moderation, news, settings, clock)
        hints = RateLimiter("hints", settings.limit(settings.hints_per_minute), 60, clock)
        beside = RoomServices(chats, lobbies, archive, ratings, bots, hints, tasks)

        around = Surroundings(config, clock, stores.rooms, bots, beside, tasks)
        self.directory, rooms = topology.host(around, settings.limit(settings.max_rooms))

        identities = PlayerService(stores, rooms, config, settings, clock)
        self.hall = Router(
            config,
            rooms,
            stores.rooms,
            news,
            identities,
            lobbies,
            Matchmaker(stores, rooms, around),
            archive,
            ReviewService(stores.matches, archive, pool, settings, around),
        )
        never_pausing = partial(topology.never_pausing, stores.rooms)
        tasks.spawn(recovery.catch_up(never_pausing, topology.orphans, rooms, ratings, clock))
        tasks.spawn(Retention(database, identities, settings, clock).run(topology.in_charge))

    async def finish(self) -> None:
        """Let rooms finish what is in flight, and start nothing more."""
        await self.directory.stop(FINISH_SECONDS)
        await self._topology.leave()

    async def close(self) -> None:
        self._pool.stop()
        await self._topology.close()
        await self.tasks.cancel()
