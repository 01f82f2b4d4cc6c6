"""What a position is worth to a seat: its share of the win or, alone, its score over the deck."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from tablee_engine.devine.general.foresight import Position
from tablee_engine.devine.rules import STOLEN_POINTS
from tablee_protocol.games.devine import Options

# The weights of the rough estimate, fitted to solved two-seat positions of the default game.
KEPT = 0.9
"""The share of face-up cards that end up counting."""
TEMPO = 0.65
"""What each card on the table is worth to the seat to move, when its guess is sure."""
SKILL = 0.07
"""The searching seat's extra share of the points still to be won."""
SPREAD = 0.55
"""How unsure a lead is, for each square root of those points."""
MISSES = 0.35
"""The misses that it takes to win a point."""


def settled(position: Position, options: Options, seat: int) -> float | None:
    """The exact worth, if play has ended or nothing can change who wins."""
    pile, _, table = position
    scores = [thief.score for thief in table.thieves]
    if not pile or not table.diamonds_left:
        if len(scores) == 1:
            return scores[0] / len(options.deck)
        if table.revolver is None:
            return share_of_win(scores, seat)
        others = [other for other in range(len(scores)) if other != table.revolver]
        victims = others if table.revolver == seat else [max(others, key=scores.__getitem__)]
        return max(share_of_win(robbed(scores, table.revolver, v), seat) for v in victims)
    if len(scores) > 1 and not options.lives and not options.diamonds:
        # The table's top card can never be banked, nor can the last one taken.
        in_play = len(options.deck) - sum(scores) - 2
        lead = scores.pop(seat) - max(scores)
        if abs(lead) > in_play:
            return float(lead > 0)
    return None


def roughly(position: Position, options: Options, seat: int) -> float:
    """An estimate for where the search stops, from each seat's points and those still to win."""
    pile, top, table = position
    thieves, seats = table.thieves, len(table.thieves)
    points = [thief.score + KEPT * len(thief.face_up) for thief in thieves]
    if options.diamonds:
        to_win = max(1.0, sum(t.score for t in thieves) + table.diamonds_left - sum(points))
    else:
        to_win = len(options.deck) - 2 - sum(points)
    if options.lives:
        misses = MISSES * to_win / seats
        safe = [_fewer_than(thief.lives, misses) for thief in thieves]
        at_risk = sum(points)
        points = [held * chance for held, chance in zip(points, safe, strict=True)]
        at_risk -= sum(points)
        points = [p + to_win / seats * (0.5 + s / 2) for p, s in zip(points, safe, strict=True)]
        to_win += 2 * at_risk
        if table.revolver is not None and seats > 1:
            points[table.revolver] += STOLEN_POINTS
    elif seats == 1:
        points[0] += to_win
    if seats == 1:
        return points[0] / len(options.deck)
    sureness = abs(2 * bisect_left(pile, top) / len(pile) - 1)
    points[table.turn] += TEMPO * (len(table.covered) + 1) * sureness
    points[seat] += SKILL * to_win
    spread = SPREAD * math.sqrt(max(1.0, to_win))
    return 1 / sum([math.exp((held - points[seat]) / spread) for held in points])


def share_of_win(scores: Sequence[int], seat: int) -> float:
    best = max(scores)
    return 1 / scores.count(best) if scores[seat] == best else 0.0


def robbed(scores: Sequence[int], robber: int, victim: int) -> list[int]:
    after, points = list(scores), min(STOLEN_POINTS, scores[victim])
    after[robber] += points
    after[victim] -= points
    return after


def _fewer_than(lives: int, misses: float) -> float:
    """The chance of fewer misses than lives, by Poisson's law."""
    return math.exp(-misses) * sum((1, misses, misses * misses / 2)[:lives])
