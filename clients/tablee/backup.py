"""`tablee backup`."""

from pathlib import Path
from typing import Annotated

import typer

from tablee.failing import failing_in_one_line
from tablee.serve import ConfigOption, DataOption


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")],
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Copy the embedded database to one file, whether or not the server is running."""
    from tablee_server.config.loader import read_settings
    from tablee_server.db.backup import back_up
    from tablee_server.db.folder import DataFolder
    from tablee_server.runtime.errors import CannotStart

    with failing_in_one_line():
        settings = read_settings({"data": data} if data else {}, config)
        if settings.database:
            raise CannotStart("This server stores in PostgreSQL: back it up with pg_dump.")
        back_up(DataFolder(settings.data), file.expanduser())
    typer.echo(f"Saved {file}. It holds the seeds of matches in play: keep it private.")
