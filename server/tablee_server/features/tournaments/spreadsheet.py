"""The standings as a CSV file that a French spreadsheet opens: semicolons and decimal commas."""

import csv
import io
import re
import unicodedata

from tablee_protocol.messages.tournaments import StandingsCsv
from tablee_server.features.tournaments.model import Tournament
from tablee_server.features.tournaments.scoring import standings

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""
HEADINGS = {
    "fr": ("Rang", "Nom", "Points", "Points des adversaires", "Pourcentage"),
    "en": ("Rank", "Name", "Points", "Opponents' points", "Percentage"),
}
_MONTHS = (
    "janvier février fevrier mars avril mai juin juillet août aout septembre octobre novembre"
    " décembre decembre january february march april may june july august september october"
    " november december"
)


def standings_csv(tournament: Tournament, language: str) -> StandingsCsv:
    columns = 5 if tournament.plan.duplicate else 4
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";")
    writer.writerow(HEADINGS[language][:columns])
    for one in standings(tournament):
        numbers = map(_number, (one.points, one.opponents, one.percent or 0))
        writer.writerow((one.rank, _text(tournament.entrants[one.player].name), *numbers)[:columns])
    filename = f"tablee-{tournament.code}.csv"
    return StandingsCsv(filename=filename, text=BYTE_ORDER_MARK + file.getvalue())


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", ",")


def _text(name: str) -> str:
    """An apostrophe keeps a name from being taken for a formula, a number, a date or true."""
    # A spreadsheet that splits at commas would start a cell after each.
    name = re.sub(r",(?=[\s\"]*[=+\-@])", ",'", name)
    plain = unicodedata.normalize("NFKC", name).lower()
    safe = plain[0].isalpha() and plain not in ("vrai", "faux", "true", "false")
    return name if safe and not _is_date(plain) else f"'{name}"


def _is_date(text: str) -> bool:
    """Such as "mai 2020" or "sept-5"."""
    found = re.fullmatch(r"([^\W\d]{3,})[ ./-]*\d[\d ,./-]*", text)
    return found is not None and any(month.startswith(found[1]) for month in _MONTHS.split())
