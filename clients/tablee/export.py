"""`tablee export`."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer
from typer import Option

from tablee.failing import failing_in_one_line
from tablee.serve import ConfigOption, DataOption

if TYPE_CHECKING:
    from tablee_server.config.settings import Settings

_NEVER = 2**62


def export(
    data: DataOption = None,
    database: Annotated[str | None, Option(metavar="URL", help="Read PostgreSQL.")] = None,
    game: Annotated[str | None, Option(metavar="ID", help="Only this game's.")] = None,
    since: Annotated[
        str | None, Option(metavar="DATE", help="From this day, such as 2027-01-31, in UTC.")
    ] = None,
    until: Annotated[str | None, Option(metavar="DATE", help="To the end of this day.")] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="A new file.", show_default="standard output")
    ] = None,
    config: ConfigOption = None,
) -> None:
    """Write the records of finished matches, one a line, whether or not the server is running."""
    import asyncio

    from tablee_server.config.loader import read_settings
    from tablee_server.runtime.errors import CannotStart

    now = round(datetime.now(UTC).timestamp() * 1000)
    first = _moment(since, "--since", timedelta()) if since else 0
    before = _moment(until, "--until", timedelta(days=1)) if until else _NEVER
    flags = {name: value for name, value in (("data", data), ("database", database)) if value}
    with failing_in_one_line():
        if data and database:
            raise CannotStart("Give --data or --database, and not both.")
        if since and until and first >= before:
            raise CannotStart("--since is later than --until.")
        settings = read_settings(flags, config)
        if data:
            settings = settings.model_copy(update={"database": None})
        try:
            with _new_file(output) if output else nullcontext(sys.stdout) as out:
                counts = asyncio.run(_write(settings, out, game, first, before, now))
        except BrokenPipeError:
            # As under `head`. Python would complain again as it flushes on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return
        except OSError as error:
            where = error.filename or output or "standard output"
            raise CannotStart(f"Can't export, because of {where}: {error.strerror}.") from None
    typer.echo(_summary(counts, game), err=True)


async def _write(
    settings: "Settings", out: TextIO, game: str | None, since: int, before: int, now: int
) -> Counter[str]:
    from tablee_server.db.read_only import read_only_postgres, read_only_sqlite
    from tablee_server.features.history.export import finished_matches
    from tablee_server.rooms.moves import MissingMoves
    from tablee_server.runtime.errors import CannotStart

    counts: Counter[str] = Counter()
    url = settings.database and settings.database.get_secret_value()
    async with read_only_postgres(url) if url else read_only_sqlite(settings.data) as database:
        try:
            async for match_id, at, record in finished_matches(database, game, since, before, now):
                counts["written" if record else "held back"] += 1
                if record:
                    line = {"match_id": match_id, "at": at, **record.model_dump(mode="json")}
                    # In ASCII, so that no name can disturb a terminal or meet a wrong code page.
                    out.write(json.dumps(line, separators=(",", ":")) + "\n")
        except MissingMoves as error:
            raise CannotStart(f"The database is damaged: match {error} has lost moves.") from None
    out.flush()
    return counts


@contextmanager
def _new_file(file: Path) -> Iterator[TextIO]:
    """It is removed if the export fails, since a part would pass for the whole."""
    from tablee_server.runtime.errors import CannotStart

    try:
        out = file.expanduser().open("x", encoding="ascii", newline="")
    except FileExistsError:
        raise CannotStart(f"{file} exists already. Choose a new file's name.") from None
    try:
        with out:
            yield out
    except BaseException:
        file.expanduser().unlink()
        raise


def _moment(typed: str, flag: str, day_ends_after: timedelta) -> int:
    """A day, or a day and a time, in UTC unless it says otherwise."""
    try:
        try:
            moment = datetime.combine(date.fromisoformat(typed.strip()), time()) + day_ends_after
        except ValueError:
            moment = datetime.fromisoformat(typed.strip())
        return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
    except (ValueError, OverflowError):
        advice = "give a day such as 2027-01-31, or a time such as 2027-01-31T18:00+01:00"
        raise typer.BadParameter(advice, param_hint=flag) from None


def _summary(counts: Counter[str], game: str | None) -> str:
    from tablee_engine.catalog import installed_games

    said = f"Exported {counts['written']:,} match{'es' * (counts['written'] != 1)}."
    if held := counts["held back"]:
        said += f" Left out {held:,} whose cards others have still to play."
    if game and not counts and game not in (games := installed_games()):
        said += f" --game takes an id, such as {' or '.join(games)}."
    return said
