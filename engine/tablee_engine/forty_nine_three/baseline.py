"""The yardstick for 49.3's bots."""

from collections.abc import Iterable, Sequence
from random import Random

from tablee_engine.forty_nine_three.level import TARGET, TOP, bounce
from tablee_engine.forty_nine_three.plays import push
from tablee_engine.forty_nine_three.rules import BONUS_CHOICES, FROM_OPPONENT, FROM_PILE
from tablee_engine.forty_nine_three.state import SEATS, TURNS
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_protocol.games.forty_nine_three import Action, Play

COVERS = {
    card: frozenset(
        level
        for level in range(TOP + 1)
        for bonus in BONUS_CHOICES
        for sign in (1, -1)
        if bounce(level + sign * (card + sum(bonus))) == TARGET
    )
    for card in range(1, 11)
}
"""For each card, the levels that it brings to 9 as the last card, with some sign and bonus."""

COVERED_BY = [sum(level in levels for levels in COVERS.values()) for level in range(TOP + 1)]


def cover(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    """The minority keeps the hand that covers most levels; the majority aims where few cards do."""
    view = known.view
    if view.phase == "king":
        return FROM_OPPONENT if FROM_OPPONENT in legal else FROM_PILE
    plays = [play for play in legal if isinstance(play, Play) and len(play.cards) == 1]

    def level(play: Play) -> int:
        return bounce(view.level + push(play))

    def card(play: Play) -> int:
        return abs(play.cards[0])

    def covered_after(play: Play) -> int:
        hand = list(view.hand or ())
        hand.remove(card(play))
        return len(covered(hand))

    if known.seat != view.minority:
        return max(plays, key=lambda play: (-COVERED_BY[level(play)], card(play)))
    if len(view.plays) == SEATS * TURNS - 1:
        return max(plays, key=lambda play: level(play) == TARGET)
    return max(plays, key=lambda p: (covered_after(p), card(p), -abs(level(p) - TARGET)))


def covered(hand: Iterable[int]) -> frozenset[int]:
    return frozenset().union(*(COVERS[card] for card in hand))
