"""Everything that the terminal client says, in English or French."""

import locale
import os
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from tablee_protocol.errors import Refusal
from tablee_protocol.text import clean

Language = Literal["en", "fr"]


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


@cache
def phrases(language: Language) -> dict[str, Any]:
    """By `section.key`. A phrase that counts something is a pair: singular, plural."""
    text = files(__package__).joinpath(f"{language}.toml").read_text(encoding="utf-8")
    sections = tomllib.loads(text)
    return {f"{name}.{key}": value for name in sections for key, value in sections[name].items()}


class Words:
    def __init__(self, language: Language) -> None:
        self.language = language

    def __call__(self, key: str, /, **values: object) -> str:
        phrase = phrases(self.language)[key]
        if isinstance(phrase, list):
            singular = (0, 1) if self.language == "fr" else (1,)
            phrase = phrase[values["n"] not in singular]
        return str(phrase).format_map({name: clean(str(value)) for name, value in values.items()})

    def __contains__(self, key: str) -> bool:
        return key in phrases(self.language)

    def either(self, key: str, otherwise: str) -> str:
        """For what a newer server may name: its own text stands in for a missing phrase."""
        return self(key) if key in self else clean(otherwise)

    def explain(self, error: Exception) -> str:
        if not isinstance(error, Refusal):
            return clean(str(error))
        if error.code == "bad_request":
            return self.either(f"field.{error.field}", error.message)
        return self.either(f"error.{error.code}", error.message)
