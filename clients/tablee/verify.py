"""`tablee verify`: replay a record, and say whether it holds."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from tablee_protocol.record import Record


def verify(
    file: Annotated[str, typer.Argument(help="A match's record; - reads standard input.")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The commitment that you saw when the match began."),
    ] = None,
) -> None:
    """Replay a record. Exit 0 if it holds; else say where it fails, and exit 1."""
    from tablee_engine.records import verify as checks
    from tablee_engine.records.file import LARGEST_FILE, FalseRecord, read_record

    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            record = read_record(source.read(LARGEST_FILE + 1))
        checks.verify(record, commitment)
    except OSError as error:
        _say(f"Cannot read {file}: {error.strerror}.")
        raise typer.Exit(1) from None
    except FalseRecord as fault:
        _say(f"Not verified. {fault}")
        raise typer.Exit(1) from None
    _describe(record)
    if commitment is None:
        _say("Compare this commitment with the one that you saw when the match began.")


def _describe(record: "Record") -> None:
    from tablee_protocol.limits import NAME_LENGTH

    result, moves = record.result, len(record.moves)
    ending = "played to its end" if result.ended == "played" else "abandoned"
    _say(f"The record holds: {record.game}, {ending} in {moves} move{'s' * (moves != 1)}.")
    for seat, (name, score) in enumerate(zip(record.players, result.scores, strict=True)):
        won = ", winner" if seat in result.winners else ""
        # The name comes last, so that it cannot pass for a score or a win.
        _say(f"  seat {seat}, score {score}{won}: {name[:NAME_LENGTH]}")
    _say(f"Commitment: {record.commitment.lower()}")


def _say(line: str) -> None:
    """Print one line, with nothing that a terminal would obey or could not show."""
    from tablee_protocol.text import clean

    indent = " " * (len(line) - len(line.lstrip(" ")))
    encoding = sys.stdout.encoding or "utf-8"
    print(indent + clean(line).encode(encoding, "backslashreplace").decode(encoding))
