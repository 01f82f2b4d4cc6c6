"""Gives a finished match's positions, each page from the nearest position that is remembered."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from tablee_engine.game import AnyGame, Step
from tablee_protocol.limits import REPLAY_PAGE
from tablee_protocol.messages.matches import GetReplay, Position, Replay
from tablee_server.features.history.finished import FinishedMatch
from tablee_server.features.history.store import MatchStore
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Caller

CHECKPOINTS = 1000


class ReplayService:
    def __init__(self, store: MatchStore, games: Mapping[str, AnyGame]) -> None:
        self._store = store
        self._games = games
        self._checkpoints: OrderedDict[tuple[str, int], Step[Any]] = OrderedDict()
        """The first position of each page that was passed lately. They hold no name."""

    async def read(self, caller: Caller, request: GetReplay) -> Replay:
        async with current_budget().one_at_a_time():
            match, start = await self._store.require(request.match_id), request.start
            return Replay(
                match_id=match.id,
                start=start,
                positions=await self._page(match.game_among(self._games), match, start),
                record=None if start else await self._store.record_of(match),
                summary=None if start else await self._store.summary(match.id),
            )

    async def _page(self, game: AnyGame, match: FinishedMatch, start: int) -> tuple[Position, ...]:
        if start > match.moves:
            return ()
        at, step = self._nearest(game, match, start)
        positions = [_position(game, step)] if at == start else []
        # One move beyond the page, which gives the next page its checkpoint.
        async for move in self._store.moves(match, at, start + REPLAY_PAGE):
            at, step = at + 1, move.applied(game, step.state)
            if start <= at < start + REPLAY_PAGE:
                positions.append(_position(game, step))
            if at % REPLAY_PAGE == 0:
                self._checkpoints[match.id, at] = step
                if len(self._checkpoints) > CHECKPOINTS:
                    self._checkpoints.popitem(last=False)
        return tuple(positions)

    def _nearest(self, game: AnyGame, match: FinishedMatch, start: int) -> tuple[int, Step[Any]]:
        for at in range(start - start % REPLAY_PAGE, 0, -REPLAY_PAGE):
            if step := self._checkpoints.get((match.id, at)):
                self._checkpoints.move_to_end((match.id, at))
                return at, step
        return 0, match.deal(game)


def _position(game: AnyGame, step: Step[Any]) -> Position:
    return Position(
        turn=game.turn(step.state),
        view=game.open_view(step.state).model_dump(mode="json"),
        events=tuple(event.model_dump(mode="json") for event in step.events),
        scores=game.scores(step.state),
    )
