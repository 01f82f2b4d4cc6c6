"""What a program rebuilds of its knowledge, when it has missed some of its updates."""

import re
from collections import Counter, namedtuple
from random import Random

import pytest

from tablee_engine import Shuffler, Step
from tablee_engine.devine import Devine
from tablee_engine.game import rebuilds_knowledge
from tablee_engine.testing import check_game
from tablee_engine.testing.rebuilding import rebuilt
from tablee_protocol.games.devine import Returned
from tests.engine.secrets import devine_options
from tests.harness.added_games import Lowball
from tests.harness.paths import ROOT

DEVINE = Devine()


def match(seed, seats=2, **options):
    """Its options, its steps up to the last move, and its dice."""
    rng, read = Random(seed), DEVINE.types.read_options(options)
    steps = [DEVINE.start(read, seats, seed, Shuffler(rng.randbytes(32)))]
    while DEVINE.turn(state := steps[-1].state) is not None and len(steps) < 120:
        steps.append(DEVINE.apply(state, rng.choice(DEVINE.legal(state))))
    return read, steps[:-1], rng


def variants(count):
    for seed in range(count):
        yield match(seed, 1 + seed % 5, **devine_options(Random(seed)))


def test_after_any_gaps_it_agrees_with_the_view_and_the_deck_and_hard_can_play_from_it():
    for number, (options, steps, rng) in enumerate(variants(100)):
        share = rng.random()
        missed = {step for step in range(len(steps)) if rng.random() < share}
        turns = list(rebuilt(DEVINE, options, steps, 0, missed))
        for state, known in turns:
            true = DEVINE.knowledge(state, 0)
            assert known.view == true.view and known.table[-1] == true.table[-1]
            assert (len(known.pile), len(known.table)) == (len(true.pile), len(true.table))
            assert list(map(len, known.banked)) == list(map(len, true.banked))
            face_up = [card for seat in known.view.seats for card in seat.face_up]
            placed = Counter([*known.pile, *known.table, *sum(known.banked, ()), *face_up])
            assert placed <= Counter(options.deck) and known.pile == tuple(sorted(known.pile))
            assert known.pile == true.pile or not options.memory_aid
            assert known.moves == true.moves or (0 in missed and known.moves < true.moves)
        if turns and number % 7 == 0:
            state, known = rng.choice(turns)
            assert DEVINE.bots["hard"](known, DEVINE.legal(state), rng) in DEVINE.legal(state)


def test_it_stays_exact_if_the_events_of_any_single_moves_are_lost():
    for options, steps, rng in variants(100):
        silent = [step._replace(events=()) if rng.random() < 0.5 else step for step in steps]
        for state, known in rebuilt(DEVINE, options, silent, 0):
            assert known == DEVINE.knowledge(state, 0)


def test_with_two_players_it_stays_exact_over_two_missed_moves_unless_both_are_guesses():
    checked = 0
    for seed in range(12):
        options, steps, _ = match(seed)
        for number in range(1, len(steps) - 1):
            kinds = [[event.kind for event in step.events] for step in steps[number : number + 2]]
            if sum("guessed" in move for move in kinds) < 2:
                checked += 1
                for state, known in rebuilt(DEVINE, options, steps[: number + 4], 0, {number}):
                    assert known == DEVINE.knowledge(state, 0)
    assert checked > 100


def test_after_a_restart_it_is_exact_again_once_the_unknown_cards_have_shown():
    healed = 0
    for seed in range(100):
        options, steps, _ = match(seed)
        back = next((n for n, step in enumerate(steps) if len(step.state.table) > 2), len(steps))
        if back == len(steps) or any(thief.score for thief in steps[back].state.thieves):
            continue
        taken = [step.state for step in steps[back:] if len(step.state.table) == 1]
        for state, known in rebuilt(DEVINE, options, steps, 0, range(back)):
            if taken and state.moves >= taken[0].moves:
                healed += 1
                assert known._replace(moves=state.moves) == DEVINE.knowledge(state, 0)
    assert healed > 100


def test_after_a_restart_a_card_that_was_seen_going_into_the_pile_is_known_to_be_there():
    checked = 0
    for seed in range(60):
        options, steps, _ = match(seed)
        known_at = {s.moves: k for s, k in rebuilt(DEVINE, options, steps, 0, range(12))}
        for state, events in steps[13:]:
            for event in events:
                if isinstance(event, Returned) and state.moves in known_at:
                    checked += 1
                    assert set(event.cards) <= set(known_at[state.moves].pile)
    assert checked > 20


class Quick(Devine):
    bots = {}  # noqa: RUF012

    def judge(self, knowledge, legal, rng):
        return None


class IgnoresEvents(Quick):
    def rebuild_knowledge(self, memory, seen):
        return super().rebuild_knowledge(None, seen)


class NeedsEveryUpdate(Quick):
    def rebuild_knowledge(self, memory, seen):
        if seen.moves > 1:
            raise LookupError("Where was I?")
        return super().rebuild_knowledge(memory, seen)


@pytest.mark.parametrize(
    ("game", "error", "complaint"),
    [
        (IgnoresEvents, AssertionError, "rebuild_knowledge gives"),
        (NeedsEveryUpdate, LookupError, "Where was I"),
    ],
)
def test_the_suite_catches_a_game_that(game, error, complaint):
    with pytest.raises(error, match=complaint):
        check_game(game(), matches=3)


class KnowsMore(Lowball):
    def knowledge(self, state, seat):
        return self.view(state, seat), state.moves


class VariantThatKnowsMore(Quick):
    def knowledge(self, state, seat):
        return super().knowledge(state, seat)._replace(moves=-1)


@pytest.mark.parametrize(
    ("game", "rebuilds"),
    [(Quick, True), (Lowball, True), (KnowsMore, False), (VariantThatKnowsMore, False)],
)
def test_a_game_that_changes_its_knowledge_alone_passes_but_is_not_trusted_online(game, rebuilds):
    assert rebuilds_knowledge(game()) is rebuilds
    check_game(game(), matches=2)


def test_the_methods_in_the_guide_pass_the_suite(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "clients/examples/tricks")
    from tablee_tricks import rules

    State = namedtuple("State", [*rules.State._fields, "played"])

    class Counted(rules.Tricks):
        bots = {}  # noqa: RUF012

        def start(self, *setting):
            return Step(State(*super().start(*setting).state, frozenset()))

        def apply(self, state, action):
            after, events = super().apply(state, action)
            return Step(State(*after[:4], state.played | {action.card}), events)

    guide = (ROOT / "docs/new-game.md").read_text("utf-8")
    methods = {}
    exec(re.search(r"```python\n(def knowledge.*?)```", guide, re.DOTALL)[1], {}, methods)
    game = type("Game", (Counted,), methods)()
    assert rebuilds_knowledge(game)
    check_game(game, matches=3)
