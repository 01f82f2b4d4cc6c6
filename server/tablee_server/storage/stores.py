"""Every store, over one database."""

from tablee_server.clock import Clock
from tablee_server.rooms.room import House
from tablee_server.storage.database import Database
from tablee_server.storage.matches import MatchStore
from tablee_server.storage.moderation import ModerationStore
from tablee_server.storage.players import PlayerStore
from tablee_server.storage.ratings import RatingStore
from tablee_server.storage.rooms import RoomStore
from tablee_server.storage.tickets import TicketStore


class Stores:
    def __init__(self, database: Database, house: House, clock: Clock) -> None:
        self.database = database
        self.players = PlayerStore(database)
        self.rooms = RoomStore(database, house, clock)
        self.matches = MatchStore(database)
        self.ratings = RatingStore(database)
        self.tickets = TicketStore(database)
        self.moderation = ModerationStore(database)
