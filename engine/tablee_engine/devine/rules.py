"""The rules of Devine."""

from collections.abc import Sequence

from tablee_engine.devine.state import State, Thief
from tablee_engine.game import IllegalMove, Step
from tablee_engine.shuffle import Shuffler
from tablee_protocol.games import devine as wire
from tablee_protocol.games.devine import Action, Bank, Call, EndReason, Guess, Options, Pass, Steal
from tablee_protocol.model import Model

MOVE_LIMIT = 1000
STOLEN_POINTS = 2

HIGHER = Guess(call="higher")
LOWER = Guess(call="lower")
PASS = Pass()
BANK = Bank()


def start(options: Options, seats: int, match: int, shuffler: Shuffler) -> Step[State]:
    cards, shuffler = shuffler.shuffle(options.deck)
    first = (options.first + match) % seats
    state = State(options, shuffler, cards[1:], cards[:1], (Thief(),) * seats, first, turn=first)
    return Step(state, (wire.Started(seat=first, card=cards[0]),))


def legal(state: State) -> list[Action]:
    seats = len(state.thieves)
    if state.phase == "over":
        return []
    if state.phase == "steal":
        return [Steal(seat=seat) for seat in range(seats) if seat != state.turn]
    actions: list[Action] = [HIGHER, LOWER]
    if not state.must_guess:
        if state.thief.face_up:
            actions.append(BANK)
        if seats > 1:
            actions.append(PASS)
    return actions


def outcomes(state: State, legal: Sequence[Action]) -> list[int] | None:
    """The points that each steal takes."""
    if state.phase != "steal":
        return None
    return [_stolen_from(state, action.seat) for action in legal if isinstance(action, Steal)]


def apply(state: State, action: Action) -> Step[State]:
    if action not in legal(state):
        raise IllegalMove(_why_not(state, action))
    match action:
        case Guess():
            return _end_turn(guess(state._replace(passes=0), action.call))
        case Bank():
            return _end_turn(bank(state._replace(passes=0)))
        case Pass():
            passed = wire.Passed(seat=state.turn)
            return _end_turn(Step(state._replace(passes=state.passes + 1), (passed,)))
        case Steal():
            return steal(state, action.seat)


def is_right(call: Call, against: int, card: int) -> bool:
    return card > against if call == "higher" else card < against


def guess(state: State, call: Call) -> Step[State]:
    against, card = state.table[-1], state.pile[0]
    right = is_right(call, against, card)
    guessed = wire.Guessed(seat=state.turn, call=call, against=against, card=card, right=right)
    drawn = state._replace(pile=state.pile[1:])
    state, events = take_the_table(drawn, card) if right else miss(drawn, card)
    return Step(state, (guessed, *events))


def take_the_table(state: State, card: int) -> Step[State]:
    thief = state.thief._replace(face_up=tuple(sorted(state.thief.face_up + state.table)))
    took = wire.Took(seat=state.turn, cards=tuple(sorted(state.table)))
    return Step(state.with_thief(state.turn, thief)._replace(table=(card,)), (took,))


def miss(state: State, card: int) -> Step[State]:
    seat, thief, options = state.turn, state.thief, state.options
    lives = thief.lives - 1 if options.lives else thief.lives
    ruined = lives == 0
    banked = thief.banked if ruined else ()
    events: list[Model] = []

    state = state._replace(table=(*state.table, card))
    state = state.with_thief(seat, Thief() if ruined else thief._replace(face_up=(), lives=lives))
    if options.lives:
        events.append(wire.LifeLost(seat=seat, lives=lives))
    if ruined:
        events.append(wire.Ruined(seat=seat, points=thief.score))
    if options.diamonds and thief.face_up:
        state = state._replace(discarded=state.discarded + thief.face_up)
        events.append(wire.Discarded(seat=seat, cards=thief.face_up))
    elif thief.face_up or banked:
        state = _shuffle_in(state, thief.face_up + banked)
        events.append(wire.Returned(seat=seat, cards=thief.face_up, banked=len(banked)))
    if ruined and options.revolver:
        state = state._replace(revolver=seat)
        events.append(wire.Armed(seat=seat))
    return Step(state, tuple(events))


def bank(state: State) -> Step[State]:
    seat, cards = state.turn, state.thief.face_up
    thief = state.thief._replace(face_up=(), score=state.thief.score + len(cards))
    if state.options.diamonds:
        state = state._replace(diamonds_paid=state.diamonds_paid + len(cards))
        traded = wire.Traded(seat=seat, cards=cards, score=thief.score)
        return Step(_shuffle_in(state.with_thief(seat, thief), cards), (traded,))
    banked = wire.Banked(seat=seat, cards=cards, score=thief.score)
    return Step(state.with_thief(seat, thief._replace(banked=thief.banked + cards)), (banked,))


def steal(state: State, seat: int) -> Step[State]:
    robber, victim = state.thief, state.thieves[seat]
    points = _stolen_from(state, seat)
    state = state.with_thief(seat, victim._replace(score=victim.score - points))
    state = state.with_thief(state.turn, robber._replace(score=robber.score + points))
    stole = wire.Stole(seat=state.turn, victim=seat, points=points)
    return Step(state._replace(phase="over"), (stole,))


def _stolen_from(state: State, seat: int) -> int:
    return min(STOLEN_POINTS, state.thieves[seat].score)


def _shuffle_in(state: State, cards: tuple[int, ...]) -> State:
    pile, shuffler = state.shuffler.shuffle(state.pile + cards)
    return state._replace(pile=pile, shuffler=shuffler)


def _end_turn(step: Step[State]) -> Step[State]:
    state, events = step
    seats = len(state.thieves)
    state = state._replace(turn=(state.turn + 1) % seats, moves=state.moves + 1)
    if reason := _end_of_play(state):
        events = (*events, wire.PlayEnded(reason=reason))
        if state.revolver is not None and seats > 1:
            return Step(state._replace(phase="steal", turn=state.revolver), events)
        return Step(state._replace(phase="over"), events)
    if state.must_guess:
        events = (*events, wire.Forced(seat=state.turn))
    return Step(state, events)


def _end_of_play(state: State) -> EndReason | None:
    if not state.pile:
        return "pile_empty"
    if state.diamonds_paid >= len(state.options.deck):
        return "diamonds_paid"
    return "move_limit" if state.moves >= MOVE_LIMIT else None


def _why_not(state: State, action: Action) -> str:
    if state.phase == "over":
        return "The match is over."
    if state.phase == "steal":
        return "Play has ended: name another seat to steal from."
    if isinstance(action, Steal):
        return "Only the Revolver's holder steals, once play has ended."
    if state.must_guess:
        return "Everyone has passed, so you must guess."
    if isinstance(action, Bank):
        return "You have no face-up card to bank."
    return "A lone player cannot pass."
