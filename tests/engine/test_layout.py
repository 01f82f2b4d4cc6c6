from tablee_engine.devine import Devine
from tablee_engine.forty_nine_three import FortyNineThree
from tablee_engine.layout import Layout, layout_of
from tests.harness.added_games import Lowball


def test_a_hand_that_starts_with_as_many_cards_as_there_are_seats_does_not_go_by_seat():
    class ThreeSeats(Lowball):
        max_seats = 3

    assert layout_of(ThreeSeats()) == Layout(("has_picked", "penalties"), "penalties")


def test_scores_that_the_view_does_not_show_are_not_found():
    class Secret(Lowball):
        def view(self, state, seat):
            return super().view(state._replace(penalties=(0,) * len(state.hands)), seat)

    assert layout_of(Secret()).score is None


def test_our_games_have_one_field_that_goes_by_seat():
    assert layout_of(Devine()) == Layout(("seats",))
    assert layout_of(FortyNineThree()) == Layout(("hand_sizes",))
