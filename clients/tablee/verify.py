"""`tablee verify`: replay records, and say whether they hold."""

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

if TYPE_CHECKING:
    from tablee_protocol.record import Record


class Verdict(NamedTuple):
    place: str
    record: "Record | None"
    fault: str = ""


def verify(
    files: Annotated[
        list[str],
        typer.Argument(
            help="Records, files of `tablee export`, or a player's data; - reads standard input."
        ),
    ],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The commitment that you saw when the match began."),
    ] = None,
) -> None:
    """Replay records. Exit 0 if all hold; else say where each fails, and exit 1."""
    verdicts = chain.from_iterable(_check(file, commitment) for file in files)
    first = list(islice(verdicts, 2))
    if len(first) == 1:
        _tell_of_one(first[0], commitment)
    elif commitment is not None:
        raise typer.BadParameter("it is for one record alone", param_hint="--commitment")
    else:
        _tell_of_many(chain(first, verdicts))


def _check(file: str, commitment: str | None) -> Iterator[Verdict]:
    from tablee_engine.records import verify as checks
    from tablee_engine.records.file import FalseRecord
    from tablee_engine.records.many import entries

    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            for entry in entries(source):
                place = ", ".join(filter(None, (file, entry.place)))
                try:
                    checks.verify(record := entry.read(), commitment)
                except FalseRecord as fault:
                    yield Verdict(place, None, f"Not verified. {fault}")
                else:
                    yield Verdict(place, record)
    except OSError as error:
        yield Verdict(file, None, f"Cannot read {file}: {error.strerror}.")
    except FalseRecord as fault:
        yield Verdict(file, None, f"Not verified. {fault}")


def _tell_of_one(verdict: Verdict, commitment: str | None) -> None:
    if verdict.record is None:
        _say(verdict.fault)
        raise typer.Exit(1)
    _describe(verdict.record)
    if commitment is None:
        _say("Compare this commitment with the one that you saw when the match began.")


def _tell_of_many(verdicts: Iterator[Verdict]) -> None:
    count = failed = 0
    for verdict in verdicts:
        count += 1
        if verdict.record is None:
            failed += 1
            _say(f"{verdict.place}: {verdict.fault}")
    if failed:
        _say(f"{failed:,} of {count:,} could not be verified.")
        raise typer.Exit(1)
    _say(f"All {count:,} records hold." if count else "There is no record to verify.")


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
