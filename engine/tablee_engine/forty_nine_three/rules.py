"""The rules of 49.3."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from tablee_engine.forty_nine_three.level import TARGET, bounce
from tablee_engine.forty_nine_three.plays import BONUS_CHOICES, push, signed, singles, told
from tablee_engine.forty_nine_three.state import DECK, SEATS, State
from tablee_engine.game import IllegalMove, Step
from tablee_engine.shuffle import Shuffler
from tablee_protocol.games import forty_nine_three as wire
from tablee_protocol.games.forty_nine_three import Action, Kings, Options, Play, Side, TakeKing
from tablee_protocol.model import Model

KINGS = 4
LAST_ROUND = 200

FROM_PILE = TakeKing(source="pile")
FROM_OPPONENT = TakeKing(source="opponent")


def start(options: Options, seats: int, match: int, shuffler: Shuffler) -> Step[State]:
    minority = (options.minority + match) % SEATS
    kings = Kings(minority=0, majority=0, pile=options.rounds or KINGS)
    return deal(options, shuffler, minority, kings, round=1)


def deal(
    options: Options, shuffler: Shuffler, minority: int, kings: Kings, round: int
) -> Step[State]:
    cards, shuffler = shuffler.shuffle(DECK)
    first = (minority + 1) % SEATS
    in_order = cards[:7], cards[7:14], cards[14:23]
    hands = tuple(tuple(sorted(in_order[(seat - first) % SEATS])) for seat in range(SEATS))
    state = State(options, shuffler, minority, kings, round, hands, cards[23:], TARGET, first)
    return Step(state, (wire.Dealt(round=round, seat=first, level=TARGET),))


def legal(state: State) -> Sequence[Action]:
    if state.phase == "over":
        return []
    if state.phase == "king":
        theirs = kings_of(state.kings, _other(state.side(state.turn)))
        sources = (FROM_PILE, state.kings.pile), (FROM_OPPONENT, theirs)
        return [action for action, kings in sources if kings]
    hand, mixed = state.hands[state.turn], state.options.mixed_signs
    plays: Sequence[Play] = singles(frozenset(hand), state.last_play, mixed)
    if state.may_double:
        pairs = dict.fromkeys(combinations(hand, 2))
        plays = [*plays, *(play for pair in pairs for play in signed(pair, (), mixed))]
    return plays


def outcomes(state: State, legal: Sequence[Any]) -> list[int] | None:
    """The level that each play leads to."""
    if state.phase != "play":
        return None
    return [bounce(state.level + push(play)) for play in legal]


def apply(state: State, action: Action) -> Step[State]:
    if state.phase == "over":
        raise IllegalMove("The match is over.")
    return play(state, action) if isinstance(action, Play) else take_king(state, action)


def play(state: State, action: Play) -> Step[State]:
    _check_play(state, action)
    seat, cards = state.turn, action.cards
    hands = (*state.hands[:seat], _without(state.hands[seat], cards), *state.hands[seat + 1 :])
    played, past = told(seat, cards, action.bonus, state.level)
    after = state._replace(
        hands=hands,
        level=past.level,
        turn=(seat + 1) % SEATS,
        double_used=state.double_used or len(cards) == 2,
        plays=(*state.plays, past),
    )
    if not state.last_play:
        return Step(after, (played,))
    winner = state.minority if after.level == TARGET else after.turn
    ended = wire.RoundEnded(round=state.round, level=after.level, side=state.side(winner))
    if state.options.rounds is None:
        return Step(after._replace(phase="king", turn=winner), (played, ended))
    kings = with_king(state.kings, ended.side, FROM_PILE)
    return _end_round(after._replace(kings=kings), (played, ended), last=kings.pile == 0)


def take_king(state: State, action: TakeKing) -> Step[State]:
    if state.options.rounds is not None:
        raise IllegalMove("Nobody takes a king in a short match: play a card.")
    if state.phase != "king":
        raise IllegalMove("A king is taken only after a round: play a card.")
    if action not in legal(state):
        raise IllegalMove("There is no king there.")
    side = state.side(state.turn)
    kings = with_king(state.kings, side, action)
    taken = wire.KingTaken(seat=state.turn, side=side, source=action.source, kings=kings)
    last = kings_of(kings, side) == KINGS or state.round == LAST_ROUND
    return _end_round(state._replace(kings=kings), (taken,), last)


def kings_of(kings: Kings, side: Side) -> int:
    return kings.minority if side == "minority" else kings.majority


def with_king(kings: Kings, side: Side, taken: TakeKing) -> Kings:
    counts = dict(kings)
    counts["pile" if taken.source == "pile" else _other(side)] -= 1
    counts[side] += 1
    return Kings(**counts)


def _end_round(state: State, events: tuple[Model, ...], last: bool) -> Step[State]:
    if last:
        return Step(state._replace(phase="over"), events)
    state, dealt = deal(state.options, state.shuffler, state.minority, state.kings, state.round + 1)
    return Step(state, (*events, *dealt))


def _other(side: Side) -> Side:
    return "majority" if side == "minority" else "minority"


def _check_play(state: State, action: Play) -> None:
    cards, bonus = action.cards, action.bonus
    if state.phase != "play":
        raise IllegalMove("The round is over: take a king.")
    if len(cards) != 1 and not (len(cards) == 2 and state.may_double):
        raise IllegalMove("Play one card. The minority may play two, once, before its last turn.")
    if bonus and not (state.last_play and tuple(sorted(map(abs, bonus))) in BONUS_CHOICES):
        raise IllegalMove("The bonus cards are a 3 and a 4, for the minority's last turn.")
    if not state.options.mixed_signs and min(cards + bonus) < 0 < max(cards + bonus):
        raise IllegalMove("Cards played together take one sign.")


def _without(hand: tuple[int, ...], cards: tuple[int, ...]) -> tuple[int, ...]:
    left = list(hand)
    for card in cards:
        if abs(card) not in left:
            raise IllegalMove("Play only cards that you hold.")
        left.remove(abs(card))
    return tuple(left)
