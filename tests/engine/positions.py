"""Positions set up by hand, and positions met in random matches."""

from random import Random

from tablee_engine import Shuffler
from tablee_engine.devine import Devine
from tablee_engine.devine.state import Thief
from tablee_engine.forty_nine_three import FortyNineThree
from tablee_protocol.games.forty_nine_three import Kings, PastPlay

DEVINE, FORTY_NINE_THREE = Devine(), FortyNineThree()
SEED = bytes(range(32))


def start(game, seats, match=0, seed=SEED, **options):
    return game.start(game.types.read_options(options), seats, match, Shuffler(seed)).state


def devine(pile, table, *thieves, **options):
    """Seat 0 is to move. The deck is the cards given, padded for points that have no card."""
    thieves = thieves or (Thief(), Thief())
    deck = [*pile, *table, *(card for thief in thieves for card in thief.face_up + thief.banked)]
    deck += [0] * max(5 - len(deck), sum(thief.score - len(thief.banked) for thief in thieves))
    state = start(DEVINE, len(thieves), **{"deck": deck, **options})
    return state._replace(pile=tuple(pile), table=tuple(table), thieves=thieves)


def minority_turn(number, hand, level=9, kings=(0, 0), **options):
    """The minority, in seat 2, is to play its turn `number`, from 1 to 7."""
    state = start(FORTY_NINE_THREE, 3, **options)
    plays = [PastPlay(seat=n % 3, cards=(1,), bonus=(), level=9) for n in range(3 * number - 1)]
    return state._replace(
        hands=(state.hands[0][number:], state.hands[1][number:], tuple(hand)),
        level=level,
        turn=2,
        plays=tuple(plays),
        kings=Kings(minority=kings[0], majority=kings[1], pile=4 - sum(kings)),
    )


def after(game, state, *actions):
    for action in actions:
        state = game.apply(state, action).state
    return state


def random_steps(game, seats, seed, **options):
    """Each move of a random match, as the state before it, its action and its step."""
    rng = Random(seed)
    state = start(game, seats, seed=rng.randbytes(32), **options)
    while game.turn(state) is not None:
        action = rng.choice(game.legal(state))
        step = game.apply(state, action)
        yield state, action, step
        state = step.state
