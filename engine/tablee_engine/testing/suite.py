"""Random matches, with every property checked at every position."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from random import Random
from typing import Any

from tablee_engine.game import AnyGame, Game, rebuilds_knowledge
from tablee_engine.records.replay import result_of, steps
from tablee_engine.shuffle import SEED_BYTES, Shuffler
from tablee_engine.testing import actions, rebuilding, secrecy, wire
from tablee_engine.testing.wire import require

LONGEST_MATCH = 10_000
OTHER_DEALS = FAST_FORWARDS = 10


def check_game(
    game: AnyGame,
    *,
    options: Callable[[Random], Mapping[str, Any]] | None = None,
    cards: Callable[[Any], Iterable[Any]] | None = None,
    redeal: secrecy.Redeal | None = None,
    reveals: Collection[str] = (),
    matches: int = 20,
    seed: int = 0,
) -> None:
    """Play random matches, and raise `AssertionError` at the first promise that the game breaks.

    `options(rng)` draws a match's options; without it, all matches use the defaults.
    `cards(state)` lists every card, wherever it lies; with it, none may appear or vanish.
    `redeal(state, seat, rng)` changes all that is hidden from a seat, or from a watcher (None),
    the shuffler's seed included; with it, nothing that they or their bot are told may change.
    `reveals` names the kinds of event that show on purpose what no view does, as at a showdown.
    """
    require(matches > 0, "matches must be at least 1")
    suite = _Suite(game, cards, redeal, reveals)
    for number in range(matches):
        rng = Random(f"{seed}:{number}")
        seats = game.min_seats + number % (game.max_seats - game.min_seats + 1)
        chosen = options(rng) if options else {}
        moves: list[Any] = []
        try:
            suite.check_match(chosen, seats, number, moves, rng)
        except Exception as error:
            error.add_note(
                f"In match {number} of seed {seed}, with {seats} seats and the options {chosen}, "
                f"after {len(moves)} moves, of which the last were {moves[-3:]}."
            )
            raise
    require(not redeal or suite.redealt, "redeal never changed a state, so it proved nothing")


class _Suite:
    def __init__(
        self,
        game: AnyGame,
        cards: Callable[[Any], Iterable[Any]] | None,
        redeal: secrecy.Redeal | None,
        reveals: Collection[str],
    ) -> None:
        self.game = game
        self.cards = cards or (lambda state: ())
        self.redeal = redeal
        self.reveals = reveals
        self.redealt = False
        self.legal_somewhere: dict[bytes, Any] = {}

    def check_match(
        self, options: Mapping[str, Any], seats: int, match: int, moves: list[Any], rng: Random
    ) -> None:
        game, seed = self.game, rng.randbytes(SEED_BYTES)
        read = game.types.read_options(options)
        wire.check_model(read, game.types.options)
        step = game.start(read, seats, match, Shuffler(seed))
        # Several deals, since few may look the same to a watcher.
        for _ in range(OTHER_DEALS if self.redeal else 0):
            twin = game.start(read, seats, match, Shuffler(rng.randbytes(SEED_BYTES)))
            secrecy.check_events(game, step, twin, self.reveals)
        deck = Counter(self.cards(step.state))
        played, shown = [], []
        while True:
            played.append(step)
            shown.append(wire.check_position(game, step, seats))
            self.check_position(step.state, seats, deck, rng)
            if game.turn(step.state) is None:
                break
            require(len(moves) < LONGEST_MATCH, f"a match must end within {LONGEST_MATCH} moves")
            action = rng.choice(game.legal(step.state))
            moves.append(action.model_dump(mode="json"))
            step = game.apply(step.state, action)
            before = played[-1].state
            if self.redeal and action in game.legal(other := self.redeal(before, None, rng)):
                secrecy.check_events(game, step, game.apply(other, action), self.reveals)

        again = steps(game, read.model_dump(mode="json"), seats, match, seed, moves)
        for first, replayed in zip(shown, again, strict=True):
            same = first == wire.shown(game, replayed, seats)
            require(same, "a replay differs: all chance must come from the shuffler")
        if type(game).fast_forward is not Game.fast_forward:
            self.check_fast_forward([step.state for step in played], moves, rng)
        winners = result_of(game, step.state).winners
        in_order = list(winners) == sorted(set(winners) & set(range(seats)))
        require(in_order, f"winners must be seats, ascending, not {winners}")
        if moves:
            # Thinking takes time, so it gets one position a match.
            self.check_thinking(rng.choice(played[:-1]).state, rng)
        if type(game).rebuild_knowledge is not Game.rebuild_knowledge and rebuilds_knowledge(game):
            rebuilding.check_rebuilding(game, read, played[:-1], seats)

    def check_position(self, state: Any, seats: int, deck: Counter[Any], rng: Random) -> None:
        game, turn = self.game, self.game.turn(state)
        require(turn is None or turn in range(seats), f"turn must be a seat or None, not {turn}")
        require(len(game.scores(state)) == seats, "scores must give one number for each seat")
        sides = game.sides(state)
        require(sides is None or len(sides) == seats, "sides must give one name for each seat")
        held = Counter(self.cards(state))
        require(held == deck, f"cards are not conserved: lost {deck - held}, new {held - deck}")
        actions.check_legal(game, state, self.legal_somewhere, rng)
        twin = state
        if self.redeal:
            for seat in (None, *range(seats)):
                other = self.redeal(state, seat, rng)
                require(Counter(self.cards(other)) == deck, "redeal must keep the same cards")
                self.redealt = self.redealt or other != state
                secrecy.check_hidden(game, state, other, seat)
                twin = other if seat == turn else twin
        if turn is not None:
            quick = [name for name in game.bots if name != "hard"]
            secrecy.check_bots(game, quick, state, twin, rng)

    def check_fast_forward(self, states: list[Any], moves: list[Any], rng: Random) -> None:
        made = [self.game.types.read_action(move) for move in moves]
        spans = [sorted(rng.choices(range(len(states)), k=2)) for _ in range(FAST_FORWARDS)]
        for first, last in [[0, len(made)], *spans]:
            state, count = self.game.fast_forward(states[first], made[first:last])
            same = 0 <= count <= last - first and state == states[first + count]
            require(same, f"fast_forward from move {first} must lead to the state that apply does")

    def check_thinking(self, state: Any, rng: Random) -> None:
        game = self.game
        twin = self.redeal(state, game.turn(state), rng) if self.redeal else state
        secrecy.check_bots(game, game.bots.keys() & {"hard"}, state, twin, rng)
        secrecy.check_judge(game, state, rng)
