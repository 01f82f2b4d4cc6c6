"""`tablee health`."""

import json

import typer

from tablee.failing import failing_in_one_line
from tablee.serve import ConfigOption

PATIENCE_SECONDS = 4
LONGEST_ANSWER = 65_536


def health(config: ConfigOption = None) -> None:
    """Ask the server on this machine how it is. The status is 0 if it is well, or waiting."""
    from http.client import HTTPException
    from urllib.request import HTTPSHandler, ProxyHandler, build_opener

    from tablee.own_server import own_certificate, own_url
    from tablee_server.config.loader import read_settings

    with failing_in_one_line():
        # The server has logged the same warnings.
        settings = read_settings({}, config, warn=lambda _: None)
        opener = build_opener(ProxyHandler({}), HTTPSHandler(context=own_certificate(settings)))
    url = own_url(settings)
    try:
        with opener.open(f"{url}healthz", timeout=PATIENCE_SECONDS) as response:
            answer = json.loads(response.read(LONGEST_ANSWER))
        status = answer["status"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError) as error:
        advice = "If it is elsewhere, set TABLEE_PORT or give its --config."
        typer.echo(f"No Tablée server answers at {url} ({error}). {advice}", err=True)
        raise typer.Exit(1) from None
    typer.echo(json.dumps(answer))
    raise typer.Exit(0 if status in ("ok", "waiting") else 1)
