"""Every store, over one database."""

from tablee_server.db.database import Database
from tablee_server.features.history.store import MatchStore
from tablee_server.features.matchmaking.store import TicketStore
from tablee_server.features.moderation.store import ModerationStore
from tablee_server.features.players.store import PlayerStore
from tablee_server.features.ratings.store import RatingStore
from tablee_server.rooms.model.room import RoomConfig
from tablee_server.rooms.store import RoomStore
from tablee_server.runtime.clock import Clock


class Stores:
    def __init__(self, database: Database, config: RoomConfig, clock: Clock) -> None:
        self.database = database
        self.players = PlayerStore(database)
        self.rooms = RoomStore(database, config, clock)
        self.matches = MatchStore(database)
        self.ratings = RatingStore(database)
        self.tickets = TicketStore(database)
        self.moderation = ModerationStore(database)
