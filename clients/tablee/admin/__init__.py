"""`tablee admin`: `listings` look and `remedies` act, each by a `call` to the server."""

import typer

from tablee.admin import listings, remedies

admin = typer.Typer(
    help="Moderate a running server, as its page /console does. The secret comes from "
    "TABLEE_ADMIN_SECRET or the settings file, or is asked for.",
    no_args_is_help=True,
)
admin.add_typer(listings.app)
admin.add_typer(remedies.app)
