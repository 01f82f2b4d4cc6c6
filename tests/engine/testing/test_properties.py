"""Our games pass the property suite, and the suite catches games that are broken."""

import dataclasses
import random

import pytest

from tablee_engine import IllegalMove, Shuffler, Step
from tablee_engine.catalog import installed_games
from tablee_engine.devine import Devine, rules
from tablee_engine.testing import check_game, suite
from tablee_protocol.errors import Refusal
from tablee_protocol.games.devine import Pass, Started, Steal
from tablee_protocol.games.forty_nine_three import Dealt
from tests.engine.secrets import CARDS, OPTIONS, REDEAL
from tests.harness import added_games


@pytest.mark.parametrize(("game", "matches"), [("devine", 30), ("49.3", 8)])
def test_the_game_passes_the_suite_under_random_options(game, matches):
    told = {"options": OPTIONS[game], "cards": CARDS[game], "redeal": REDEAL[game]}
    check_game(installed_games()[game], matches=matches, **told)


class Plain(Devine):
    bots = {}  # noqa: RUF012

    def judge(self, knowledge, legal, rng):
        return None


class ShowsThePileInOrder(Plain):
    def view(self, state, seat):
        return super().view(state, seat).model_copy(update={"pile_values": state.pile})


class TellsItsBotTheSeed(Plain):
    def knowledge(self, state, seat):
        return state.shuffler.seed


class TellsWhatAGuessWouldDraw(Plain):
    def outcomes(self, state, legal):
        return [state.pile[0]] * len(legal)


class OrdersItsActionsByTheNextCard(Plain):
    def legal(self, state):
        return rules.legal(state)[:: 1 if sum(state.pile[:1]) % 2 else -1]


class LosesACard(Plain):
    def apply(self, state, action):
        state, events = rules.apply(state, action)
        return Step(state._replace(table=state.table[-1:]), events)


class AcceptsAnUnlistedPass(Plain):
    def apply(self, state, action):
        return Step(state) if action == Pass() and state.passes else rules.apply(state, action)

    def legal(self, state):
        return [action for action in rules.legal(state) if action != Pass() or not state.passes]


class StealsFromNobody(Plain):
    def apply(self, state, action):
        if state.phase == "steal" and action == Steal(seat=10**6):
            return Step(state)
        return rules.apply(state, action)


class RefusesAListedPass(Plain):
    def apply(self, state, action):
        if action == Pass():
            raise IllegalMove("No.")
        return rules.apply(state, action)


class ListsTwice(Plain):
    def legal(self, state):
        return rules.legal(state) * 2


class ShufflesByItself(Plain):
    def start(self, options, seats, match, shuffler):
        return rules.start(options, seats, match, Shuffler(random.randbytes(32)))


class SendsAForeignEvent(Plain):
    def start(self, *setting):
        return Step(rules.start(*setting).state, (Dealt(round=1, seat=0, level=9),))


def with_the_top_card_told(step):
    return step._replace(events=(*step.events, Started(seat=0, card=(*step.state.pile, 0)[0])))


class TellsOfThePileAtTheStart(Plain):
    def start(self, *arguments):
        return with_the_top_card_told(super().start(*arguments))


class TellsOfThePileAtEachMove(Plain):
    def apply(self, state, action):
        return with_the_top_card_told(super().apply(state, action))


def test_an_event_may_reveal_on_purpose():
    check_game(TellsOfThePileAtEachMove(), redeal=REDEAL["devine"], reveals=["started"], matches=3)


class HasViewsOfItsOwn(Plain):
    def view(self, state, seat):
        return super().view(state, seat).model_copy(update={"first": seat or 0})


def test_a_variant_need_only_override_view():
    check_game(HasViewsOfItsOwn(), redeal=REDEAL["devine"], matches=3)


class HasABotThatAlwaysPasses(Plain):
    bots = {"hard": lambda knowledge, legal, rng: Pass()}  # noqa: RUF012


class HasABotWithItsOwnDice(Plain):
    bots = {"easy": lambda knowledge, legal, rng: random.choice(legal)}  # noqa: RUF012


@pytest.mark.parametrize(
    ("game", "complaint"),
    [
        (ShowsThePileInOrder, "view leaks what is hidden from a watcher"),
        (TellsItsBotTheSeed, "knowledge leaks what is hidden from seat 0"),
        (TellsWhatAGuessWouldDraw, "outcomes leaks"),
        (OrdersItsActionsByTheNextCard, "legal leaks"),
        (LosesACard, "cards are not conserved"),
        (AcceptsAnUnlistedPass, "apply accepts Pass"),
        (StealsFromNobody, "apply accepts Steal"),
        (RefusesAListedPass, "apply refuses Pass"),
        (ListsTwice, "lists an action twice"),
        (ShufflesByItself, "a replay differs"),
        (SendsAForeignEvent, "does not fit the game's types"),
        (TellsOfThePileAtTheStart, "an event leaks"),
        (TellsOfThePileAtEachMove, "an event leaks"),
        (HasABotThatAlwaysPasses, "the bot hard chose an illegal action"),
        (HasABotWithItsOwnDice, "the bot easy depends on more than its knowledge"),
    ],
)
def test_the_suite_catches_a_game_that(game, complaint):
    told = {"cards": CARDS["devine"], "redeal": REDEAL["devine"]}
    with pytest.raises(AssertionError, match=complaint) as caught:
        check_game(game(), options=lambda rng: {"lives": True, "revolver": True}, **told)
    assert "of seed 0" in caught.value.__notes__[0]


def test_the_suite_catches_a_match_that_does_not_end(monkeypatch):
    monkeypatch.setattr(suite, "LONGEST_MATCH", 5)
    with pytest.raises(AssertionError, match="must end within 5 moves"):
        check_game(Plain())


def test_the_suite_catches_a_game_that_skips_to_the_wrong_state():
    class Hasty(Plain):
        def fast_forward(self, state, actions):
            return state, len(actions)

    with pytest.raises(AssertionError, match="fast_forward from move 0 must lead"):
        check_game(Hasty())


def test_a_redeal_that_changes_nothing_is_no_proof():
    with pytest.raises(AssertionError, match="proved nothing"):
        check_game(Plain(), redeal=lambda state, seat, rng: state, matches=1)


class PacedView(added_games.View):
    pace: added_games.Pace = added_games.Pace.FAST


def test_enums_travel_as_their_values_in_options_and_views():
    class Paced(added_games.Lowball):
        types = dataclasses.replace(added_games.Lowball.types, view=PacedView)

        def view(self, state, seat):
            return PacedView(**dict(super().view(state, seat)))

    check_game(Paced(), options=lambda rng: {"pace": rng.choice(["slow", "fast"])}, matches=3)
    assert Paced.types.read_options({"pace": "fast"}).pace is added_games.Pace.FAST
    for wrong, cause in (
        ({"pace": "x"}, "'slow' or 'fast'"),
        ({"pace": "fast", "deck_size": "60"}, "integer"),
    ):
        with pytest.raises(Refusal, match=cause):
            Paced.types.read_options(wrong)
