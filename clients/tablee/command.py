"""The `tablee` command. Each subcommand imports what it needs only when it runs."""

import typer

app = typer.Typer(
    help="A real-time card table for Devine and 49.3.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    app()
