"""How a match ended, in a line."""

from rich.text import Text

from tablee_clients.terminal.people import tell_apart
from tablee_clients.terminal.style import BAD, FAINT, GOOD
from tablee_clients.terminal.words import Words
from tablee_protocol.messages.summary import MatchSummary
from tablee_protocol.record import Result


def verdict(result: Result, winners: list[str], say: Words) -> Text:
    won = say("result.won", count=len(winners), names=", ".join(winners))
    nobody = say("result.abandoned" if result.ended == "abandoned" else "result.alone")
    scores = "  " + " – ".join(map(str, result.scores))
    return Text.assemble((won if winners else nobody, f"bold {GOOD}"), (scores, FAINT))


def counted_verdict(last: MatchSummary, me: str, say: Words) -> Text:
    """With its forfeits, and the reader's rating."""
    seats = list(zip(tell_apart([seat.name for seat in last.seats]), last.seats, strict=True))
    winners = [
        say("result.standIn", name=name) if seat.stand_in else name
        for name, seat in seats
        if seat.outcome == "won"
    ]
    line = verdict(last.result, winners, say)
    sides = {seat.side for seat in last.seats if seat.side and seat.outcome == "won"}
    if len(sides) == 1:
        side = say.of(last.game).either(f"sides.{min(sides)}", min(sides))
        line = Text(say("result.side", side=side) + ". ") + line
    for _, seat in seats:
        if seat.player == me and seat.rating_change is not None:
            line.append("  " + say("result.change", change=f"{seat.rating_change:+}"))
    if left := [name for name, seat in seats if seat.outcome == "forfeit"]:
        line.append("  " + say("result.forfeit", count=len(left), names=", ".join(left)), BAD)
    return line
