from tablee_tricks import Tricks

from tablee_engine.testing import check_game


def redeal(state, seat, rng):
    """Deal the other seats' cards again, from all those that this seat cannot see."""
    own = () if seat is None else state.hands[seat]
    unseen = [card for card in range(1, 21) if card not in (*own, *state.table)]
    rng.shuffle(unseen)
    hands = [
        hand if other == seat else frozenset(unseen.pop() for _ in hand)
        for other, hand in enumerate(state.hands)
    ]
    return state._replace(hands=tuple(hands))


def test_tricks_keeps_the_promises_of_a_game():
    check_game(Tricks(), options=lambda rng: {"cards": rng.randint(1, 5)}, redeal=redeal)
