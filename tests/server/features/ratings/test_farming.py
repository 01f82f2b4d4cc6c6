"""What the rule on repeated matches stops, and whom it spares. `-s` prints the docs' figures."""

from itertools import combinations, count, cycle, islice
from random import Random
from statistics import fmean, pstdev

import pytest

from tablee_engine.catalog import installed_games
from tablee_protocol.record import Result
from tablee_server.db.expiry import DAY_MS
from tablee_server.features.ratings import elo, repeats
from tablee_server.features.ratings.store import INITIAL, RatedMatch, RatedSeat, Rating
from tests.harness.application import quiet

NEEDED = 3
SIDES = {"devine": (None, None), "49.3": ("minority", "majority", "majority")}
ADVANTAGES = {game: installed_games()[game].advantages for game in SIDES}
RESULTS = {
    (game, won): Result(
        winners=(0,) if won else tuple(range(1, len(sides))),
        scores=(0,) * len(sides),
        ended="played",
    )
    for game, sides in SIDES.items()
    for won in (True, False)
}


class League:
    """The server's own arithmetic, with its tables in memory."""

    def __init__(self, game="devine", with_the_rule=True, population=1000):
        self.game, self.with_the_rule, self.population = game, with_the_rule, population
        self.ratings, self.rivals = {}, {}

    def play(self, players, first_wins, day):
        date, sides = round(day * DAY_MS), SIDES[self.game]
        seats = [
            RatedSeat(player, side, False, self.ratings.get(player, Rating()))
            for player, side in zip(players, sides, strict=True)
        ]
        result = RESULTS[self.game, first_wins]
        match = RatedMatch("", self.game, result, seats, {}, "", date, self.rivals, self.population)
        credits = repeats.credits(match, NEEDED)
        weights = repeats.weights(credits) if self.with_the_rule else dict.fromkeys(credits, 1)
        for seat, change in elo.changes(match, ADVANTAGES[self.game], weights)[0].items():
            points, matches, opponents = seats[seat].rating
            new = sum((players[a], players[b]) not in self.rivals for a, b in credits if a == seat)
            self.ratings[players[seat]] = Rating(points + change, matches + 1, opponents + new)
        for (a, b), credit in repeats.left(credits).items():
            self.rivals[players[a], players[b]] = credit, date


def farmed(puppets, matches, days, acquainted, with_the_rule):
    league = League(with_the_rule=with_the_rule)
    for pair in combinations(range(puppets), 2) if acquainted else ():
        league.play(pair, True, 0)
    for number, puppet in enumerate(islice(cycle(range(puppets)), matches)):
        league.play(("farmer", puppet), True, number * days / matches)
    return round(league.ratings["farmer"].points - INITIAL), league.ratings["farmer"].opponents


@pytest.mark.parametrize(
    ("puppets", "matches", "days", "acquainted", "at_most"),
    [
        (1, 1000, 1, False, 130),
        (1, 1000, 365, False, 130),
        (3, 1000, 365, False, 260),
        (3, 1000, 1, True, 270),
        (3, 1000, 30, True, 380),
        (3, 1000, 365, True, 640),
        (100, 100, 1, False, 480),
    ],
)
def test_losing_to_oneself_gains_only_so_much(puppets, matches, days, acquainted, at_most):
    (before, _), (gain, met) = (
        farmed(puppets, matches, days, acquainted, rule) for rule in (False, True)
    )
    print(f"\n{puppets=} {matches=} {days=} {acquainted=}: {before:+} without, {gain:+} with")
    assert gain <= at_most and (gain < before or puppets == matches)
    assert (met >= NEEDED) == (puppets >= NEEDED)


def season(game, people, evenings_a_week, matches_each, seed, with_the_rule):
    """Of 12 weeks. Gives the typical gap between a rating and its player's true strength."""
    rng, league, size = Random(seed), League(game, with_the_rule, people), len(SIDES[game])
    skills = [rng.gauss(0, 100) for _ in range(people)]
    advantage = ADVANTAGES[game].get("minority", 0)
    for evening in range(12 * evenings_a_week):
        # Ratings that had come to a stop would not follow this.
        skills[0] += 200 * (evening == 4 * evenings_a_week)
        for _ in range(people * matches_each // size):
            first, *others = players = rng.sample(range(people), size)
            lead = skills[first] + advantage - fmean(skills[other] for other in others)
            won = rng.random() < 1 / (1 + 10 ** (-lead / elo.SCALE))
            league.play(players, won, evening * 7 / evenings_a_week)
    return pstdev(league.ratings[player].points - skills[player] for player in range(people))


@pytest.mark.parametrize(
    ("game", "people", "evenings_a_week", "matches_each"),
    [
        ("devine", 4, 1, 6),
        ("devine", 4, 5, 6),
        ("devine", 8, 2, 6),
        ("49.3", 4, 2, 3),
        ("49.3", 8, 1, 3),
        ("devine", 3, 2, 6),
        ("devine", 2, 7, 3),
    ],
)
def test_honest_regulars_are_rated_as_truly_as_without_it(
    game, people, evenings_a_week, matches_each
):
    without, error = (
        fmean(season(game, people, evenings_a_week, matches_each, seed, rule) for seed in range(20))
        for rule in (False, True)
    )
    print(f"\n{game} {people=} {evenings_a_week=}: off by {without:.0f} without, {error:.0f} with")
    assert error < without + 5


async def forfeit(app, winner, loser):
    """A rated match, which the loser leaves. Gives what the winner gains."""
    for player in winner, loser:
        await player.do("quick_match", game="devine")
    room = winner.all("matched")[-1]["room"]
    for player in winner, loser:
        await player.do("join", room=room)
    await loser.do("leave", room=room)
    await app.play_out(winner)
    await quiet()
    await winner.do("leave", room=room)
    return (await winner.do("history"))["matches"][0]["rating_change"]


async def test_the_server_counts_repeats_for_less_and_shows_the_pair(open_app):
    app = await open_app(bot_delay=0.01)
    farmer, puppet = await app.guest("Farmer"), await app.guest("Puppet")
    gains = [await forfeit(app, farmer, puppet) for _ in range(16)]
    assert gains[:2] == [24, 21] and gains == sorted(gains, reverse=True) and gains[-1] == 0
    (pair,) = await app.order("pairs")
    assert (pair.name, pair.opponent_name, pair.wins, pair.losses) == ("Farmer", "Puppet", 16, 0)
    assert pair.same_address and abs(pair.gain - sum(gains)) <= 3

    async def standing():
        names = [
            one["name"] for one in (await farmer.do("leaderboard", game="devine"))["standings"]
        ]
        return names, (await farmer.do("history"))["ratings"][0]["opponents_needed"]

    assert await standing() == ([], 2)
    for name, expected in zip(count(), [([], 1), (["Farmer"], 0)]):
        assert await forfeit(app, farmer, await app.guest(f"Stranger {name}")) > 5
        assert await standing() == expected
    await puppet.do("forget")
    assert await standing() == (["Farmer"], 0)
    assert [(pair.wins, pair.opponent_name) for pair in await app.order("pairs")] == [(16, None)]
    assert puppet.player not in str(app.database.query("SELECT * FROM rivals"))
