"""`apply` must accept just what `legal` lists."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from tablee_engine.game import AnyGame, IllegalMove
from tablee_engine.testing.wire import check_model, check_plain, require
from tablee_protocol.codecs import JSON
from tablee_protocol.errors import Refusal

TRIED_FROM_ELSEWHERE = 12


def check_legal(game: AnyGame, state: Any, legal_somewhere: dict[bytes, Any], rng: Random) -> None:
    """Try all legal actions, the near misses of one, and some that were legal elsewhere."""
    legal = game.legal(state)
    listed = {JSON.encode(action): action for action in legal}
    require(len(listed) == len(legal), "legal lists an action twice")
    over = game.turn(state) is None
    require(over == (not legal), "legal must be empty just when the match is over")
    for key in listed.keys() - legal_somewhere.keys():
        check_model(listed[key], game.types.action)
    legal_somewhere.update(listed)

    elsewhere = list(legal_somewhere.values())
    tried = [*legal, *rng.sample(elsewhere, min(len(elsewhere), TRIED_FROM_ELSEWHERE))]
    if legal:
        outcomes = check_plain(game.outcomes(state, legal))
        require(outcomes is None or len(outcomes) == len(legal), "give one outcome for each action")
        for near in _near(rng.choice(legal).model_dump(mode="json")):
            with suppress(Refusal):
                tried.append(game.types.read_action(near))

    before = JSON.encode(game.open_view(state))
    for action in tried:
        try:
            game.apply(state, action)
        except IllegalMove as error:
            if JSON.encode(action) in listed:
                raise AssertionError(f"apply refuses {action!r}, which legal lists") from error
            require(bool(str(error)), "an IllegalMove must tell the player why")
        else:
            if JSON.encode(action) not in listed:
                raise AssertionError(f"apply accepts {action!r}, which legal does not list")
    require(JSON.encode(game.open_view(state)) == before, "apply changed the state it was given")


def _near(value: Any) -> Iterator[Any]:
    """Plain data that differs from this in one place."""
    match value:
        case bool():
            yield not value
        case int():
            yield from (value + 1, value - 1, -value, 0, 10**6)
        case str():
            yield from ("", value + "x")
        case None | []:
            yield from (0, [0], [3], [-4])
        case list():
            yield from (value[1:], value + value[:1])
            for index, item in enumerate(value):
                yield from ([*value[:index], near, *value[index + 1 :]] for near in _near(item))
        case dict():
            for key, item in value.items():
                yield from ({**value, key: near} for near in _near(item))
