"""The rules: pure functions over immutable state. What plays or adds a game is named here."""

from tablee_engine.catalog import load_bot, load_game
from tablee_engine.game import Bot, Estimate, Game, IllegalMove, Step
from tablee_engine.match import Match
from tablee_engine.shuffle import Shuffler

__all__ = [
    "Bot",
    "Estimate",
    "Game",
    "IllegalMove",
    "Match",
    "Shuffler",
    "Step",
    "load_bot",
    "load_game",
]
