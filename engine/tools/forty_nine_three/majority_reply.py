"""The majority's best reply to `hard`, for both of its seats, from what each seat sees.

Each partner sets two cards aside at the deal, and signals them with its first five plays. From
the sixth turn on, both know all four, and try every way to play them.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, reduce
from random import Random

from engine.tools.forty_nine_three.reading import DOUBT, Choices, after, before, likelihoods
from engine.tools.forty_nine_three.signals import signal, signalled
from tablee_engine.forty_nine_three import search
from tablee_engine.forty_nine_three.baseline import cover, single_cards
from tablee_engine.forty_nine_three.habits import Hand, covered, without
from tablee_engine.forty_nine_three.level import bounce
from tablee_engine.forty_nine_three.planning.chances import shares
from tablee_engine.forty_nine_three.planning.expectations import Expectations
from tablee_engine.forty_nine_three.planning.forecast import MINORITY, SEVENTH, SIXTH
from tablee_engine.forty_nine_three.planning.hands import KEPT, Hands, any_hands, unseen_cards
from tablee_engine.forty_nine_three.planning.styles import histories
from tablee_engine.forty_nine_three.state import SEATS
from tablee_engine.forty_nine_three.view import Knowledge
from tablee_protocol.games.forty_nine_three import Action, Play, View

EXACT_HANDS = 40
"""The likeliest hands, for which the minority's sixth play is read with a plan of their own."""
RARE = 0.02
"""Looking ahead, a play that `hard` picks less often than this is left out."""

Team = tuple[Hand, Hand]


def signalling(known: Knowledge, legal: Sequence[Action], rng: Random) -> Action:
    view, hand = known.view, known.view.hand or ()
    if view.phase == "king":
        return cover(known, legal, rng)
    if len(view.plays) < SIXTH:
        return Play(cards=(signal(hand, view.level),))
    place = len(view.plays) % SEATS
    theirs = signalled(histories(view)[1 - place])
    team = (theirs, hand) if place else (hand, theirs)
    ending, table = _Ending(view, team, search.expectations(known)), before(view, len(view.plays))
    return max(single_cards(legal), key=lambda play: ending.chance(table, team, play.cards[0]))


class _Ending:
    def __init__(self, view: View, team: Team, expected: Expectations) -> None:
        self._expected = expected
        unseen = unseen_cards(before(view, SIXTH))
        unseen.subtract([*team[0], *team[1]])
        unseen.subtract(abs(p.cards[0]) for p in view.plays[SIXTH:] if p.seat != view.minority)
        prior = any_hands(+unseen, KEPT + 1)
        fits = likelihoods(before(view, SIXTH), MINORITY, KEPT + 1, expected)
        self._hands: Hands = shares({hand: fit * prior.get(hand, 0) for hand, fit in fits.items()})
        if len(view.plays) >= SEVENTH:
            self._hands = self._after(before(view, SEVENTH - 1), view.plays[SEVENTH - 1].cards)

    def chance(self, view: View, team: Team, card: int) -> float:
        """How well this signed card does, on a scale that is the same for all of one turn."""
        turn, (first, second) = len(view.plays), team
        view = after(view, (card,))
        if turn == SIXTH:
            team = without(first, abs(card)), second
            return max(self.chance(view, team, sign * c) for c in second for sign in (1, -1))
        if turn == SIXTH + 1:
            return self._against_sixth_play(view, first + without(second, abs(card)))
        return self._best_end(view.level, second if turn == SEVENTH else (), self._hands)

    def _against_sixth_play(self, view: View, last: Hand) -> float:
        left: dict[tuple[int, ...], dict[Hand, float]] = defaultdict(dict)
        choices = _choices(view, self._expected)
        for hand, chance in self._hands.items():
            for cards, share in choices(hand).items():
                if share > RARE:
                    left[cards][reduce(without, map(abs, cards), hand)] = chance * share
        wins = sum(self._best_end(bounce(view.level + sum(c)), last, left[c]) for c in left)
        return wins / sum(sum(hands.values()) for hands in left.values())

    def _after(self, view: View, cards: tuple[int, ...]) -> Hands:
        """The hands that the minority's sixth play may have left."""
        choices, weights = _choices(view, self._expected), {}
        holding = [hand for hand in self._hands if cards in choices(hand)]
        holding.sort(key=lambda hand: self._hands[hand] * (choices(hand)[cards] + RARE))
        for hand in holding[-EXACT_HANDS:]:
            fit = Choices(view, self._expected)(hand, exactly=True)[cards] + DOUBT
            weights[reduce(without, map(abs, cards), hand)] = self._hands[hand] * fit
        return weights

    def _best_end(self, level: int, cards: Hand, hands: Hands) -> float:
        """The weight of the hands that cannot finish, once these cards have their best signs."""
        ends = {level}
        for card in cards:
            ends = {bounce(end + sign * card) for end in ends for sign in (1, -1)}
        covers = [(covered(hand, self._expected.mixed_signs), p) for hand, p in hands.items()]
        return max(sum(p for levels, p in covers if not levels >> end & 1) for end in ends)


@lru_cache(maxsize=32)
def _choices(view: View, expected: Expectations) -> Callable[[Hand], dict[tuple[int, ...], float]]:
    return cache(Choices(view, expected))
