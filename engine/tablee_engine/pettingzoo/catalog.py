"""The encodings of our games, by id."""

from tablee_engine.catalog import load_game
from tablee_engine.game import AnyGame
from tablee_engine.pettingzoo.devine import DevineEncoding
from tablee_engine.pettingzoo.encoding import Encoding
from tablee_engine.pettingzoo.forty_nine_three import FortyNineThreeEncoding

ENCODINGS = {"devine": DevineEncoding(), "49.3": FortyNineThreeEncoding()}


def load_encoding(game: str | AnyGame) -> Encoding:
    """Raises `ValueError` unless this is one of our games."""
    game = load_game(game)
    if game.id not in ENCODINGS:
        raise ValueError(
            f"Tablée has no encoding for {game.id}, only for {' and '.join(ENCODINGS)}. "
            "Subclass tablee_engine.pettingzoo.Encoding, and give env() one as `encoding`."
        )
    return ENCODINGS[game.id]
