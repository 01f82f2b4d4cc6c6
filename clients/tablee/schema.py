"""`tablee schema`."""

from typing import Annotated

import typer


def schema(
    as_asyncapi: Annotated[
        bool, typer.Option("--asyncapi", help="Print the AsyncAPI document instead.")
    ] = False,
) -> None:
    """Print the protocol's JSON Schema, with the types of every installed game."""
    import json
    from importlib.metadata import version

    from tablee_engine.catalog import installed_games
    from tablee_protocol.asyncapi import asyncapi
    from tablee_protocol.schema import json_schema

    games = {game.id: game.types for game in installed_games().values()}
    document = asyncapi(games, version("tablee")) if as_asyncapi else json_schema(games)
    # As bytes, so that the file is UTF-8 whatever the console's encoding.
    typer.echo(json.dumps(document, indent=2, ensure_ascii=False).encode())
