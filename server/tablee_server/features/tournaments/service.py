"""Answers the requests about tournaments."""

from collections.abc import Callable, Mapping
from functools import partial

from tablee_engine.game import AnyGame
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages import tournaments as wire
from tablee_protocol.messages.envelope import Ok
from tablee_server.features.tournaments import lifecycle
from tablee_server.features.tournaments.changes import TournamentChanges
from tablee_server.features.tournaments.followers import Followers
from tablee_server.features.tournaments.messages import stage_results
from tablee_server.features.tournaments.model import Entrant, Plan, Tournament
from tablee_server.features.tournaments.spreadsheet import standings_csv
from tablee_server.features.tournaments.stages import StageService
from tablee_server.features.tournaments.store import TournamentStore
from tablee_server.rooms.model.commands import Withdraw
from tablee_server.rooms.model.decision import OK, require_game
from tablee_server.rooms.model.hosting import (
    STRANGERS_TURN_SECONDS,
    all_options,
    new_code,
    usual_size,
)
from tablee_server.rooms.service import RoomService
from tablee_server.rooms.store import ACTIVE_MS
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.clock import Clock
from tablee_server.runtime.errors import Unavailable, rate_limited
from tablee_server.runtime.rate_limiter import RateLimiter


class TournamentService:
    def __init__(
        self,
        store: TournamentStore,
        changes: TournamentChanges,
        stages: StageService,
        followers: Followers,
        rooms: RoomService,
        games: Mapping[str, AnyGame],
        require_may_write: Callable[[str, str, str], None],
        wrong_guesses: RateLimiter,
        per_player: int | None,
        random_bytes: Callable[[int], bytes],
        clock: Clock,
    ) -> None:
        self._store, self._changes = store, changes
        self._stages, self._followers = stages, followers
        self._rooms, self._games = rooms, games
        self._require_may_write = require_may_write
        self._wrong_guesses, self._per_player = wrong_guesses, per_player
        self._random_bytes, self._clock = random_bytes, clock

    # For anyone

    async def create(self, caller: Caller, request: wire.CreateTournament) -> wire.TournamentJoined:
        game, date = require_game(self._games, request.game), self._clock.date()
        if request.title:
            self._require_may_write(caller.player, request.title, "title")
        plan, code = _plan(game, request), new_code(self._random_bytes)
        await self._require_another(caller.player, code)
        founder = Entrant(caller.player, caller.name, date, None if request.watch else "entered")
        entrants = {founder.player: founder}
        await self._store.create(
            Tournament(code, game.id, plan, founder.player, request.title, entrants), date
        )
        self._followers.add(caller, code, request.watch)
        return wire.TournamentJoined(tournament=code)

    async def join(self, caller: Caller, request: wire.JoinTournament) -> wire.TournamentJoined:
        def enter(tournament: Tournament) -> Tournament:
            return lifecycle.enter(tournament, caller.player, caller.name, self._clock.date())

        tournament = await self._find(caller, request)
        if request.watch or request.resume:
            self._followers.require_place_to_watch(caller, tournament)
        elif enter(tournament) != tournament:
            known = tournament.entrants.get(caller.player)
            if not (known and known.takes_part):
                await self._require_another(caller.player, tournament.code)
            self._stages.follow_up(await self._changes.make(tournament.code, enter))
        self._followers.add(caller, tournament.code, request.watch)
        return wire.TournamentJoined(tournament=tournament.code)

    async def leave(self, caller: Caller, request: wire.LeaveTournament) -> Ok:
        async def attempt(before: Tournament) -> Tournament:
            await self._unseat(before, caller.player, bar=False)
            return await self._changes.save(before, lifecycle.leave(before, caller.player))

        code = (await self._find(caller, request)).code
        if not (request.watch or self._followers.only_watches(caller, code)):
            await self._changes.attempt(code, attempt)
        self._followers.remove(caller, code)
        return OK

    async def results(self, caller: Caller, request: wire.GetStageResults) -> wire.StageResults:
        return stage_results(await self._find(caller, request), request.stage)

    async def csv(self, caller: Caller, request: wire.GetStandingsCsv) -> wire.StandingsCsv:
        return standings_csv(await self._find(caller, request), request.language)

    # For the organiser

    async def start_stage(self, caller: Caller, request: wire.StartStage) -> Ok:
        async def attempt(before: Tournament) -> Tournament:
            if request.stage is not None and request.stage <= len(before.stages):
                return before
            return await self._stages.start(before, request.stage)

        await self._changes.attempt(await self._organised(caller, request), attempt)
        return OK

    async def close_stage(self, caller: Caller, request: wire.CloseStage) -> Ok:
        close = partial(lifecycle.close_stage, number=request.stage, date=self._clock.date())
        return await self._change(caller, request, close)

    async def end(self, caller: Caller, request: wire.EndTournament) -> Ok:
        return await self._change(caller, request, lifecycle.end)

    async def configure(self, caller: Caller, request: wire.ConfigureTournament) -> Ok:
        changes = request.model_dump(include={"automatic"}, exclude_none=True)
        return await self._change(caller, request, partial(lifecycle.configure, **changes))

    async def remove(self, caller: Caller, request: wire.RemoveEntrant) -> Ok:
        async def attempt(before: Tournament) -> Tournament:
            after = lifecycle.remove(before, request.player)
            await self._unseat(before, request.player, bar=True)
            return await self._changes.save(before, after)

        await self._changes.attempt(await self._organised(caller, request), attempt)
        return OK

    async def _change(
        self,
        caller: Caller,
        request: wire.TournamentRequest,
        decide: Callable[[Tournament], Tournament],
    ) -> Ok:
        code = await self._organised(caller, request)
        self._stages.follow_up(await self._changes.make(code, decide))
        self._followers.show_at_once(caller, code)
        return OK

    async def _organised(self, caller: Caller, request: wire.TournamentRequest) -> str:
        lifecycle.require_organiser(await self._find(caller, request), caller.player)
        return request.tournament

    async def _find(self, caller: Caller, request: wire.TournamentRequest) -> Tournament:
        """Its own people are let in however many wrong codes their neighbours try."""
        try:
            tournament = await self._store.require(request.tournament)
        except Refusal:
            self._wrong_guesses.check(caller.address)
            raise
        if caller.player not in tournament.entrants:
            self._wrong_guesses.check(caller.address)
        return tournament

    async def _unseat(self, tournament: Tournament, player: str, bar: bool) -> None:
        """Before the tournament is changed, so that no crash can leave them playing on."""
        if table := tournament.table_of(player):
            try:
                await self._rooms.send(Withdraw(room=table.room, bar=bar), player)
            except Refusal as refusal:
                # A room that is closed or broken seats nobody.
                if refusal.code == ErrorCode.UNAVAILABLE:
                    raise Unavailable from None

    async def _require_another(self, player: str, code: str) -> None:
        limit, lately = self._per_player, self._clock.date() - ACTIVE_MS
        if limit and await self._store.count_active(player, code, lately, limit) >= limit:
            raise rate_limited("unfinished tournaments (leave or end one)", 60)


def _plan(game: AnyGame, request: wire.CreateTournament) -> Plan:
    size, least, most = request.table_size or usual_size(game), game.min_seats, game.max_seats
    if not least <= size <= most:
        seats = f"{least}" if least == most else f"from {least} to {most}"
        raise Refusal(ErrorCode.BAD_REQUEST, f"table_size: must be {seats}", "table_size")
    return Plan(
        options=all_options(game, {**game.short_options, **(request.options or {})}),
        stages=request.stages,
        turn_seconds=request.turn_seconds or STRANGERS_TURN_SECONDS,
        table_size=size,
        duplicate=request.duplicate,
        automatic=request.automatic,
    )
