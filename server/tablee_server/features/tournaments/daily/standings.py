"""Places people and bots on one day's set."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tablee_protocol.messages.daily import DailyAttempt, DailyDay, DailyMatch, DailyStanding
from tablee_server.features.tournaments.daily.bots import SEAT
from tablee_server.features.tournaments.daily.store import Attempt, DailySet, Score
from tablee_server.features.tournaments.scoring import margins
from tablee_server.rooms.results import MatchResult


def score_of(results: Sequence[MatchResult]) -> Score:
    matches = list(map(_match, results))
    return Score(sum(match.won for match in matches), sum(match.margin for match in matches))


def day_of(
    daily: DailySet,
    tally: Mapping[Score, int],
    people: Iterable[tuple[str, str, Score]],
    bots: Mapping[str, Score],
    attempt: Attempt | None,
    results: Sequence[MatchResult],
) -> DailyDay:
    field = Counter(tally) + Counter(bots.values())

    def rank(score: Score) -> int:
        return 1 + sum(count for other, count in field.items() if other > score)

    def line(player: str | None, name: str | None, bot: str | None, score: Score) -> DailyStanding:
        return DailyStanding(player=player, name=name, bot=bot, rank=rank(score), **score._asdict())

    lines = [line(player, name, None, score) for player, name, score in dict.fromkeys(people)]
    lines += [line(None, None, level, score) for level, score in reversed(list(bots.items()))]
    own = attempt and DailyAttempt(
        room=attempt.room,
        matches=tuple(map(_match, results)),
        rank=attempt.score and rank(attempt.score),
    )
    return DailyDay(
        day=daily.day.isoformat(),
        results=field.total(),
        standings=tuple(sorted(lines, key=lambda one: one.rank)),
        attempt=own,
    )


def _match(result: MatchResult) -> DailyMatch:
    margin = margins(result.scores, result.sides)[SEAT]
    return DailyMatch(match_id=result.id, won=SEAT in result.winners, margin=margin)
