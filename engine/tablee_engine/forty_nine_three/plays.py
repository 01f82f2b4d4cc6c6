"""The ways to play a set of cards. There are few, so each is built once."""

from functools import cache
from itertools import product

from tablee_protocol.games.forty_nine_three import Play


@cache
def signed(cards: tuple[int, ...], bonus: tuple[int, ...], mixed_signs: bool) -> tuple[Play, ...]:
    """Every distinct way to give signs to these cards, with `+` first."""
    count = len(cards) + len(bonus)
    choices = product((1, -1), repeat=count) if mixed_signs else ((1,) * count, (-1,) * count)
    values = ([s * v for s, v in zip(signs, cards + bonus, strict=True)] for signs in choices)
    plays = (Play(cards=tuple(v[: len(cards)]), bonus=tuple(v[len(cards) :])) for v in values)
    return tuple(dict.fromkeys(plays))


def push(play: Play) -> int:
    """How far a play moves the level, before any bounce."""
    return sum(play.cards) + sum(play.bonus)
