"""What features and the operator do with rooms: open them, command them and close them."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

import structlog

from tablee_protocol.codecs import JSON
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.play import Move, Start
from tablee_protocol.messages.seating import Create, Join, Resume
from tablee_server.db.database import Statement
from tablee_server.rooms.interfaces import Blocking, Dispatcher
from tablee_server.rooms.model import match, seating
from tablee_server.rooms.model.commands import Command, Refresh, Wake
from tablee_server.rooms.model.decision import OK, Decision, game_failed
from tablee_server.rooms.model.hosting import new_room
from tablee_server.rooms.model.member import Member
from tablee_server.rooms.model.room import Room, RoomConfig, Seat, Setup
from tablee_server.rooms.model.updates import updates
from tablee_server.rooms.registry import RoomRegistry
from tablee_server.rooms.store import RoomStore
from tablee_server.rooms.system_caller import send_command
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Caller
from tablee_server.runtime.errors import Conflict, Unavailable, rate_limited

log = structlog.get_logger(__name__)

Draft = Callable[[RoomConfig], Room]
"""Makes a room with `new_room`, and may seat people and deal. It may be called more than once."""


class TooManyRooms(Refusal):
    def __init__(self, player: str) -> None:
        super().__init__(*rate_limited("unfinished rooms (leave one)", 60).args)
        self.player = player


class RoomService:
    def __init__(
        self,
        config: RoomConfig,
        store: RoomStore,
        registry: RoomRegistry,
        dispatcher: Dispatcher,
        rooms_per_player: int | None,
        require_may_start: Callable[[], None],
    ) -> None:
        """`require_may_start` raises `Refusal` while no match may begin, but a schedule's next."""
        self._require_may_start = require_may_start
        self._config = config
        self._store = store
        self._registry = registry
        self._dispatcher = dispatcher
        self._rooms_per_player = rooms_per_player

    async def open(
        self, draft: Draft, also: Callable[[str], Iterable[Statement]] = lambda code: ()
    ) -> str:
        """`open_all`, for one room."""
        (code,) = await self.open_all([draft], lambda codes: also(*codes))
        return code

    async def open_all(
        self, drafts: Sequence[Draft], also: Callable[[Sequence[str]], Iterable[Statement]]
    ) -> list[str]:
        """The one way in which rooms come to be: all of these, or none. Gives their codes.

        `also` gives statements to commit with them. Raises `Refusal`, having stored nothing, if the
        server is full, someone has `TooManyRooms`, the game fails, or there is a `Conflict`.
        """
        with self._registry.reserve(len(drafts)):
            while True:
                rooms = []
                for draft in drafts:
                    rooms.append(await self._checked(draft))
                    await asyncio.sleep(0)
                codes = [room.code for room in rooms]
                try:
                    await self._store.create(*rooms, also=also(codes))
                    break
                except Conflict:
                    if not any([await self._store.has_code(code) for code in codes]):
                        raise
            # They are stored, so whoever comes to one will load it if this fails.
            await self.send_all(Wake(room=code) for code in codes)
        return codes

    async def check(self, draft: Draft) -> None:
        """Raises the `Refusal` that opening this room now would."""
        self._registry.require_space(current_budget().address)
        await self._checked(draft)

    async def seated_in(self, player: str) -> dict[str, Setup]:
        """The player's latest rooms, by code."""
        return await self._store.seated_in(player)

    def running_here(self, code: str) -> Room | None:
        """As it is now, if this node has it in memory."""
        runner = self._registry.runners.get(code)
        return runner.room if runner else None

    async def send(self, command: Command, player: str = "") -> None:
        """Have a room apply a command, wherever it runs. Raises `Refusal`."""
        await send_command(self._dispatcher, command, player)

    async def send_all(self, commands: Iterable[Command]) -> dict[str, Refusal]:
        """Side by side. Gives the refusals, by room."""
        refusals, budget = {}, current_budget()

        async def send(command: Command) -> None:
            try:
                await budget.metered(self.send(command))
            except Refusal as refusal:
                refusals[command.room] = refusal

        await asyncio.gather(*map(send, commands))
        return refusals

    async def close(self, code: str) -> None:
        """It works on a room that can't be loaded too. Raises `Conflict` if none is open."""
        await self._store.close(code)
        try:
            await self.send(Refresh(room=code))
        except Refusal as refusal:
            # Any other refusal means that the room is no longer in memory, as intended.
            if refusal.code == ErrorCode.UNAVAILABLE:
                raise Unavailable from None

    # The handlers that need more than the model

    async def create(self, caller: Caller, request: Create) -> Join:
        def draft(config: RoomConfig) -> Room:
            seats = () if request.watch else (Seat(caller.player, caller.name),)
            chosen = request.model_dump(include={"turn_seconds", "listed", "hints", "free_text"})
            return new_room(
                config, request.game, request.options, seats=seats, host=caller.player, **chosen
            )

        return Join(room=await self.open(draft), watch=request.watch)

    def join(self, room: Room, member: Member, request: Join, now: float) -> Decision | Blocking:
        if request.watch:
            return self.resume(room, member, request, now)
        if room.own_seat(member.player) is not None:
            return seating.join(room, member, request, now)

        async def within_the_limit() -> Decision:
            await self._require_another_room(member.player)
            return seating.join(room, member, request, now)

        return Blocking(within_the_limit())

    def resume(
        self, room: Room, member: Member, request: Join | Resume, now: float
    ) -> Decision | Blocking:
        async def once_released() -> Decision:
            await self._store.require_released(room.code)
            return seating.resume(room, member, request, now)

        if request.watch and room.setup.schedule:
            return Blocking(once_released())
        return seating.resume(room, member, request, now)

    def start(self, room: Room, member: Member, request: Start, now: float) -> Decision:
        self._require_may_start()
        return match.start(room, member, request, now)

    def move(self, room: Room, member: Member, request: Move, now: float) -> Decision | Blocking:
        if request.seq >= room.seq:
            return match.move(room, member, request, now)
        return Blocking(self._repeat(room, member, request, now))

    async def _repeat(self, room: Room, member: Member, request: Move, now: float) -> Decision:
        if await self._store.was_played(member.player, request):
            return Decision(room, OK)
        return match.move(room, member, request, now)

    async def _checked(self, draft: Draft) -> Room:
        try:
            room = draft(self._config)
            if room.match:
                self._require_may_start()
                # As with any other change, a position that can't be shown is never stored.
                seats = (None, *range(len(room.setup.seats)))
                updates(room, [(JSON, seat) for seat in seats], (), 0)
                room.game.sides(room.match.state)
        except Refusal:
            raise
        except Exception as error:
            log.error("a room could not be opened", exc_info=error)
            raise game_failed() from None
        # Whoever gives rooms a schedule limits them, and one player must not hold up a table.
        for player in () if room.setup.schedule else room.setup.active:
            await self._require_another_room(player)
        return room

    async def _require_another_room(self, player: str) -> None:
        limit = self._rooms_per_player
        if limit is not None and await self._store.count_active(player, limit) >= limit:
            raise TooManyRooms(player)
