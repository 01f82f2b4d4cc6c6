"""Play on a Tablée server from Python. The names listed here are the whole public surface."""

from tablee_clients.sdk.client import Client, Connection, connect
from tablee_clients.sdk.errors import Disconnected
from tablee_clients.sdk.games import DEVINE, FORTY_NINE_THREE, Game, Update
from tablee_clients.sdk.room import Room
from tablee_clients.sdk.tournament import Tournament
from tablee_protocol.errors import Refusal

__all__ = [
    "DEVINE",
    "FORTY_NINE_THREE",
    "Client",
    "Connection",
    "Disconnected",
    "Game",
    "Refusal",
    "Room",
    "Tournament",
    "Update",
    "connect",
]
