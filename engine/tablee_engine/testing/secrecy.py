"""Two states that a seat cannot tell apart must look the same to it, and to its bot."""

import pickle
from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import Any

from tablee_engine.game import AnyGame, Step
from tablee_engine.testing.wire import require
from tablee_protocol.codecs import JSON

Redeal = Callable[[Any, int | None, Random], Any]


def check_hidden(game: AnyGame, state: Any, redealt: Any, seat: int | None) -> None:
    told, told_again = _told(game, state, seat), _told(game, redealt, seat)
    who = "a watcher" if seat is None else f"seat {seat}"
    for name, value in told.items():
        require(value == told_again.get(name), f"{name} leaks what is hidden from {who}")


def check_events(game: AnyGame, step: Step[Any], twin: Step[Any], reveals: Collection[str]) -> None:
    """Where two deals lead to the same watcher's view, the events must be the same too."""

    def events(step: Step[Any]) -> bytes:
        return JSON.encode([e for e in step.events if getattr(e, "kind", None) not in reveals])

    if game.view(step.state, None) == game.view(twin.state, None):
        require(events(step) == events(twin), "an event leaks what the watcher's view hides")


def _told(game: AnyGame, state: Any, seat: int | None) -> dict[str, Any]:
    told = {"turn": game.turn(state), "view": JSON.encode(game.view(state, seat))}
    if seat is not None:
        told["aid"] = JSON.encode(game.aid(state, seat))
    if seat is not None and seat == game.turn(state):
        legal = game.legal(state)
        return told | {
            "legal": JSON.encode(legal),
            "outcomes": JSON.encode(game.outcomes(state, legal)),
            "knowledge": game.knowledge(state, seat),
        }
    return told


def check_bots(game: AnyGame, names: Iterable[str], state: Any, redealt: Any, rng: Random) -> None:
    seat, legal, seed = game.turn(state) or 0, game.legal(state), rng.random()
    known = game.knowledge(state, seat)
    # Bots may think in another process, so knowledge has to survive the trip.
    sent = pickle.loads(pickle.dumps(game.knowledge(redealt, seat)))
    for name in names:
        action = game.bots[name](known, legal, Random(seed))
        require(action in legal, f"the bot {name} chose an illegal action")
        same = action == game.bots[name](sent, legal, Random(seed))
        require(same, f"the bot {name} depends on more than its knowledge and rng")


def check_judge(game: AnyGame, state: Any, rng: Random) -> None:
    known, legal = game.knowledge(state, game.turn(state) or 0), game.legal(state)
    if (estimates := game.judge(known, legal, rng)) is not None:
        require(len(estimates) == len(legal), "judge must give one estimate for each action")
        sound = all(0 <= value <= 1 and error >= 0 for value, error in estimates)
        require(sound, f"judge must give values from 0 to 1, not {estimates}")
    for action in legal:
        odds = game.odds(known, action)
        require(odds is None or 0 <= odds <= 1, f"odds must be from 0 to 1, not {odds}")
