"""Scores a round with less noise, by averaging over the last cards of the simplest bots.

Nobody else has seen those cards, and the chance of each play of these bots is known. So the
cards can be dealt again from the undealt ones, each deal weighed by how well it explains the
bot's plays. The mean has the same expectation as playing the round out.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import comb
from random import Random

from engine.tools.forty_nine_three.rounds import play_round, step
from tablee_engine.forty_nine_three import rules
from tablee_engine.forty_nine_three.baseline import beginner
from tablee_engine.forty_nine_three.easy import GLANCE, easy
from tablee_engine.forty_nine_three.habits import Hand, without
from tablee_engine.forty_nine_three.level import TARGET, bounce
from tablee_engine.forty_nine_three.planning.chances import shares
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SEVENTH
from tablee_engine.forty_nine_three.state import SEATS, State
from tablee_engine.game import Bot, at_random
from tablee_protocol.games.forty_nine_three import Play

REDEALS = 8
"""Of the minority's hand. The true hand is one of them, which keeps the mean unbiased."""


def minority_wins(bots: Sequence[Bot], seed: str, mixed_signs: bool = False) -> float:
    return finish(bots, play_round(bots, seed, mixed_signs, SEVENTH), Random(f"{seed}/end"))


def finish(bots: Sequence[Bot], state: State, rng: Random) -> float:
    """The minority's share of the win, from one of the last three turns."""
    if state.phase == "over":
        return float(state.level == TARGET)
    bot = bots[state.turn]
    if bot not in (easy, beginner, at_random):
        return finish(bots, step(bots, state, rng), rng)
    if state.turn == MINORITY:
        ends = [(weight, step(bots, dealt, rng)) for weight, dealt in _redeals(bot, state, rng)]
    else:
        ends = _last_plays(bot, state)
    total = sum(weight for weight, _ in ends)
    return sum(weight * finish(bots, end, rng) for weight, end in ends if weight) / total


def _last_plays(bot: Bot, state: State) -> list[tuple[float, State]]:
    pool = Counter(state.unseen + state.hands[state.turn])
    cards = shares({card: count * likelihood(bot, state, (card,)) for card, count in pool.items()})
    return [
        (
            chance * _chance(bot, state.turn, (card,), state.level, signed),
            rules.apply(_holding(state, (card,)), Play(cards=(signed,))).state,
        )
        for card, chance in cards.items()
        for signed in (card, -card)
    ]


def _redeals(bot: Bot, state: State, rng: Random) -> list[tuple[float, State]]:
    # The chance of a double is not worked out, so `random` only plays the same hand again.
    if bot is at_random:
        return [(1.0, state)] * REDEALS
    hand = state.hands[MINORITY]
    drawn = [tuple(sorted(rng.sample(state.unseen + hand, len(hand)))) for _ in range(REDEALS - 1)]
    return [(likelihood(bot, state, each), _holding(state, each)) for each in (hand, *drawn)]


def _holding(state: State, hand: Hand) -> State:
    seat = state.turn
    unseen = reduce(without, hand, state.unseen + state.hands[seat])
    return state._replace(
        hands=(*state.hands[:seat], hand, *state.hands[seat + 1 :]), unseen=unseen
    )


def likelihood(bot: Bot, state: State, hand: Hand) -> float:
    """Of the very cards that the seat to move has played, if they left it this hand."""
    chance = 1.0
    for turn in reversed(range(state.turn, len(state.plays), SEATS)):
        (card,), level = state.plays[turn].cards, state.plays[turn - 1].level if turn else TARGET
        hand = (*hand, abs(card))
        chance *= _chance(bot, state.turn, hand, level, card) / hand.count(abs(card))
    return chance


def _chance(bot: Bot, seat: int, hand: Hand, level: int, card: int) -> float:
    options = 2 * len(set(hand))
    if bot is not easy:
        return 1 / options
    away = -1 if seat == MINORITY else 1
    merits = {c: away * abs(bounce(level + c) - TARGET) for held in hand for c in (held, -held)}
    worse = sum(merit < merits[card] for merit in merits.values())
    equal = sum(merit == merits[card] for merit in merits.values())
    seen = min(GLANCE, options)
    return (comb(worse + equal, seen) - comb(worse, seen)) / comb(options, seen) / equal
