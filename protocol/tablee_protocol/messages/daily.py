"""The deal of the day: one set of matches for each game, the same for everyone."""

from typing import Literal

from tablee_protocol.messages.envelope import Reply, Request
from tablee_protocol.messages.seating import GameId
from tablee_protocol.model import Many, Model


class Daily(Request):
    """Go to your room for today's set, which is started. Safe to repeat. Answered by `joined`."""

    type: Literal["daily"] = "daily"
    game: GameId


class GetDailyResults(Request):
    """Ask for today's and yesterday's results. It starts nothing. Answered by `daily_results`."""

    type: Literal["daily_results"] = "daily_results"
    game: GameId


class DailyStanding(Model):
    """One result of a day's set."""

    player: str | None
    """Null for a bot."""
    name: str | None
    """Null for a bot."""
    bot: str | None
    """A built-in bot's level; null for a person."""
    wins: int
    margin: int
    """Over the set: their score less the best opponent's. It decides between equal `wins`."""
    rank: int
    """From 1, among people and bots. Equal results share one."""


class DailyMatch(Model):
    """A match of the set that you have finished."""

    match_id: str
    """What `replay` and `review` take, once the day has ended."""
    won: bool
    margin: int


class DailyAttempt(Model):
    """Your one attempt at a day's set."""

    room: str
    matches: Many[DailyMatch]
    rank: int | None
    """Null unless you finished the set before the day ended."""


class DailyDay(Model):
    """How one day's set has been played."""

    day: str
    """Its date in the server's time zone, such as `2027-01-31`."""
    results: int
    """How many people and bots have finished it."""
    standings: Many[DailyStanding]
    """Best first: the best 20 people, the bots, and you."""
    attempt: DailyAttempt | None
    """Null unless you have started it."""


class DailyResults(Reply):
    """A game's deal of the day."""

    type: Literal["daily_results"] = "daily_results"
    game: str
    matches: int
    """In today's set."""
    ends_ms: int
    """The time until today ends."""
    streak: int
    """The days in a row, up to today or yesterday, on which you finished this game's set."""
    today: DailyDay
    yesterday: DailyDay | None
    """Null if nobody asked for yesterday's."""
