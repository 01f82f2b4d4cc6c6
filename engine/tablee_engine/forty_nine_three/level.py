"""The level, which bounces between 0 and 19."""

TOP = 19
TARGET = 9
LEVELS = range(TOP + 1)


def bounce(level: int) -> int:
    """Where a level that was pushed to this number comes to rest."""
    folded = level % (2 * TOP)
    return folded if folded <= TOP else 2 * TOP - folded


def path(level: int, push: int) -> tuple[int, ...]:
    """The level before a push, each end that it bounces off, and the level after."""
    stops = [level]
    level += push
    while not 0 <= level <= TOP:
        end = 0 if level < 0 else TOP
        stops.append(end)
        level = 2 * end - level
    return (*stops, level)
