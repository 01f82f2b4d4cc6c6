"""The installed games, found through the `tablee.games` entry point: ours like any other."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import get_args

from tablee_engine.game import AnyGame, Bot, Game, at_random, bot_of
from tablee_protocol.messages.seating import Level

log = logging.getLogger(__name__)


@cache
def installed_games() -> dict[str, AnyGame]:
    """By id. One that fails to load is reported and skipped."""
    games: dict[str, AnyGame] = {}
    # Ours come first, so that a plug-in cannot take over the matches stored under their ids.
    found = entry_points(group="tablee.games")
    for entry in sorted(found, key=lambda e: (not e.module.startswith("tablee_engine."), e.value)):
        try:
            game = _load(entry)
            if game.id in games:
                raise ValueError(f"another game has the id {game.id!r}")
            games[game.id] = game
        except (Exception, SystemExit) as error:
            log.warning("Skipped the game %r (%s): %r", entry.name, entry.value, error)
    return games


def load_game(game: str | AnyGame) -> AnyGame:
    """The installed game with this id; a `Game` is given back as it is. Raises `ValueError`."""
    if isinstance(game, Game):
        return game
    games = installed_games()
    if game not in games:
        raise ValueError(f"There is no game {game!r}. Use one of: {', '.join(map(repr, games))}.")
    return games[game]


def load_bot(game: str | AnyGame, name: str) -> Bot:
    """A level, one of the game's baselines, or `random`. Raises `ValueError`."""
    game = load_game(game)
    bots = bots_of(game)
    if name not in bots:
        raise ValueError(f"{game.id} has no bot {name!r}. Use one of: {', '.join(bots)}.")
    return bots[name]


def bots_of(game: AnyGame) -> dict[str, Bot]:
    levels = {level: bot_of(game, level) for level in get_args(Level)}
    return {"random": at_random, **levels, **game.bots}


def _load(entry: EntryPoint) -> AnyGame:
    game = entry.load()()
    if not isinstance(game, Game):
        raise TypeError("the entry point must name a subclass of tablee_engine.Game")
    if not (isinstance(game.id, str) and isinstance(game.title, str) and 0 < len(game.id) <= 64):
        raise ValueError("id and title must be text, and id have 1 to 64 characters")
    if not 1 <= game.min_seats <= game.max_seats:
        raise ValueError("min_seats must be between 1 and max_seats")
    # Every option needs a default, since a room can be created with none.
    game.types.options()
    return game
