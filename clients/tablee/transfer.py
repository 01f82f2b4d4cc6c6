"""`tablee transfer`."""

from typing import Annotated

import typer

from tablee.failing import failing_in_one_line
from tablee.serve import ConfigOption, DataOption


def transfer(
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="An empty PostgreSQL database.")
    ] = None,
    data: DataOption = None,
    config: ConfigOption = None,
) -> None:
    """Copy a stopped server's embedded database into PostgreSQL, whole."""
    import asyncio

    from tablee_server.config.loader import read_settings
    from tablee_server.db.drivers import require_driver
    from tablee_server.runtime.errors import CannotStart
    from tablee_server.runtime.logs import configure_logs

    flags = {name: value for name, value in (("data", data), ("database", database)) if value}
    with failing_in_one_line():
        settings = read_settings(flags, config)
        if not settings.database:
            raise CannotStart("Say where to copy it, with --database or TABLEE_DATABASE.")
        require_driver("asyncpg", "--database")
        from tablee_server.db.transfer import transfer as copy

        configure_logs("warning", as_json=False)
        counts = asyncio.run(copy(settings.data, settings.database.get_secret_value()))
    shown = ", ".join(f"{t}: {counts[t]:,}" for t in ("players", "rooms", "matches", "moves"))
    typer.echo(f"Copied {sum(counts.values()):,} rows ({shown}). Now serve with --database.")
