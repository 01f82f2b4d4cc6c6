"""The ways to play a set of cards. There are few, so each is built once."""

from functools import cache, lru_cache
from itertools import product

from tablee_engine.forty_nine_three.level import path
from tablee_protocol.games.forty_nine_three import PastPlay, Play, Played

BONUS_CHOICES = ((), (3,), (4,), (3, 4))


@cache
def signed(cards: tuple[int, ...], bonus: tuple[int, ...], mixed_signs: bool) -> tuple[Play, ...]:
    """Every distinct way to give signs to these cards, with `+` first."""
    count = len(cards) + len(bonus)
    choices = product((1, -1), repeat=count) if mixed_signs else ((1,) * count, (-1,) * count)
    values = ([s * v for s, v in zip(signs, cards + bonus, strict=True)] for signs in choices)
    plays = (Play(cards=tuple(v[: len(cards)]), bonus=tuple(v[len(cards) :])) for v in values)
    return tuple(dict.fromkeys(plays))


@cache
def singles(values: frozenset[int], last_play: bool, mixed_signs: bool) -> tuple[Play, ...]:
    """Every way to play one card of these values."""
    choices = product(sorted(values), BONUS_CHOICES if last_play else [()])
    return tuple(play for card, bonus in choices for play in signed((card,), bonus, mixed_signs))


@lru_cache(maxsize=4096)
def told(
    seat: int, cards: tuple[int, ...], bonus: tuple[int, ...], level: int
) -> tuple[Played, PastPlay]:
    """A play from this level, as an event and as a view lists it. All rooms share them."""
    stops = path(level, sum(cards) + sum(bonus))
    played = Played(seat=seat, cards=cards, bonus=bonus, path=stops)
    return played, PastPlay(seat=seat, cards=cards, bonus=bonus, level=stops[-1])


def push(play: Play) -> int:
    """How far a play moves the level, before any bounce."""
    return sum(play.cards) + sum(play.bonus)
