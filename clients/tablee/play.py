"""`tablee play`."""

from pathlib import Path
from typing import Annotated

import typer


def play(
    address: Annotated[
        str | None,
        typer.Argument(help="A host, a URL or any link. Without one, the LAN is searched."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name. It is remembered.")] = None,
    language: Annotated[
        str | None, typer.Option(help="Such as en or fr. By default, the last one or the system's.")
    ] = None,
    data: Annotated[
        Path | None,
        typer.Option(help="The folder for your settings and tokens: one for each player."),
    ] = None,
) -> None:
    """Play in the terminal."""
    import logging

    from platformdirs import user_config_path

    from tablee_clients.folders import game_folders
    from tablee_clients.sdk.address import Address
    from tablee_clients.terminal.app import Terminal
    from tablee_clients.terminal.boards.installed import installed_boards
    from tablee_clients.terminal.words import catalogs, offered_language

    folder = data or user_config_path("tablee", appauthor=False) / "terminal"
    try:
        if address:
            Address.parse(address)
        if language and not offered_language(language):
            raise ValueError(
                f"There are no words in {language!r}. Choose from: {', '.join(catalogs())}."
            )
        terminal = Terminal(folder, address, name, language)
    except (ValueError, OSError) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    # Loaded now, so that a faulty one is named before the screen is taken over.
    installed_boards()
    game_folders()
    # A log line would be written across the screen, which already says when it is offline.
    logging.getLogger().addHandler(logging.NullHandler())
    terminal.run()
    raise typer.Exit(terminal.return_code or 0)
