"""`tablee bot`: keeps a function online as a player."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from tablee.online.session import Work

MOST_ROOMS = 1000
LONGEST_TIMEOUT = 3600


def bot(
    address: Annotated[
        str,
        Argument(help="A host or a URL, to take invitations; or a room's or tournament's link."),
    ],
    game: Annotated[str, Argument(help="A game's id, such as devine or 49.3.")],
    bot: Annotated[str, Argument(help="file.py:function, module:function or a built-in bot.")],
    name: Annotated[str, Option(help="What people see. The same name is the same player.")],
    rooms: Annotated[
        int, Option(min=1, max=MOST_ROOMS, help="How many invitations it holds at once.")
    ] = 8,
    timeout: Annotated[
        float, Option(min=0.1, max=LONGEST_TIMEOUT, help="The seconds that a move may take.")
    ] = 30,
    password: Annotated[
        str | None, Option(envvar="TABLEE_PASSWORD", help="The server's, if it has one.")
    ] = None,
    token_file: Annotated[
        Path | None,
        Option(dir_okay=False, help="Keeps its identity. By default, one in your data folder."),
    ] = None,
) -> None:
    """Keep your bot online, where people can invite it."""
    import asyncio
    import signal

    from tablee.online.identity import default_token_file, only_process
    from tablee.online.player import Player
    from tablee.online.session import stay_online
    from tablee.online.thinker import Thinker
    from tablee_engine.arena.calling import BotError

    work, name = _work(address, rooms), _name(name)
    _log_to_the_terminal()
    thinker, file = Thinker(game, bot, timeout), token_file or default_token_file(name)
    # A service manager stops it as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    async def run() -> None:
        await thinker.start()
        await stay_online(address, name, file, password, Player(game, thinker), work)

    try:
        with only_process(file, address, game):
            asyncio.run(run())
    except KeyboardInterrupt:
        typer.echo("Stopped.")
    except (BotError, ValueError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    finally:
        thinker.stop()


def _work(address: str, rooms: int) -> "Work":
    from functools import partial

    from tablee.online.rooms import go_to_room, go_to_tournament, take_invitations
    from tablee_clients.sdk.address import Address

    try:
        target = Address.parse(address).target
    except ValueError as error:
        raise typer.BadParameter(str(error)) from None
    if target.screen == "home":
        return partial(take_invitations, rooms=rooms)
    if target.screen == "room" and target.room:
        return partial(go_to_room, code=target.room)
    if target.screen == "tournament" and target.tournament:
        return partial(go_to_tournament, code=target.tournament)
    raise typer.BadParameter(
        "That link offers no seat. Give the server's address alone, or a link that ends in #CODE "
        "or #tournament/CODE."
    )


def _name(typed: str) -> str:
    from pydantic import ValidationError

    from tablee_protocol.errors import first_fault
    from tablee_protocol.messages.identity import Hello

    try:
        return Hello(name=typed).name or typed
    except ValidationError as error:
        raise typer.BadParameter(f"--{first_fault(error)[1]}") from None


def _log_to_the_terminal() -> None:
    import io
    import logging
    import sys

    # On Windows, a redirected output can't spell every player's name.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("tablee.bot").setLevel(logging.INFO)
