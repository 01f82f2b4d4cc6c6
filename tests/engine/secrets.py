"""What the property suite must be told about our games, by game id."""

from tablee_engine import Shuffler


def redeal_devine(state, seat, rng):
    """Another seed and another order of the pile: all other cards were seen once."""
    pile = tuple(rng.sample(state.pile, len(state.pile)))
    return state._replace(pile=pile, shuffler=Shuffler(rng.randbytes(32), state.shuffler.done))


def redeal_forty_nine_three(state, seat, rng):
    """Another seed, and other cards in every hand but this seat's."""
    others = [other for other in range(3) if other != seat]
    hidden = [*state.unseen, *(card for other in others for card in state.hands[other])]
    rng.shuffle(hidden)
    hands = list(state.hands)
    for other in others:
        hands[other] = tuple(sorted(hidden.pop() for _ in hands[other]))
    shuffler = Shuffler(rng.randbytes(32), state.shuffler.done)
    return state._replace(hands=tuple(hands), unseen=tuple(hidden), shuffler=shuffler)


def devine_cards(state):
    held = [card for thief in state.thieves for card in thief.face_up + thief.banked]
    return [*state.pile, *state.table, *state.discarded, *held]


def forty_nine_three_cards(state):
    played = [abs(card) for play in state.plays for card in play.cards]
    return [*state.unseen, *played, *(card for hand in state.hands for card in hand)]


def devine_options(rng):
    options = {name: rng.random() < 0.5 for name in ("lives", "diamonds", "memory_aid")}
    options["revolver"] = options["lives"] and rng.random() < 0.6
    options["first"] = rng.randrange(5)
    if rng.random() < 0.6:
        highest = rng.choice([0, 3, 20, 9999])
        options["deck"] = [rng.randint(0, highest) for _ in range(rng.choice([5, 6, 12, 40]))]
    return options


def forty_nine_three_options(rng):
    rounds = rng.choice([None, None, 1, 3])
    return {"minority": rng.randrange(3), "mixed_signs": rng.random() < 0.5, "rounds": rounds}


REDEAL = {"devine": redeal_devine, "49.3": redeal_forty_nine_three}
CARDS = {"devine": devine_cards, "49.3": forty_nine_three_cards}
OPTIONS = {"devine": devine_options, "49.3": forty_nine_three_options}
