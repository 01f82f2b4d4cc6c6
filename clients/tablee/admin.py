"""`tablee admin`."""

import json
import sys
from datetime import UTC, datetime
from typing import Annotated

import typer
from typer import Argument, Option

from tablee.admin_call import call
from tablee.serve import ConfigOption

admin = typer.Typer(
    help="Moderate a running server. The secret comes from TABLEE_ADMIN_SECRET or the settings "
    "file, or is asked for.",
    no_args_is_help=True,
)

Server = Annotated[
    str | None, Option(metavar="URL", help="The server.", show_default="the one on this machine")
]
Limit = Annotated[int, Option(min=1, help="Show this many at most.")]
Target = Annotated[str, Argument(help="A player's id, or an address.")]


@admin.command()
def rooms(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the open rooms, the most recently used first."""
    found = call(server, config, kind="rooms", limit=limit)
    for room in found:
        listed = "listed" if room["listed"] else "by code"
        _say(room["code"], _date(room["touched"]), room["game"], room["status"], listed)
        for player, name in room["names"].items():
            _say("", player, _quoted(name))
    _sum_up(len(found), limit, "open rooms")


@admin.command()
def reports(limit: Limit = 20, server: Server = None, config: ConfigOption = None) -> None:
    """List the reports with their chat, the latest first. `>` marks who is reported."""
    found = call(server, config, kind="reports", limit=limit)
    for report in found:
        _say(f"Report {report['id']}", _date(report["made"]), f"room {report['room']}")
        _say("", f"about {report['player']}", _quoted(report["name"]))
        _say("", f"from {report['reporter']}", _quoted(report["reason"]))
        for line in report["chat"]:
            mark = ">" if line["player"] == report["player"] else " "
            said = _quoted(line["text"]) or f"({line['reaction']})"
            _say("", f"{mark} {_date(line['at'])}", line["player"], _quoted(line["name"]), said)
        _say()
    _sum_up(len(found), limit, "reports")


@admin.command()
def dismiss(
    report: Annotated[str, Argument(help="Its id.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Delete a report that has been dealt with."""
    _say(f"Dismissed {call(server, config, kind='dismiss', report=report)}.")


@admin.command()
def players(
    text: Annotated[
        str,
        Argument(
            help="Part of a name, in any case and with or without accents; an id; an address."
        ),
    ],
    limit: Limit = 50,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Find players, and show where and when each was last seen."""
    found = call(server, config, kind="players", text=text, limit=limit)
    for player in found:
        _say(player["id"], _date(player["seen"]), player["address"], _quoted(player["name"]))
    _sum_up(len(found), limit, "such players")


@admin.command()
def close(
    room: Annotated[str, Argument(help="Its code.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Close a room for good, and send everyone in it away."""
    _say(f"Closed {call(server, config, kind='close', room=room)}.")


@admin.command()
def ban(
    target: Target,
    reason: Annotated[str | None, Option(help="A note for yourself.")] = None,
    with_address: Annotated[
        bool, Option("--with-address", help="Ban the player's last address too.")
    ] = False,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Disconnect a player or an address, and keep them out."""
    order = {"target": target, "reason": reason or None, "with_address": with_address}
    _say(f"Banned {' and '.join(call(server, config, kind='ban', **order))}.")


@admin.command()
def unban(target: Target, server: Server = None, config: ConfigOption = None) -> None:
    """Lift a ban."""
    _say(f"Unbanned {call(server, config, kind='unban', target=target)}.")


@admin.command()
def bans(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the bans, the latest first."""
    found = call(server, config, kind="bans", limit=limit)
    for entry in found:
        _say(entry["target"], _date(entry["since"]), _quoted(entry["reason"]))
    _sum_up(len(found), limit, "bans")


@admin.command()
def announce(
    text: Annotated[str, Argument(help="Up to 300 characters.")],
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """Show a line to everyone who is connected."""
    call(server, config, kind="announce", text=text)
    _say("Announced.")


def _sum_up(shown: int, limit: int, what: str) -> None:
    if shown == 0:
        _say(f"There are no {what}.")
    elif shown == limit:
        _say(f"These are the latest {limit}. --limit shows more.")


def _quoted(text: str | None) -> str:
    """So that what a player wrote cannot pass for another column."""
    return json.dumps(text, ensure_ascii=False) if text else ""


def _date(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def _say(*columns: str) -> None:
    from tablee_protocol.text import clean

    line, encoding = "  ".join(map(clean, columns)).rstrip(), sys.stdout.encoding or "ascii"
    typer.echo(line.encode(encoding, "backslashreplace").decode(encoding))
