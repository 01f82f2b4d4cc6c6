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
    keeps=((0.31, 0.98, 0.74, 1.39, 2.42, 0.96, 1.76, 1.06, 0.21, 0.17),
           (0.1, 0.1, 0.12, 0.19, 1.75, 4.96, 2.11, 0.4, 0.13, 0.14)),
    aims=(1.28, 0.93, 0.9, 0.83, 0.66, 0.69, 0.64, 0.6, 0.61, 0.54,
          0.77, 0.83, 0.93, 0.98, 1.19, 1.44, 1.25, 1.45, 1.5, 1.99),
    safe=(0.0295, 0.0001, 0.0949, 0.0009, 0.0009, 0.038, 0.2197, 0.0833, 0.1219, 1.0,
          0.3717, 0.3196, 0.1542, 0.0646, 0.0389, 0.0045, 0.024, 0.0162, 0.0072, 0.0277),
)
MIXED_SIGNS = Expectations(
    mixed_signs=True,
    keeps=((1.06, 0.94, 0.84, 0.98, 0.96, 1.1, 1.18, 1.16, 0.86, 0.92),
           (0.84, 0.9, 0.99, 0.79, 1.2, 1.28, 1.14, 1.57, 0.52, 0.77)),
    aims=(1.14, 0.75, 1.05, 1.23, 0.95, 1.0, 0.74, 0.99, 0.76, 0.83,
          1.05, 0.91, 0.91, 0.84, 1.12, 1.17, 0.98, 1.1, 1.2, 1.29),
    safe=(0.001, 0.0001, 0.0005, 0.0001, 0.0001, 0.0002, 0.0001, 0.0004, 0.0001, 0.0167,
          0.0002, 0.0005, 0.0002, 0.0002, 0.0002, 0.0001, 0.0002, 0.0005, 0.0001, 0.0017),
)
# fmt: on
