"""What the terminal client says, from the catalogues that it shares with the page."""

import locale
import os
import re
from datetime import UTC, datetime, timedelta
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_skeleton, format_time
from babel.numbers import format_decimal

from tablee_clients.catalogs import BLANK, ENGLISH, Phrases, languages, plural_rules
from tablee_clients.folders import WEB, game_folders
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.text import clean


@cache
def catalogs(game: str | None = None) -> dict[str, Phrases]:
    """The client's own, or a game's if that is installed here, by language."""
    folder = WEB if game is None else game_folders().get(game)
    return languages(folder) if folder else {}


def offered_language(wish: str) -> str | None:
    """The nearest to a tag such as `fr-CA`, or to a locale such as `fr_CA.UTF-8`."""
    tag = re.split("[.@]", wish)[0].replace("_", "-").lower()
    related = [code for code in catalogs() if code.lower().split("-")[0] == tag.split("-")[0]]
    return min(related, key=lambda code: code.lower() != tag, default=None)


def system_language() -> str:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    # Windows says `French_France`.
    abbreviated = locale.normalize(name.partition("_")[0])
    return offered_language(name) or offered_language(abbreviated) or ENGLISH


@cache
def _locale(language: str) -> Locale:
    try:
        return Locale.parse(plural_rules(catalogs(), language), sep="-")
    except (UnknownLocaleError, ValueError):
        return Locale(ENGLISH)


class Words:
    """A key is looked for under `terminal` first, and then among the page's."""

    def __init__(self, language: str, game: str | None = None) -> None:
        self.language = offered_language(language) or ENGLISH
        self._catalogs = catalogs(game)

    def of(self, game: str) -> "Words":
        return Words(self.language, game)

    @property
    def next_language(self) -> str:
        offered = list(catalogs())
        return offered[(offered.index(self.language) + 1) % len(offered)]

    def __call__(self, key: str, /, **values: object) -> str:
        """`count` chooses the plural form."""
        phrase = self._find(key, values.get("count")) or key
        return BLANK.sub(lambda blank: clean(str(values.get(blank[1], blank[0]))), phrase)

    def __contains__(self, key: str) -> bool:
        return self._find(key, None) is not None

    def either(self, key: str, otherwise: str) -> str:
        """For what a newer server may name: its own text stands in for a missing phrase."""
        return self(key) if key in self else clean(otherwise)

    def keys(self, section: str) -> list[str]:
        """The names in a section of the page's phrases, in order."""
        every = self._catalogs.get(ENGLISH, {}) | self._catalogs.get(self.language, {})
        inside = (key.split(".")[1] for key in every if key.startswith(f"{section}."))
        return list(dict.fromkeys(inside))

    def number(self, value: float, digits: int = 2) -> str:
        return format_decimal(value, "0." + "#" * digits, _locale(self.language))

    def day(self, iso: str) -> str:
        """Such as "Jan 31"."""
        return format_skeleton("MMMd", datetime.fromisoformat(iso), locale=_locale(self.language))

    def place(self, rank: int, total: int) -> str:
        """Such as "3rd of 14"."""
        key = f"ranking.place.{_locale(self.language).ordinal_form(rank)}"
        return self(key if key in self else "ranking.place.other", rank=rank, total=total)

    def percent(self, share: float) -> str:
        return self("percent", count=round(100 * share))

    def explain(self, error: Exception) -> str:
        if not isinstance(error, Refusal):
            return clean(str(error))
        if error.code == "bad_request" and f"badFields.{error.field}" in self:
            return self(f"badFields.{error.field}")
        key = f"errors.{error.code}"
        if key not in self:
            return clean(error.message)
        if error.code in ("banned", "muted", "maintenance"):
            return self._with_terms(key, error.retry_ms, error.note)
        return self(key, message=error.message)

    def announcement(self, told: Announcement) -> str:
        key = f"operator.{told.topic}"
        return self._with_terms(key, told.ends_ms, told.note) if key in self else clean(told.text)

    def _with_terms(self, key: str, ends_ms: int | None, note: str | None) -> str:
        sentences = [self(key)]
        if ends_ms:
            end = datetime.now(UTC).astimezone() + timedelta(milliseconds=ends_ms)
            where = _locale(self.language)
            day, hour = format_date(end, "long", where), format_time(end, "short", locale=where)
            sentences.append(self("operator.ends", day=day, hour=hour))
        return " ".join([*sentences, *([self("operator.says", note=note)] if note else [])])

    def _find(self, key: str, count: object) -> str | None:
        for stem in f"terminal.{key}", key:
            for language in self.language, ENGLISH:
                phrases = self._catalogs.get(language, {})
                form = _locale(language).plural_form(count) if isinstance(count, int) else "other"
                for candidate in f"{stem}_{form}", stem, f"{stem}_other":
                    if candidate in phrases:
                        return phrases[candidate]
        return None
