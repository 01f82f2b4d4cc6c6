"""Follows the pushes of all of a program's rooms, and chooses its moves."""

import asyncio
import logging
import random
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

from tablee.online.seat import Seat
from tablee.online.thinker import Thinker
from tablee_clients import sdk
from tablee_clients.sdk.games import plain
from tablee_engine.arena.calling import BotError, ask
from tablee_engine.catalog import installed_games
from tablee_engine.game import bot_of, rebuilds_knowledge
from tablee_protocol.messages.play import Update
from tablee_protocol.messages.seating import RoomPush
from tablee_protocol.record import Result
from tablee_protocol.text import clean

log = logging.getLogger("tablee.bot")

ROOMS_REMEMBERED = 1000
"""A room that sends the program away may ask it back, to the same match."""
FAILURES = 3
"""After so many in a match, the bot is not asked again until the next."""


class Player:
    def __init__(self, game: str, thinker: Thinker) -> None:
        self.game = game
        self._rules = installed_games().get(game)
        self.typed: Any = sdk.Game(game, self._rules.types) if self._rules else None
        """What the SDK's `play` takes as its `game`."""
        self._thinker = thinker
        self._rooms: dict[str, RoomPush] = {}
        self._seats: dict[str, Seat] = {}

    @property
    def caveat(self) -> str | None:
        """How its knowledge differs from the arena's, if it does."""
        if self._rules is None:
            return f"{self.game} is not installed here, so knowledge and actions are plain dicts."
        if not rebuilds_knowledge(self._rules):
            return f"{self.game} has no rebuild_knowledge, so knowledge is not the arena's."
        return None

    async def follow(self, pushes: AsyncIterator[object]) -> None:
        """`choose` is shown only its own turns, and knowledge needs the others' too."""
        with suppress(sdk.Refusal, sdk.Disconnected):
            async for push in pushes:
                match push:
                    case sdk.Connection(online=True):
                        log.info("Connected again.")
                    case RoomPush():
                        self._on_room(push)
                    case Update(game=self.game, seat=int(number)):
                        try:
                            self._on_update(push, number)
                        except Exception:
                            log.exception("%s: the game could not read an update.", push.room)
                            self._seats.pop(push.room, None)

    async def choose(self, update: sdk.Update[Any, Any, Any]) -> Any:
        # `follow` was woken by the same push, and this lets it go first.
        await asyncio.sleep(0)
        seat, legal = self._seats.get(update.room), update.legal
        if seat is None:
            return random.choice(legal)

        def wanted() -> bool:
            return self._seats.get(update.room) is seat and seat.seq == update.seq

        knowledge = seat.knowledge
        if seat.failures < FAILURES:
            try:
                # A move that is no longer wanted is refused as stale, whatever it is.
                return legal[await self._thinker.choose(knowledge, legal, wanted) or 0]
            except BotError as error:
                seat.failures += 1
                what = "this move" if seat.failures < FAILURES else "the rest of the match"
                where = f"match {update.match + 1}, in seat {seat.number}"
                text = "%s: %s failed in %s, so a built-in bot plays %s. %s"
                log.error(text, update.room, self._thinker.bot, where, what, error)
        if self._rules:
            with suppress(BotError):
                normal = bot_of(self._rules, "normal")
                return legal[ask(self._rules, normal, knowledge, legal, random.Random())]
        return random.choice(legal)

    def _on_room(self, room: RoomPush) -> None:
        self._rooms.pop(room.room, None)
        self._rooms[room.room] = room
        if len(self._rooms) > ROOMS_REMEMBERED:
            del self._rooms[oldest := next(iter(self._rooms))]
            self._seats.pop(oldest, None)

    def _on_update(self, update: Update, number: int) -> None:
        room, seat = self._rooms[update.room], self._seats.get(update.room)
        if update.result:
            if self._seats.pop(update.room, None):
                ending = _ending(update.result, number)
                log.info("%s: match %d %s.", update.room, update.match + 1, ending)
            return
        if seat is None or (seat.match, seat.number) != (room.match_id, number):
            seat = self._seats[update.room] = Seat(self._rules, room, number)
            names = ", ".join(f'"{clean(other.name)}"' for other in room.seats)
            log.info("%s: playing match %d, between %s.", update.room, update.match + 1, names)
        seat.see(self.typed.read(plain(update)) if self.typed else plain(update))


def _ending(result: Result, seat: int) -> str:
    if result.ended == "abandoned":
        return "was given up"
    others = ", ".join(str(score) for other, score in enumerate(result.scores) if other != seat)
    outcome = f"{'won' if seat in result.winners else 'lost'} with {result.scores[seat]}"
    return f"{outcome}, against {others}" if others else outcome
