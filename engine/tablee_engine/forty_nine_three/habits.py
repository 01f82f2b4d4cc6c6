"""The simple bots' choices, kept quick since the hard bot asks for them thousands of times."""

from functools import cache, lru_cache

from tablee_engine.forty_nine_three.level import LEVELS, TARGET, bounce
from tablee_engine.forty_nine_three.plays import BONUS_CHOICES, push, signed
from tablee_engine.forty_nine_three.state import VALUES

Hand = tuple[int, ...]


@cache
def covers(card: int, mixed_signs: bool) -> int:
    """As bits, the levels that this last card brings to 9 with some sign and bonus."""
    pushes = {push(play) for bonus in BONUS_CHOICES for play in signed((card,), bonus, mixed_signs)}
    return sum(1 << level for level in LEVELS if any(bounce(level + p) == TARGET for p in pushes))


def covered(hand: Hand, mixed_signs: bool = False) -> int:
    levels = 0
    for card in hand:
        levels |= covers(card, mixed_signs)
    return levels


def without(hand: Hand, card: int) -> Hand:
    index = hand.index(card)
    return hand[:index] + hand[index + 1 :]


@lru_cache(maxsize=2**14)
def spare_card(hand: Hand) -> int:
    """The card that leaves a hand covering the most levels; the highest of those."""
    return max(set(hand), key=lambda card: (covered(without(hand, card)).bit_count(), card))


def minority_habit(hand: Hand, level: int) -> int:
    """Its spare card, with the sign that ends nearer to 9."""
    return _nearer(spare_card(hand), level)


@cache
def _nearer(card: int, level: int) -> int:
    return min(card, -card, key=lambda signed_card: abs(bounce(level + signed_card) - TARGET))


def majority_habit(hand: Hand, level: int) -> int:
    """The signed card that leads to the level that the fewest values cover."""
    for card in _majority_preferences(level):
        if abs(card) in hand:
            return card
    raise ValueError("an empty hand has no card to play")


@cache
def _majority_preferences(level: int) -> list[int]:
    def rank(card: int) -> tuple[int, int, int]:
        reached = bounce(level + card)
        return sum(covers(value, False) >> reached & 1 for value in VALUES), -abs(card), -card

    return sorted((sign * value for value in VALUES for sign in (1, -1)), key=rank)


def away_habit(hand: Hand, level: int) -> int:
    """The signed card that ends furthest from 9: what `easy` likes best as the majority."""
    cards = (sign * card for card in hand for sign in (1, -1))
    return max(cards, key=lambda card: abs(bounce(level + card) - TARGET))
