"""Putting rooms and services together, over a database, a clock and a source of chance."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from tablee_engine.game import AnyGame
from tablee_server.clock import Clock
from tablee_server.placement import Placement
from tablee_server.rates import Rate
from tablee_server.rooms.room import House
from tablee_server.rooms.surroundings import Surroundings
from tablee_server.services import upkeep
from tablee_server.services.archive import Archive
from tablee_server.services.beside import RoomServices
from tablee_server.services.bots import BotPlayers
from tablee_server.services.chat import Chats
from tablee_server.services.hall import Hall
from tablee_server.services.identities import Identities
from tablee_server.services.lobby import Lobbies
from tablee_server.services.pool import Pool
from tablee_server.services.quick_match import QuickMatches
from tablee_server.services.ratings import Ratings
from tablee_server.services.retention import Retention
from tablee_server.services.reviews import Reviews
from tablee_server.settings import Settings
from tablee_server.storage.database import Database
from tablee_server.storage.stores import Stores
from tablee_server.tasks import Tasks

FINISH_SECONDS = 0.7


class Assembly:
    """A whole server but for its sockets."""

    def __init__(
        self,
        settings: Settings,
        games: Mapping[str, AnyGame],
        database: Database,
        clock: Clock,
        random_bytes: Callable[[int], bytes],
        placement: Placement | None = None,
    ) -> None:
        self._placement = placement = placement or Placement()
        house = House(
            games,
            random_bytes,
            public=settings.public,
            free_text=settings.free_text,
            bot_delay=settings.bot_delay,
            watchers_per_room=settings.limit(settings.watchers_per_room),
            rooms_per_player=settings.limit(settings.rooms_per_player),
        )
        self.stores = stores = Stores(database, house, clock)
        self.tasks = tasks = Tasks()
        self._pool = pool = Pool(settings.bot_workers, clock)
        news = placement.news

        bots = BotPlayers(pool, Random(random_bytes(16)))
        lobbies = Lobbies(news, clock)
        archive = Archive(stores, house)
        ratings = Ratings(stores.ratings, house)
        chats = Chats(stores.moderation, news, settings, clock)
        hints = Rate("hints", settings.limit(settings.hints_per_minute), 60, clock)
        beside = RoomServices(chats, lobbies, archive, ratings, bots, hints, tasks)

        around = Surroundings(house, clock, stores.rooms, bots, beside, tasks)
        self.directory, rooms = placement.host(around, settings.limit(settings.max_rooms))

        identities = Identities(stores, rooms, house, settings, clock)
        self.hall = Hall(
            house,
            rooms,
            stores.rooms,
            news,
            identities,
            lobbies,
            QuickMatches(stores, rooms, around),
            archive,
            Reviews(stores.matches, archive, pool, settings, around),
        )
        never_pausing = partial(placement.never_pausing, stores.rooms)
        tasks.spawn(upkeep.catch_up(never_pausing, placement.orphans, rooms, ratings, clock))
        tasks.spawn(Retention(database, identities, settings, clock).run(placement.in_charge))

    async def finish(self) -> None:
        """Let rooms finish what is in flight, and start nothing more."""
        await self.directory.stop(FINISH_SECONDS)
        await self._placement.leave()

    async def close(self) -> None:
        self._pool.stop()
        await self._placement.close()
        await self.tasks.cancel()
