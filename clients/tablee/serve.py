"""`tablee serve`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from tablee.failing import failing_in_one_line

DataOption = Annotated[
    Path | None, Option(metavar="DIR", help="The database's folder, if not in your user's data.")
]
ConfigOption = Annotated[Path | None, Option(metavar="FILE", help="A TOML file of settings.")]


def serve(
    host: Annotated[str | None, Option(help="Listen on this address alone.")] = None,
    port: Annotated[int | None, Option(help="0 takes a free one.", show_default="4930")] = None,
    data: DataOption = None,
    public: Annotated[bool, Option("--public", help="For strangers, not a LAN.")] = False,
    no_announce: Annotated[bool, Option("--no-announce", help="No mDNS.")] = False,
    bot_delay: Annotated[
        float | None, Option(metavar="SECONDS", help="The bots' pause.", show_default="1.2")
    ] = None,
    no_rate_limits: Annotated[
        bool, Option("--no-rate-limits", help="Lift the limits on rates and counts.")
    ] = False,
    origin: Annotated[
        list[str] | None, Option(metavar="URL", help="Let this site's pages connect. Repeatable.")
    ] = None,
    proxy: Annotated[
        list[str] | None, Option(metavar="ADDRESS", help="Believe this proxy. Repeatable.")
    ] = None,
    database: Annotated[str | None, Option(metavar="URL", help="Store in PostgreSQL.")] = None,
    bus: Annotated[
        str | None, Option(metavar="URL", help="Be a cluster's node, on this Valkey or Redis.")
    ] = None,
    config: ConfigOption = None,
    others: Annotated[
        list[str] | None, Option("--set", metavar="NAME=VALUE", help="Any setting. Repeatable.")
    ] = None,
) -> None:
    """Run a server. Settings come from flags, then TABLEE_* variables, then the file."""
    from tablee.banner import show_banner
    from tablee.browser import OpenOnEnter
    from tablee_clients.website import website
    from tablee_server.config.loader import read_settings
    from tablee_server.lan.announcer import ServerUrls
    from tablee_server.main import run
    from tablee_server.runtime.output import queued_output

    flags: dict[str, Any] = {
        "host": host,
        "port": port,
        "data": data,
        "public": public or None,
        "announce": False if no_announce else None,
        "bot_delay": bot_delay,
        "rate_limits": False if no_rate_limits else None,
        "origins": origin or None,
        "proxies": proxy or None,
        "database": database,
        "bus": bus,
    }
    given = dict(map(_assignment, others or ())) | {k: v for k, v in flags.items() if v is not None}
    warnings: list[str] = []
    browser = OpenOnEnter()

    def banner(at: ServerUrls) -> None:
        offered = not settings.public and browser.offer(f"{at.here}#screen")
        show_banner(at, settings.public, offered)

    with queued_output(), failing_in_one_line():
        settings = read_settings(given, config, warnings.append)
        run(settings, website, banner, warnings)


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise typer.BadParameter(f"write it as {name}=VALUE", param_hint="--set")
    return name, value
