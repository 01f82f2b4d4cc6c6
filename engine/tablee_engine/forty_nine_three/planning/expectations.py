"""What the hard bot expects of the others before it has seen them play.

A planner's figures (`keeps`, `aims` and `safe`) were fitted by
`engine/tools/forty_nine_three/fit.py`, from rounds between `hard` bots.
"""

from typing import NamedTuple


class Styles(NamedTuple):
    """A weight for each style of play."""

    cover: float = 0.0
    """Has the habits of the baseline."""
    easy: float = 0.0
    """Plays at a glance, for 9 or away from it, and often forgets the bonus cards."""
    careless: float = 0.0
    """Plays any card, with any sign."""
    planner: float = 0.0
    """Plays like `hard` itself."""
    stranger: float = 0.0
    """Stands for anyone else: ends the round with care, but has tastes of its own."""


class Expectations(NamedTuple):
    mixed_signs: bool
    keeps: tuple[tuple[float, ...], ...]
    """For the majority's two seats in order, how readily a planner keeps each value for last."""
    aims: tuple[float, ...]
    """How readily a planner's sixth play as the minority goes to each level that it can reach."""
    safe: tuple[float, ...]
    """For each level, the chance that a planner's last play cannot bring it to 9."""
    opponent: Styles = Styles(cover=0.1, easy=0.2, careless=0.35, planner=0.15, stranger=0.2)
    partner: Styles = Styles(cover=0.1, easy=0.05, careless=0.1, planner=0.65, stranger=0.1)
    """Trusting a careless partner costs little, while doubting a clever one spoils its plan."""


# fmt: off
ONE_SIGN = Expectations(
    mixed_signs=False,
    keeps=((0.3, 0.98, 0.75, 1.34, 2.39, 0.97, 1.92, 0.99, 0.18, 0.17),
           (0.1, 0.1, 0.13, 0.23, 2.0, 4.89, 1.95, 0.34, 0.12, 0.14)),
    aims=(1.25, 1.0, 0.85, 0.89, 0.68, 0.72, 0.64, 0.61, 0.61, 0.52,
          0.89, 0.78, 0.87, 1.11, 0.98, 1.53, 1.14, 1.46, 1.66, 1.8),
    safe=(0.0435, 0.0001, 0.098, 0.0009, 0.0009, 0.0338, 0.2344, 0.0774, 0.1239, 1.0,
          0.3505, 0.3227, 0.1348, 0.0484, 0.0431, 0.0052, 0.0085, 0.0153, 0.0063, 0.0503),
)
MIXED_SIGNS = Expectations(
    mixed_signs=True,
    keeps=((1.09, 0.94, 0.83, 1.0, 0.97, 1.07, 1.19, 1.11, 0.88, 0.91),
           (0.69, 0.82, 1.07, 0.87, 1.31, 1.3, 1.12, 1.51, 0.56, 0.76)),
    aims=(1.49, 0.72, 0.9, 1.31, 0.96, 0.89, 0.74, 1.0, 0.82, 0.79,
          1.08, 0.84, 0.94, 0.79, 1.17, 1.17, 1.07, 1.03, 1.21, 1.09),
    safe=(0.0012, 0.0001, 0.0005, 0.0001, 0.0001, 0.0002, 0.0001, 0.0004, 0.0001, 0.0119,
          0.0002, 0.0005, 0.0002, 0.0002, 0.0002, 0.0001, 0.0002, 0.0005, 0.0001, 0.0016),
)
# fmt: on
