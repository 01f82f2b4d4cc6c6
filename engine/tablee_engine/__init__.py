"""The rules: pure functions over immutable state. What a game's author needs is named here."""

from tablee_engine.game import Bot, Estimate, Game, IllegalMove, Step
from tablee_engine.shuffle import Shuffler

__all__ = ["Bot", "Estimate", "Game", "IllegalMove", "Shuffler", "Step"]
