"""Counts this node's matches by game, for the metrics."""

from collections.abc import Iterable

from tablee_server.rooms.events import MatchFinished, RoomChanged, RoomUnloaded
from tablee_server.runtime import metrics
from tablee_server.runtime.events import EventBus


def count_matches(games: Iterable[str], events: EventBus) -> None:
    playing: dict[str, str] = {}

    def note(code: str, game: str | None) -> None:
        if before := playing.pop(code, None):
            metrics.MATCHES_IN_PLAY.labels(before).dec()
        if game:
            playing[code] = game
            metrics.MATCHES_IN_PLAY.labels(game).inc()

    def on_changed(event: RoomChanged) -> None:
        note(event.room.code, event.room.game.id if event.room.playing else None)

    # A series that is missing until its first match would give no rate.
    for game in games:
        metrics.MATCHES.labels(game)
        metrics.MATCHES_IN_PLAY.labels(game).set(0)
    events.subscribe(RoomChanged, on_changed)
    events.subscribe(RoomUnloaded, lambda event: note(event.code, None))
    events.subscribe(MatchFinished, lambda event: metrics.MATCHES.labels(event.room.game.id).inc())
