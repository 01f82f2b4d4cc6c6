"""What the minority may hold and play, judged from its plays in this round."""

from collections import defaultdict
from functools import cache

from tablee_engine.forty_nine_three.habits import Hand, minority_habit, spare_card, without
from tablee_engine.forty_nine_three.level import LEVELS, bounce
from tablee_engine.forty_nine_three.planning.chances import (
    EITHER_SIGN,
    ByLevel,
    Turn,
    blend,
    shares,
    turn_of,
)
from tablee_engine.forty_nine_three.planning.expectations import Expectations, Styles
from tablee_engine.forty_nine_three.planning.hands import DEALT, KEPT, Cards, Hands, any_hands
from tablee_engine.forty_nine_three.planning.planner import planner_of
from tablee_engine.forty_nine_three.planning.safety import (
    careless_safe,
    easy_safe,
    safe_from,
    usual_safe,
)
from tablee_engine.forty_nine_three.planning.styles import (
    History,
    glance,
    glance_odds,
    habit_odds,
    habitual_signs,
    posterior,
    sign_odds,
    steering_odds,
)
from tablee_engine.forty_nine_three.state import TURNS


def before_sixth_play(
    history: History, unseen: Cards, expected: Expectations
) -> tuple[Turn, ByLevel]:
    """Its sixth turn, and for each level the chance that its last play cannot bring it to 9."""
    doubled = any(len(cards) == 2 for _, cards in history)
    cover_odds, spare = sign_odds(minority_habit, history), shares(unseen)
    cover_safe = planner_safe = usual_safe(unseen, expected)
    # Before the fifth play there are too many hands to weigh, and time to change one's mind.
    if len(history) == TURNS - 2:
        hands = _cover_hands(history, unseen, KEPT + 1)
        if cover_odds := sum(hands.values()):
            spare, kept = _after_spare_card(hands)
            cover_safe = safe_from(kept, expected.mixed_signs)
    styles = _styles(history, cover_odds, 0.1 if doubled else 1, expected)
    habitual = turn_of(
        [(c, styles.cover * p, habitual_signs(minority_habit, c)) for c, p in spare.items()]
        + [(c, styles.careless * p, EITHER_SIGN) for c, p in shares(unseen).items()]
    )
    weights = 1, styles.easy, styles.planner + styles.stranger
    rows = zip(habitual, _easy_turn(), planner_of(expected).sixth_turn, strict=True)
    any_safe = careless_safe(unseen, KEPT - doubled, expected.mixed_signs)
    glance_safe = easy_safe(unseen, history, expected.mixed_signs)
    safes = cover_safe, glance_safe, any_safe, planner_safe, planner_safe
    return [blend(weights, each) for each in rows], blend(styles, safes)


def after_sixth_play(history: History, unseen: Cards, expected: Expectations) -> ByLevel:
    """For each level, the chance that its last play cannot bring it to 9."""
    planner = planner_of(expected)
    played = [abs(card) for _, cards in history for card in cards]
    cover = _cover_hands(history, unseen, KEPT)
    careless = any_hands(unseen, DEALT - len(played))
    planned = planner.keeping(careless, played)
    styles = _styles(history, sum(cover.values()), sum(planned.values()), expected)
    level, cards = history[-1]
    aimed = planner.going_to(planned, bounce(level + sum(cards)))
    any_safe, planner_safe, stranger_safe = (
        safe_from(hands, expected.mixed_signs) for hands in (careless, aimed, planned)
    )
    cover_safe = safe_from(cover, expected.mixed_signs) if styles.cover else any_safe
    glance_safe = easy_safe(unseen, history, expected.mixed_signs)
    safes = cover_safe, glance_safe, any_safe, planner_safe, stranger_safe
    return blend(styles, safes)


def _styles(history: History, cover: float, clever: float, expected: Expectations) -> Styles:
    """Given the odds of `cover`, and those of a clever choice of cards."""
    easy, steers = glance_odds(history, away=False), steering_odds(history)
    odds = Styles(cover, easy, 1, planner=clever * steers, stranger=clever * (1 + steers) / 2)
    return posterior(expected.opponent, odds)


def _cover_hands(history: History, unseen: Cards, size: int) -> Hands:
    hands = any_hands(unseen, size) if sign_odds(minority_habit, history) else {}
    return {hand: p * habit_odds(minority_habit, hand, history) for hand, p in hands.items()}


def _after_spare_card(hands: Hands) -> tuple[dict[int, float], Hands]:
    spare: dict[int, float] = defaultdict(float)
    kept: dict[Hand, float] = defaultdict(float)
    for hand, chance in shares(hands).items():
        spare[spare_card(hand)] += chance
        kept[without(hand, spare_card(hand))] += chance
    return spare, kept


@cache
def _easy_turn() -> Turn:
    turn = [[0.0] * len(LEVELS) for _ in LEVELS]
    for level, row in enumerate(turn):
        for card, chance in shares(glance(level, False)).items():
            row[bounce(level + card)] += chance
    return turn
