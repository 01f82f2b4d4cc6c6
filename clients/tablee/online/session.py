"""Keeps a program connected, and says why when it can't be."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from pathlib import Path

from tablee.online.player import Player
from tablee_clients.sdk import Client, Disconnected, Refusal, connect
from tablee_clients.sdk.reconnecting import TEMPORARY, backoff, retry_delay
from tablee_protocol.errors import CloseCode, ErrorCode
from tablee_protocol.text import clean

log = logging.getLogger("tablee.bot")

Work = Callable[[Client, Player], Awaitable[None]]

_PASSING = (TEMPORARY - {ErrorCode.TOKEN_REPLACED}) | {ErrorCode.UNKNOWN_TOKEN}
"""A server that has lost its database knows no token, and `connect` then starts afresh."""
_FINAL = {
    CloseCode.BANNED: "This program is banned from the server.",
    CloseCode.FORGOTTEN: "This program's identity was deleted.",
    CloseCode.FOREIGN_ORIGIN: "The server turns this program away.",
}


async def stay_online(
    address: str,
    name: str,
    token_file: Path,
    password: str | None,
    player: Player,
    work: Work,
) -> None:
    """Until `work` is done. Raises `ValueError` or `OSError` when trying again would not help."""
    delays, said = backoff(), None
    while True:
        try:
            async with connect(
                address, name, token_file=token_file, password=password, program=True
            ) as client:
                delays, said = backoff(), None
                return await _work(client, player, work)
        except Disconnected as error:
            if error.code == CloseCode.BANNED and error.refusal:
                raise ValueError(_explained(error.refusal)) from None
            if error.code in _FINAL:
                raise ValueError(_FINAL[CloseCode(error.code)]) from None
            cause, refusal = str(error), None
        except Refusal as error:
            if error.code not in _PASSING:
                raise ValueError(_explained(error)) from None
            cause, refusal = _explained(error), error
        if cause != said:
            log.info("%s Trying again.", said := cause)
        await asyncio.sleep(retry_delay(refusal, delays))


async def _work(client: Client, player: Player, work: Work) -> None:
    games = [game.id for game in client.welcome.games]
    if player.game not in games:
        offered = clean(", ".join(games))
        raise ValueError(f"This server has no game {player.game!r}. It has: {offered}.")
    log.info('Online as "%s".', clean(client.welcome.name))
    if caveat := player.caveat:
        log.info("%s", caveat)
    following = asyncio.create_task(player.follow(client.pushes()))
    try:
        await work(client, player)
    finally:
        following.cancel()


def _explained(refusal: Refusal) -> str:
    match refusal.code, refusal.field:
        case ErrorCode.BAD_REQUEST, "program":
            return "This server is too old to take programs. Ask its operator to upgrade it."
        case ErrorCode.NOT_ALLOWED, "program":
            return "That token file holds a person's identity. Give --token-file another."
        case ErrorCode.WRONG_PASSWORD, _:
            return "This server needs its password. Give it in --password or TABLEE_PASSWORD."
        case ErrorCode.UNKNOWN_TOKEN, _:
            return "The server no longer knows this program, which will be a new player."
        case ErrorCode.BANNED, _:
            terms = refusal.message.partition(". ")[2]
            return clean(f"{_FINAL[CloseCode.BANNED]} {terms}")
    return clean(refusal.message)
