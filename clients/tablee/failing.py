"""How the server's commands fail: one line on standard error, and status 1."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer


@contextmanager
def failing_in_one_line() -> Iterator[None]:
    from tablee_server.runtime.errors import CannotStart

    try:
        yield
    except CannotStart as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
