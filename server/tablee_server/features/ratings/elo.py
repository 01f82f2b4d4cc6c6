"""Elo on each side's mean rating, plus what that side is worth in itself."""

from collections.abc import Mapping
from statistics import fmean

from tablee_server.features.ratings.repeats import BySeats
from tablee_server.features.ratings.store import RatedMatch, Rating

SCALE = 400


def changes(
    match: RatedMatch, advantages: Mapping[str, float], weights: BySeats
) -> tuple[dict[int, float], dict[str, float]]:
    """What each seat gains or loses, and what is learnt of each side."""
    teams: dict[str | int, list[int]] = {}
    for index, seat in enumerate(match.seats):
        teams.setdefault(seat.side or index, []).append(index)
    if len(teams) < 2:
        return {}, {}

    def strength(team: str | int) -> float:
        mean = fmean(match.seats[seat].rating.points for seat in teams[team])
        if isinstance(team, int):
            return mean
        return mean + advantages.get(team, 0) + match.sides.get(team, Rating(0)).points

    def score(seat: int, rivals: list[int]) -> float:
        if match.seats[seat].stood_in:
            return 0
        if all(match.seats[rival].stood_in for rival in rivals):
            return 1
        mine, theirs = _standing(match, seat), _standing(match, rivals[0])
        return 0.5 if mine == theirs else float(mine > theirs)

    def surprise(seat: int, team: str | int) -> float:
        return fmean(
            (score(seat, rivals) - 1 / (1 + 10 ** ((strength(other) - strength(team)) / SCALE)))
            * fmean(weights[seat, rival] for rival in rivals)
            for other, rivals in teams.items()
            if other != team
        )

    played = match.result.ended == "played"
    seats = {
        seat: _pace(match.seats[seat].rating) * surprise(seat, team)
        for team, members in teams.items()
        for seat in members
        # A match that is given up counts only against those who had left it.
        if played or match.seats[seat].stood_in
    }
    if not played or any(seat.stood_in for seat in match.seats):
        return seats, {}
    return seats, {
        team: _side_pace(match.sides.get(team, Rating(0)))
        * fmean(surprise(seat, team) for seat in members)
        for team, members in teams.items()
        if isinstance(team, str)
    }


def _standing(match: RatedMatch, seat: int) -> tuple[bool, int]:
    won = seat in match.result.winners
    return won, 0 if won else match.result.scores[seat]


def _pace(rating: Rating) -> float:
    """A newcomer's rating moves faster."""
    return 48 if rating.matches < 10 else 24


def _side_pace(side: Rating) -> float:
    return max(8, 1000 / (side.matches + 20))
