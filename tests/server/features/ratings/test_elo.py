"""The ratings' arithmetic, over many simulated matches of a game with unequal sides."""

from collections import defaultdict
from random import Random
from statistics import correlation, fmean

import pytest

from tablee_engine.catalog import installed_games
from tablee_protocol.record import Result
from tablee_server.features.ratings.elo import changes
from tablee_server.features.ratings.store import RatedMatch, RatedSeat, Rating

ADVANTAGES = installed_games()["49.3"].advantages
IN_FULL = defaultdict(lambda: 1)
SIDES = ("minority", "majority", "majority")


def match(ratings, winners, sides=None, stood_in=()):
    seats = [RatedSeat("", SIDES[n], n in stood_in, rating) for n, rating in enumerate(ratings)]
    result = Result(winners=winners, scores=(0, 0, 0), ended="played")
    return RatedMatch("", "49.3", result, seats, sides or {})


def season(minority_wins, spread, matches):
    """The mean gain of a minority seat once the sides are learnt, and each skill and rating."""
    rng = Random(0)
    skills = [rng.gauss(0, spread) for _ in range(30)]
    ratings, sides, gains = [Rating()] * 30, {}, []
    for _ in range(matches):
        trio = rng.sample(range(30), 3)
        lead = skills[trio[0]] - fmean(skills[player] for player in trio[1:])
        odds = minority_wins / (1 - minority_wins) * 10 ** (lead / 400)
        winners = (0,) if rng.random() < odds / (1 + odds) else (1, 2)
        seats, learnt = changes(
            match([ratings[p] for p in trio], winners, sides), ADVANTAGES, IN_FULL
        )
        for seat, player in enumerate(trio):
            ratings[player] = moved(ratings[player], seats[seat])
        sides = {side: moved(sides.get(side, Rating(0)), by) for side, by in learnt.items()}
        gains.append(seats[0])
    return fmean(gains[100:]), skills, [rating.points for rating in ratings]


def moved(rating, by):
    return Rating(rating.points + by, rating.matches + 1)


@pytest.mark.parametrize("minority_wins", [0.3, 0.5, 0.75, 0.95])
def test_the_minority_is_no_gift_however_often_it_turns_out_to_win(minority_wins):
    gain, _, _ = season(minority_wins, spread=0, matches=2000)
    assert abs(gain) < 0.1


def test_ratings_still_find_the_better_players():
    gain, skills, ratings = season(0.75, spread=200, matches=3000)
    assert abs(gain) < 0.1
    assert correlation(skills, ratings) > 0.9


def test_the_favoured_side_gains_little_by_a_win_and_loses_much_by_a_loss():
    won, _ = changes(match([Rating()] * 3, (0,)), ADVANTAGES, IN_FULL)
    lost, _ = changes(match([Rating()] * 3, (1, 2)), ADVANTAGES, IN_FULL)
    assert 0 < won[0] < 24 < -lost[0]
    assert won[1] == won[2] == pytest.approx(-won[0])


def test_a_partner_who_left_loses_alone_and_teaches_nothing_of_the_sides():
    seats, sides = changes(match([Rating()] * 3, (1, 2), stood_in={2}), ADVANTAGES, IN_FULL)
    assert seats[1] > 0 > seats[2]
    assert sides == {}
