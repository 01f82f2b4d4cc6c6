"""What the majority's seats may hold and play, judged from their plays in this round."""

from collections.abc import Sequence
from statistics import fmean

from tablee_engine.forty_nine_three.habits import away_habit, majority_habit
from tablee_engine.forty_nine_three.planning.chances import (
    EITHER_SIGN,
    ByLevel,
    Turn,
    before_push,
    before_turn,
    shares,
    turn_of,
)
from tablee_engine.forty_nine_three.planning.expectations import Expectations, Styles
from tablee_engine.forty_nine_three.planning.hands import Cards
from tablee_engine.forty_nine_three.planning.styles import (
    History,
    glance_odds,
    habit_odds,
    habitual_signs,
    overlooked,
    posterior,
    steering_odds,
)
from tablee_engine.forty_nine_three.state import TURNS

ALIKE = 0.5
"""The chance that the two seats share a style, beyond what luck would make it."""
CARE = 3
"""Of two signs, a clever seat takes one that wins twice as often `2 ** CARE` times as often."""

LastCard = dict[int, Styles]
"""The chance that a seat keeps this card for last and plays in that style."""


def last_cards(
    histories: Sequence[History], unseen: Cards, prior: Styles, expected: Expectations
) -> list[LastCard]:
    """For the two seats in order."""
    weights = [_weights(histories[place], unseen, expected.keeps[place]) for place in (0, 1)]
    odds = [Styles(*(sum(cards.values()) for cards in by_style)) for by_style in weights]
    found = []
    for place in (0, 1):
        other = posterior(prior, odds[1 - place])
        alike = Styles(*(ALIKE * a + (1 - ALIKE) * b for a, b in zip(other, prior, strict=True)))
        styles = posterior(alike, odds[place])
        # A planner can read a partner like `cover`, and keeps whichever card suits that one's.
        moved = styles.planner * other.cover
        styles = styles._replace(planner=styles.planner - moved, stranger=styles.stranger + moved)
        parts = list(zip(styles, map(shares, weights[place]), strict=True))
        found.append({c: Styles(*[p * cards.get(c, 0) for p, cards in parts]) for c in unseen})
    return found


def sixth_turn(cards: LastCard, unseen: Cards) -> Turn:
    """Any card may come, since it is the other one that a seat cares to keep."""
    styles = Styles(*map(sum, zip(*cards.values(), strict=True)))
    return turn_of(
        way
        for card, chance in shares(unseen).items()
        for way in (
            (card, chance * styles.cover, habitual_signs(majority_habit, card)),
            (card, chance * styles.easy, habitual_signs(away_habit, card)),
            (card, chance * (1 - styles.cover - styles.easy), EITHER_SIGN),
        )
    )


def last_turns(cards: Sequence[LastCard], safe: ByLevel) -> tuple[Turn, Turn]:
    """`safe` is where a clever seat believes that the minority cannot finish from."""
    second = _last_turn(cards[1], safe)
    return _last_turn(cards[0], before_turn(second, safe)), second


def _weights(history: History, unseen: Cards, keeps: tuple[float, ...]) -> list[dict[int, float]]:
    """For each style, each last card's chance times the odds of the plays with it."""
    # A card's rivals for the last turn are those played, and those still held.
    rivals = sum(keeps[abs(cards[0]) - 1] for _, cards in history)
    rivals += (TURNS - 1 - len(history)) * fmean(keeps)
    easy, stranger = glance_odds(history, away=True), (1 + steering_odds(history)) / 2
    careless = shares(unseen)
    return [
        {card: p * habit_odds(majority_habit, (card,), history) for card, p in careless.items()},
        {card: p * easy for card, p in overlooked(unseen, history, TURNS, True).items()},
        careless,
        {c: p * TURNS * keeps[c - 1] / (keeps[c - 1] + rivals) for c, p in careless.items()},
        {card: p * stranger for card, p in careless.items()},
    ]


def _last_turn(cards: LastCard, wins: ByLevel) -> Turn:
    appeal = [max(chance, 1e-6) ** CARE for chance in wins]
    return turn_of(
        way
        for card, styles in cards.items()
        for way in (
            (card, styles.cover, habitual_signs(majority_habit, card)),
            (card, styles.easy, habitual_signs(away_habit, card)),
            (card, styles.careless, EITHER_SIGN),
            (card, styles.planner + styles.stranger, _careful_signs(card, appeal)),
        )
    )


def _careful_signs(card: int, appeal: ByLevel) -> ByLevel:
    both = zip(before_push(card)(appeal), before_push(-card)(appeal), strict=True)
    return [up / (up + down) for up, down in both]
