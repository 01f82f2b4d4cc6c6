"""Where a program plays: in the rooms that invite it, in one room, or in a tournament."""

import asyncio
import logging
from contextlib import suppress

from tablee.online.player import Player
from tablee_clients.sdk import Client, Disconnected, Refusal, Room
from tablee_protocol.errors import ErrorCode
from tablee_protocol.messages.seating import RoomPush
from tablee_protocol.text import clean

log = logging.getLogger("tablee.bot")


async def take_invitations(client: Client, player: Player, rooms: int) -> None:
    async def play(room: Room) -> None:
        # The loop below is told of these too.
        with suppress(Disconnected):
            await _play_in(room, player)

    log.info("Taking invitations to %s, %d at a time.", player.game, rooms)
    tasks: set[asyncio.Task[None]] = set()
    try:
        async for room in client.invitations(player.game, rooms=rooms):
            tasks.add(task := asyncio.create_task(play(room)))
            task.add_done_callback(tasks.discard)
    finally:
        await _cancel(*tasks)


async def go_to_room(client: Client, player: Player, code: str) -> None:
    """Raises `ValueError` if it plays another game, or has no seat to give."""
    try:
        room = await _sit_down(client, player, code)
    except Refusal as no_room:
        if no_room.code != ErrorCode.NO_SUCH_ROOM:
            raise
        # As in the page, a code that is no room's may be a tournament's.
        try:
            await go_to_tournament(client, player, code)
        except Refusal as refusal:
            raise (no_room if refusal.code == ErrorCode.NO_SUCH_TOURNAMENT else refusal) from None
        return
    await _play_in(room, player)
    _require_game(room.state.game, player)
    # It raises if the whole client has ended, and not only this room.
    await client.request("ping")


async def go_to_tournament(client: Client, player: Player, code: str) -> None:
    """Raises `ValueError` if it plays another game."""
    # Resuming enters nobody, so a mistake leaves no line in the standings.
    tournament = await client.join_tournament(code, resume=True)
    _require_game(tournament.state.game, player)
    if tournament.state.status != "finished":
        tournament = await client.join_tournament(code)
        log.info("Entered tournament %s.", code)
    last = await tournament.play(player.choose, player.typed)
    ranks = (line.rank for line in last.standings if line.player == client.welcome.player)
    rank = "".join(f": rank {rank} of {len(last.standings)}" for rank in ranks)
    log.info("Tournament %s is over%s.", code, rank)


async def _sit_down(client: Client, player: Player, code: str) -> Room:
    if code in client.welcome.rooms:
        return await client.join(code)
    # It looks first, since sitting down would clear the last match from everyone's screen.
    watched = await client.join(code, watch=True)
    while True:
        _require_game(watched.state.game, player)
        if watched.state.schedule:
            raise ValueError("The server gives out that room's seats. Use the tournament's link.")
        if _is_playing(watched):
            log.info("%s: waiting for the match there to end.", code)
            await watched.until(lambda state: state.status != "playing")
            continue
        try:
            return await client.join(code)
        except Refusal as refusal:
            if refusal.code != ErrorCode.WRONG_STATUS or not _is_playing(watched):
                raise


def _is_playing(room: Room) -> bool:
    return room.state.status == "playing"


async def _play_in(room: Room, player: Player) -> None:
    log.info("%s: seated.", room.code)
    playing = asyncio.create_task(_play_matches(room, player))
    minding = asyncio.create_task(_mind(room, player.game))
    try:
        await asyncio.wait([playing, minding], return_when=asyncio.FIRST_COMPLETED)
        sent_away = minding.done() and minding.exception()
        cause = sent_away or (playing.done() and playing.exception()) or "It plays another game."
    finally:
        await _cancel(playing, minding)
    if isinstance(cause, Disconnected):
        raise cause
    if not sent_away:
        # A stand-in then plays, and nobody waits.
        with suppress(Refusal):
            await room.leave()
    if isinstance(cause, Refusal) and cause.code == "asleep":
        log.info("%s: nobody is there. The seat is kept until someone comes back.", room.code)
    else:
        log.info("%s: left (%s).", room.code, clean(str(cause)).rstrip("."))


async def _play_matches(room: Room, player: Player) -> None:
    while True:
        await room.play(player.choose, player.typed)
        with suppress(Refusal):
            await room.ready()


async def _mind(room: Room, game: str) -> None:
    """Returns if the room changes its game. Meanwhile it hands on the host's role if it gets it."""
    while (state := room.state).game == game:
        if heir := _person_to_host(state):
            with suppress(Refusal):
                await room.request("configure", host=heir)
        await room.until(lambda now: now is not state)


def _person_to_host(state: RoomPush) -> str | None:
    """A host may name any player to follow them, and this one would never start a match."""
    if state.seat is None or state.host != state.seats[state.seat].player:
        return None
    people = (seat for seat in state.seats if seat.connected and not (seat.bot or seat.program))
    return next((seat.player for seat in people), None)


def _require_game(game: str, player: Player) -> None:
    if game != player.game:
        raise ValueError(f"The game there is {game!r}, and this bot plays {player.game!r}.")


async def _cancel(*tasks: asyncio.Task[None]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
