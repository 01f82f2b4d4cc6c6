"""The `tablee` command. Each subcommand imports what it needs only when it runs."""

import typer

from tablee.admin import admin
from tablee.arena import arena
from tablee.backup import backup
from tablee.bot import bot
from tablee.export import export
from tablee.health import health
from tablee.play import play
from tablee.restore import restore
from tablee.schema import schema
from tablee.serve import serve
from tablee.transfer import transfer
from tablee.verify import verify

app = typer.Typer(
    help="A real-time card table for Devine and 49.3.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # The boxed help shows `<bool>` after a flag that takes no value.
    rich_markup_mode=None,
)
app.command()(serve)
app.command()(play)
app.command()(schema)
app.command()(verify)
app.command()(arena)
app.command()(bot)
app.command()(health)
app.command()(backup)
app.command()(restore)
app.command()(transfer)
app.command()(export)
app.add_typer(admin, name="admin")


def main() -> None:
    app()
