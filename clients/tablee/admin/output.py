"""Prints what players wrote so that it stays text, in any terminal."""

import json
import sys
from datetime import UTC, datetime

import typer


def say(*columns: str) -> None:
    from tablee_protocol.text import clean

    line, encoding = "  ".join(map(clean, columns)).rstrip(), sys.stdout.encoding or "ascii"
    typer.echo(line.encode(encoding, "backslashreplace").decode(encoding))


def sum_up(shown: int, limit: int, what: str) -> None:
    if shown == 0:
        say(f"There are no {what}.")
    elif shown == limit:
        say(f"These are the first {limit}. --limit shows more.")


def quoted(text: str | None) -> str:
    """So that what a player wrote cannot pass for another column."""
    return json.dumps(text, ensure_ascii=False) if text else ""


def date(milliseconds: int) -> str:
    return datetime.fromtimestamp(milliseconds / 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"
