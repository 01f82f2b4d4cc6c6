"""Counts each rated match once, and gives the leaderboards."""

import asyncio
import contextlib
from collections.abc import Mapping

from tablee_engine.game import AnyGame
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.hall import GetLeaderboard, Leaderboard
from tablee_server.features.ratings import elo, repeats
from tablee_server.features.ratings.store import RatedMatch, RatingStore
from tablee_server.rooms.events import MatchFinished
from tablee_server.rooms.model.commands import ShowRatingChanges
from tablee_server.rooms.model.decision import require_game
from tablee_server.rooms.service import RoomService
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.clock import Clock, sleep
from tablee_server.runtime.errors import Conflict, Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.player_ids import is_program
from tablee_server.runtime.tasks import Tasks

CATCH_UP_SECONDS = 60


class RatingService:
    def __init__(
        self,
        store: RatingStore,
        rooms: RoomService,
        games: Mapping[str, AnyGame],
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._rooms = rooms
        self._games = games
        self._clock = clock
        self._tasks = tasks
        self._counting = asyncio.Lock()
        events.subscribe(MatchFinished, self._on_match_finished)

    async def leaderboard(self, caller: Caller, request: GetLeaderboard) -> Leaderboard:
        game = require_game(self._games, request.game)
        return Leaderboard(game=game.id, standings=tuple(await self._store.best(game.id)))

    async def run(self) -> None:
        """Counts what a crash or a fault left uncounted."""
        while True:
            await self._count_all()
            await sleep(self._clock, CATCH_UP_SECONDS)

    def _on_match_finished(self, event: MatchFinished) -> None:
        if event.match.rated:
            self._tasks.spawn(self._count_all())

    async def _count_all(self) -> None:
        async with self._counting:
            with contextlib.suppress(Unavailable):
                while match := await self._store.next_to_count():
                    game = self._games.get(match.game)
                    credits = repeats.credits(match, self._store.opponents_needed)
                    advantages = game.advantages if game else {}
                    seats, sides = elo.changes(match, advantages, repeats.weights(credits))
                    if any(is_program(seat.player) for seat in match.seats):
                        # What a side is worth goes into people's ratings.
                        sides = {}
                    # The write that counts a match also marks it, so another node's is a conflict.
                    with contextlib.suppress(Conflict):
                        await self._store.count(match, seats, sides, repeats.left(credits))
                        self._tasks.spawn(self._show(match, seats))

    async def _show(self, match: RatedMatch, seats: Mapping[int, float]) -> None:
        changes = {match.seats[seat].player: round(change) for seat, change in seats.items()}
        # A room that is out of reach reads them from the store when it comes back.
        with contextlib.suppress(Refusal):
            await self._rooms.send(
                ShowRatingChanges(room=match.room, match_id=match.id, changes=changes)
            )
