"""`tablee arena`: bots against bots, with win rates."""

import json
import os
from collections import deque
from collections.abc import Generator
from contextlib import closing
from time import process_time
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from tablee_engine.arena.series import Outing, Series, Standing

MOST_MATCHES = 1_000_000
MOST_JOBS = 61
"""What Windows allows a process pool."""


def arena(
    game: Annotated[str, typer.Argument(help="A game's id, such as devine or 49.3.")],
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT...",
            help="One for each seat, or one for each side: easy, normal, hard, random, "
            "one of the game's baselines, or your own as file.py:function or module:function.",
        ),
    ],
    matches: Annotated[int, typer.Option(min=1, max=MOST_MATCHES, help="How many to play.")] = 200,
    seed: Annotated[int, typer.Option(help="The same seed plays the same matches.")] = 0,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME[=JSON]", help="An option of the game. A bare name is true."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=MOST_JOBS, help="Processes; by default, one a core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    paired: Annotated[
        bool,
        typer.Option("--paired", help="Play each deal with the seats exchanged, to cancel luck."),
    ] = False,
) -> None:
    """Play bots against bots, with seats rotated, and print their win rates."""
    from rich.console import Console
    from rich.progress import track

    from tablee_engine.arena.calling import BotError
    from tablee_engine.arena.paired import paired_standings
    from tablee_engine.arena.series import standings

    series = _series(game, tuple(bots), dict(map(_option, option or ())), seed)
    series = series._replace(paired=paired)
    if paired:
        matches += -matches % len(bots)
    console = Console(stderr=True)
    played = _play(series, matches, jobs or min(os.cpu_count() or 1, MOST_JOBS))
    quiet = not console.is_terminal
    shown = track(played, "Playing", matches, console=console, transient=True, disable=quiet)
    try:
        with closing(played):
            found = paired_standings(shown, len(bots)) if paired else standings(shown)
    except BotError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt as interrupt:
        advice = ["If a bot never returns, stop it with --jobs 1 to see where it is."]
        typer.echo("\n".join(["Stopped.", *getattr(interrupt, "__notes__", advice)]), err=True)
        raise typer.Exit(130) from None
    rows = [_row(bots[entrant], entrant, side, found[entrant, side]) for entrant, side in found]
    report = {"game": game, "options": series.options, "seed": seed, "matches": matches}
    deals = matches // len(bots)
    if as_json:
        report |= {"deals": deals} if paired else {}
        typer.echo(json.dumps({**report, "standings": rows}, indent=2))
    else:
        on = f" on {deals:,} paired deal{'s' * (deals > 1)}" if paired else ""
        typer.echo(f"{game}: {matches:,} matches{on} from seed {seed}, with 95% intervals")
        _print(rows, alone=len(bots) == 1)


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    try:
        return name, json.loads(value) if equals else True
    except (ValueError, RecursionError):
        # It may be a bare word; if not, the game says what it wanted.
        return name, value


def _series(game: str, bots: tuple[str, ...], options: dict[str, Any], seed: int) -> "Series":
    from tablee_engine.arena.calling import BotError
    from tablee_engine.arena.loading import find_bot
    from tablee_engine.arena.series import Series
    from tablee_engine.catalog import load_game
    from tablee_protocol.errors import Refusal

    try:
        rules = load_game(game)
        for bot in bots:
            find_bot(rules, bot)
        filled_in = rules.types.read_options(options).model_dump(mode="json")
        series = Series(game, bots, filled_in, seed)
        series.seat(0)
    except Refusal as refusal:
        raise typer.BadParameter(refusal.message) from None
    except (ValueError, BotError) as error:
        raise typer.BadParameter(str(error)) from None
    return series


def _play(series: "Series", matches: int, jobs: int) -> Generator[list["Outing"], None, None]:
    from concurrent.futures import BrokenExecutor

    from tablee.workers import start_workers, stop_workers
    from tablee_engine.arena.calling import BotError

    numbers, size = range(matches), 1 + matches // 1000
    if jobs == 1:
        yield from (series.play(process_time, number) for number in numbers)
        return
    pool = start_workers(jobs)
    try:
        # Not `pool.map`: it cancels what is left, and Python 3.11 can't then stop a pool quietly.
        chunks = (numbers[first : first + size] for first in numbers[::size])
        waiting = deque(pool.submit(_play_chunk, series, chunk) for chunk in chunks)
        while waiting:
            yield from waiting.popleft().result()
    except BrokenExecutor:
        bots = ", ".join(dict.fromkeys(series.bots))
        raise BotError(f"A process died while it played {bots} from seed {series.seed}.") from None
    finally:
        stop_workers(pool)


def _play_chunk(series: "Series", numbers: range) -> list[list["Outing"]]:
    return [series.play(process_time, number) for number in numbers]


def _row(bot: str, entrant: int, side: str | None, standing: "Standing") -> dict[str, Any]:
    by_round = standing.round_rate() if side and standing.rounds else None
    return {
        "bot": bot,
        "entrant": entrant,
        "side": side,
        "matches_won": standing.match_rate()._asdict(),
        "rounds_won": by_round._asdict() if by_round else None,
        "score": standing.score()._asdict(),
        "cpu_ms": {
            "mean": 1000 * standing.thinking / max(1, standing.moves),
            "max": 1000 * standing.longest_thought,
        },
    }


def _print(rows: list[dict[str, Any]], alone: bool) -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def percent(rate: dict[str, float] | None) -> str:
        return (
            f"{rate['mean']:.1%} ({rate['low'] * 100:.1f}-{rate['high'] * 100:.1f})" if rate else ""
        )

    def score(row: dict[str, Any]) -> str:
        mean, high = row["score"]["mean"], row["score"]["high"]
        return "" if by_side else f"{mean:.2f} ± {high - mean:.2f}"

    by_side = any(row["side"] for row in rows)
    columns = {
        "bot": [f"  as {row['side']}" if row["side"] else row["bot"] for row in rows],
        "matches won": ["" if alone else percent(row["matches_won"]) for row in rows],
        "rounds won": [percent(row["rounds_won"]) for row in rows],
        "mean score": [score(row) for row in rows],
        "CPU ms a move": ["{mean:.2f}, max {max:.1f}".format(**row["cpu_ms"]) for row in rows],
    }
    shown = {title: cells for title, cells in columns.items() if any(cells)}
    table = Table(*shown, box=None, pad_edge=False)
    for cells in zip(*shown.values(), strict=True):
        table.add_row(*map(Text, cells))
    Console().print(table)
