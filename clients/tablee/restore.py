"""`tablee restore`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from tablee.failing import failing_in_one_line
from tablee.serve import ConfigOption, DataOption


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or - for standard input.")],
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Put a backup in the place of a stopped server's database, and keep what it replaces."""
    from tablee_server.config.loader import read_settings
    from tablee_server.db.folder import DataFolder
    from tablee_server.db.restore import restore as put_back
    from tablee_server.runtime.errors import CannotStart

    with failing_in_one_line():
        settings = read_settings({"data": data} if data else {}, config)
        if settings.database:
            raise CannotStart("This server stores in PostgreSQL: restore it with pg_restore.")
        folder = DataFolder(settings.data)
        done = put_back(folder, sys.stdin.buffer if str(file) == "-" else file.expanduser())
    counts = f"players: {done.players:,}, rooms: {done.rooms:,}, matches: {done.matches:,}"
    typer.echo(f"Restored {folder.file} ({counts}).")
    if done.ignored:
        typer.echo(f"{done.ignored.name} belongs to another file, so its changes were not applied.")
    if done.replaced:
        typer.echo(f"What it replaces is in {done.replaced}. Delete that once all is well.")
    else:
        typer.echo("That folder had no database: check that it is the one that the server uses.")
    typer.echo("Any identity deleted since that file was made is back, and any later ban is gone.")
