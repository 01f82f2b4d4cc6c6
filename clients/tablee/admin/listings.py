"""The commands of `tablee admin` that only look."""

import json
from typing import Annotated, Any

import typer
from typer import Argument, Option

from tablee.admin.call import Server, call
from tablee.admin.output import counted, date, quoted, say, sum_up
from tablee.serve import ConfigOption

app = typer.Typer()

Limit = Annotated[int, Option(min=1, help="Show this many at most, up to 500.")]

_CHARTS = {
    "connections": "connections",
    "moves": "moves a second",
    "commit_ms": "commit, in ms",
    "lag_ms": "event-loop lag, in ms",
}


@app.command()
def status(server: Server = None, config: ConfigOption = None) -> None:
    """Show the server's health and its last hour, node by node."""
    found = call(server, config, kind="status")
    for node in found["nodes"]:
        name = f"Node {node['id']}" if node["id"] else "Server"
        if not node["answered"]:
            say(f"{name} does not answer: it is down, cut off, or of an older version.")
            continue
        faults = [f"{part} failing: {fault}" for part, fault in node["faults"].items()]
        say(name, *faults or ["ok"], f"version {node['version']}", f"since {date(node['started'])}")
        playing = counted(node["playing"], "match", "matches")
        say("", counted(node["players"], "player"), counted(node["rooms"], "room"), playing)
        for key, label in _CHARTS.items():
            if values := [sample[key] for sample in node["samples"] if sample[key] is not None]:
                say("", f"{label}: {values[-1]:g} lately, {max(values):g} at most in the last hour")
    if found["open_reports"] is not None:
        say(f"{counted(found['open_reports'], 'open report')}.")
    if maintenance := found["maintenance"]:
        say("Maintenance is on.", quoted(maintenance["message"]))
    if announced := found["announcement"]:
        say(f"Announced until {date(announced['until'])}:", quoted(announced["text"]))


@app.command()
def online(
    text: Annotated[
        str | None, Argument(help="Only these: part of a name, an id, an address or a room's code.")
    ] = None,
    limit: Limit = 200,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """List who is connected, and where."""
    found = call(server, config, kind="online", text=text, limit=limit)
    for player in found["players"]:
        places = [f"room {code}" for code in player["rooms"]]
        places += [f"queue {player['queue']}"] if player["queue"] else []
        node = [f"node {player['node']}"] if player["node"] else []
        where = ", ".join(places) or "in no room"
        say(player["id"], player["address"], quoted(player["name"]), where, *node)
    if (shown := len(found["players"])) < found["total"]:
        say(f"These are {shown} of {found['total']:,}. --limit shows more.")
    elif not shown:
        say("No such player is connected." if text else "Nobody is connected.")
    for node in found["silent_nodes"]:
        say(f"Node {node} does not answer, so its players are missing here.")


@app.command()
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
        say(player["id"], date(player["seen"]), player["address"], quoted(player["name"]))
    sum_up(len(found), limit, "such players")


@app.command()
def rooms(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the open rooms, the most recently used first."""
    found = call(server, config, kind="rooms", limit=limit)
    for room in found:
        listed = "listed" if room["listed"] else "by code"
        say(room["code"], date(room["touched"]), room["game"], room["status"], listed)
        for player, name in room["names"].items():
            say("", player, quoted(name))
    sum_up(len(found), limit, "open rooms")


@app.command()
def queues(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List who waits for a quick match, the first to have come first."""
    found = call(server, config, kind="queues", limit=limit)
    for one in found:
        say(one["player"], date(one["since"]), one["queue"], quoted(one["name"]))
    sum_up(len(found), limit, "players waiting")


@app.command()
def tournaments(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the unfinished tournaments, the most recently changed first."""
    found = call(server, config, kind="tournaments", limit=limit)
    for one in found:
        facts = one["game"], one["status"], counted(one["entrants"], "entrant")
        say(one["code"], date(one["touched"]), *facts, quoted(one["title"]))
        say("", f"by {one['organiser']}", quoted(one["organiser_name"]))
    sum_up(len(found), limit, "unfinished tournaments")


@app.command()
def reports(
    closed: Annotated[bool, Option("--closed", help="Those that were acted on, instead.")] = False,
    limit: Limit = 20,
    server: Server = None,
    config: ConfigOption = None,
) -> None:
    """List the open reports with their chat, the most reported first. `>` marks their lines."""
    found = call(server, config, kind="reports", limit=limit, closed=closed or None)
    for report in found:
        say(f"Report {report['id']}", date(report["made"]), f"room {report['room']}")
        say("", f"about {report['player']}", quoted(report["name"]))
        say("", f"from {report['reporter']}", quoted(report["reason"]))
        for line in report["chat"]:
            mark = ">" if line["player"] == report["player"] else " "
            said = quoted(line["text"]) or f"({line['reaction']})"
            say("", f"{mark} {date(line['at'])}", line["player"], quoted(line["name"]), said)
        say()
    sum_up(len(found), limit, "closed reports" if closed else "reports")


@app.command()
def pairs(limit: Limit = 20, server: Server = None, config: ConfigOption = None) -> None:
    """List the players who often meet in rated matches, the most one-sided first."""
    found = call(server, config, kind="pairs", limit=limit)
    for pair in found:
        score = f"won {pair['wins']} and lost {pair['losses']} of {pair['matches']}"
        facts = [score, f"{pair['gain']:+} points", *["same address"] * pair["same_address"]]
        say(pair["player"], date(pair["met"]), pair["game"], *facts, quoted(pair["name"]))
        against = pair["opponent"] if pair["opponent_name"] else "an identity that was deleted"
        say("", f"against {against}", quoted(pair["opponent_name"]))
    sum_up(len(found), limit, "such pairs")


@app.command()
def bans(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the bans, the latest first."""
    _sanctions(call(server, config, kind="bans", limit=limit), limit, "bans")


@app.command()
def mutes(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the muted players, the latest first."""
    _sanctions(call(server, config, kind="mutes", limit=limit), limit, "muted players")


@app.command()
def blocked(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List the words and the names that are refused."""
    found = call(server, config, kind="blocked", limit=limit)
    for kind, key in ("word", "words"), ("name", "names"), ("reserved name", "reserved"):
        for text in found[key]:
            say(kind, quoted(text))
    for held in found["held"]:
        why = f"until {date(held['until'])}, since {held['player']} was renamed"
        say("held name", quoted(held["text"]), why)


@app.command()
def log(limit: Limit = 50, server: Server = None, config: ConfigOption = None) -> None:
    """List what operators have done, the latest first."""
    found = call(server, config, kind="log", limit=limit)
    for entry in found:
        what = f"{entry['action']} {entry['target']}"
        details = (f"{k}={json.dumps(v, ensure_ascii=False)}" for k, v in entry["details"].items())
        say(date(entry["made"]), f"from {entry['address']}", what, *details)
    sum_up(len(found), limit, "entries")


def _sanctions(found: list[dict[str, Any]], limit: int, what: str) -> None:
    for one in found:
        more = [f"until {date(one['until'])}"] if one.get("until") else []
        more += [f"told {quoted(one['note'])}"] if one.get("note") else []
        say(one["target"], date(one["since"]), *filter(None, [quoted(one["reason"]), *more]))
    sum_up(len(found), limit, what)
