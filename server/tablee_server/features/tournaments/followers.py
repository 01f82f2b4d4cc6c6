"""Keeps this node's connections up to date with the tournaments that they follow."""

import math
from dataclasses import dataclass, field

from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.limits import TOURNAMENTS_FOLLOWED
from tablee_server.features.tournaments.changes import TournamentChanged
from tablee_server.features.tournaments.messages import push_for_everyone, rooms_of
from tablee_server.features.tournaments.model import Tournament
from tablee_server.features.tournaments.store import TournamentStore
from tablee_server.runtime.budget import BYTE_SECONDS, FRAME_SECONDS, current_budget
from tablee_server.runtime.caller import Caller, Disconnected, Expelled, NameChanged
from tablee_server.runtime.clock import Clock, Timer
from tablee_server.runtime.errors import RETRY_SECONDS, Unavailable
from tablee_server.runtime.events import EventBus
from tablee_server.runtime.tasks import Tasks

LINES_PER_STEP, STEP_SECONDS = 2000, 0.2
"""Pushes are spaced by the lines of standings that they send in all: 4 s for 200 people."""
CHECK_SECONDS = 15
"""For a change of which no word came, as when the node that made it died."""


@dataclass
class _Audience:
    followers: dict[Caller, bool] = field(default_factory=dict)
    """Whether each only watches."""
    newcomers: dict[Caller, object] = field(default_factory=dict)
    """Those who are owed a push, each with a mark of the join that it answers."""
    shown: Tournament | None = None
    """What they were all last sent."""
    stale: bool = False
    urgent: bool = False
    busy: bool = False
    not_before: float = -math.inf
    timer: Timer | None = None


class Followers:
    def __init__(
        self,
        store: TournamentStore,
        watchers: int | None,
        events: EventBus,
        clock: Clock,
        tasks: Tasks,
    ) -> None:
        self._store = store
        self._watchers = watchers
        self._clock = clock
        self._tasks = tasks
        self._audiences: dict[str, _Audience] = {}
        self._followed: dict[Caller, dict[str, None]] = {}
        events.subscribe(TournamentChanged, lambda event: self._on_change(event.code, event.urgent))
        events.subscribe(NameChanged, lambda event: self._on_player_changed(event.player))
        events.subscribe(Expelled, lambda event: self._on_player_changed(event.target))
        events.subscribe(Disconnected, self._on_disconnected)

    def require_place_to_watch(self, caller: Caller, tournament: Tournament) -> None:
        """Its own people always have one, and take nobody else's."""
        audience, own = self._audiences.get(tournament.code), tournament.entrants
        if not (audience and self._watchers) or caller.player in own:
            return
        others = (one for one in audience.followers if one is not caller and one.player not in own)
        if sum(1 for _ in others) >= self._watchers:
            message = f"This tournament has its {self._watchers} watchers already. Try again later."
            raise Refusal(ErrorCode.ROOM_FULL, message, retry_ms=10_000)

    def add(self, caller: Caller, code: str, watch: bool) -> None:
        """Their push is sent by another task, so that a reply can go first."""
        audience = self._audiences.setdefault(code, _Audience())
        audience.followers[caller] = watch
        audience.newcomers[caller] = object()
        followed = self._followed.setdefault(caller, {})
        followed.pop(code, None)
        followed[code] = None
        if len(followed) > TOURNAMENTS_FOLLOWED:
            self.remove(caller, next(iter(followed)))
        self._on_change(code, urgent=False)

    def show_at_once(self, caller: Caller, code: str) -> None:
        """If they follow it, they need not wait with the others for a change that they made."""
        if code in self._followed.get(caller, ()):
            self.add(caller, code, self.only_watches(caller, code))

    def only_watches(self, caller: Caller, code: str) -> bool:
        return code in self._audiences and self._audiences[code].followers.get(caller, False)

    def remove(self, caller: Caller, code: str) -> None:
        if code not in self._followed.get(caller, ()):
            return
        audience = self._audiences[code]
        del audience.followers[caller], self._followed[caller][code]
        audience.newcomers.pop(caller, None)
        if not audience.followers:
            del self._audiences[code]

    def _on_disconnected(self, event: Disconnected) -> None:
        for code in list(self._followed.get(event.caller, ())):
            self.remove(event.caller, code)
        self._followed.pop(event.caller, None)

    def _on_player_changed(self, player: str) -> None:
        for code, audience in self._audiences.items():
            if audience.shown is None or player in audience.shown.entrants:
                self._on_change(code, urgent=False)

    def _on_change(self, code: str, urgent: bool) -> None:
        if (audience := self._audiences.get(code)) is None:
            return
        audience.stale = True
        audience.urgent |= urgent
        if not audience.busy:
            audience.busy = True
            self._tasks.spawn(self._refresh(code, audience), current_budget())

    async def _refresh(self, code: str, audience: _Audience) -> None:
        wait, budget = 0.0, current_budget()
        try:
            while audience.followers and audience.stale:
                wait = 0 if audience.urgent else audience.not_before - self._clock.now()
                if wait > 0 and not audience.newcomers:
                    break
                await self._read_and_send(code, audience, to_all=wait <= 0)
        except Unavailable:
            audience.stale, wait = True, RETRY_SECONDS
        except Refusal:
            # It has expired.
            for caller in list(audience.followers):
                self.remove(caller, code)
        finally:
            audience.busy = False
        if audience.timer:
            audience.timer.cancel()
        finished = audience.shown and audience.shown.status == "finished"
        if audience.followers and (audience.stale or not finished):
            audience.timer = self._clock.call_later(
                wait + 0.001 if audience.stale else CHECK_SECONDS,
                lambda: budget.run(lambda: self._on_change(code, urgent=False)),
            )

    async def _read_and_send(self, code: str, audience: _Audience, to_all: bool) -> None:
        if to_all:
            audience.stale = audience.urgent = False
        newcomers = dict(audience.newcomers)
        tournament = await self._store.require(code)
        # Whoever came during the read may have changed the tournament, and waits for the next.
        later = {c: came for c, came in audience.newcomers.items() if newcomers.get(c) is not came}
        audience.newcomers = later
        to_all = to_all and tournament != audience.shown
        recipients = {
            caller: watch
            for caller, watch in audience.followers.items()
            if (to_all or caller in newcomers) and caller not in later
        }
        if to_all:
            steps = len(recipients) * len(tournament.entrants) // LINES_PER_STEP
            audience.shown = tournament
            audience.not_before = self._clock.now() + steps * STEP_SECONDS
        if recipients:
            _send(tournament, recipients, self._clock.date())


def _send(tournament: Tournament, followers: dict[Caller, bool], date: int) -> None:
    common = push_for_everyone(tournament, date).model_dump(mode="json")
    rooms, entrants = rooms_of(tournament), tournament.entrants
    frames: dict[object, bytes] = {}
    for caller, watch in followers.items():
        room = None if watch else rooms.get(caller.player)
        state = entrants[caller.player].state if caller.player in entrants else None
        if room:
            caller.add_own_room(room)
        if (viewer := (caller.codec, state, room)) not in frames:
            frames[viewer] = caller.codec.encode(common | {"state": state, "room": room})
        caller.push(frames[viewer])
        current_budget().charge(FRAME_SECONDS + BYTE_SECONDS * len(frames[viewer]))
