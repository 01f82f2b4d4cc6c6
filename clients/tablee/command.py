"""The `tablee` command. Each subcommand imports what it needs only when it runs."""

import typer

from tablee.schema import schema

app = typer.Typer(
    help="A real-time card table for Devine and 49.3.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(schema)


@app.callback()
def _tablee() -> None:
    """Keeps the subcommands as subcommands, however few."""


def main() -> None:
    app()
