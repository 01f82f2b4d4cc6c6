"""Reads the catalogues of words that the page and the terminal share: i18next's JSON, version 4."""

import json
import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources.abc import Traversable

log = logging.getLogger(__name__)

ENGLISH = "en"
Phrases = dict[str, str]
"""By dotted key."""

BLANK = re.compile(r"\{\{\s*(\w+)(?:, *list)?\s*\}\}")
_TAG = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z]{4})?(-([a-zA-Z]{2}|\d{3}))?")
_FORM = re.compile(r"_(zero|one|two|few|many|other)$")


@dataclass(frozen=True)
class Catalog:
    """One folder's words in one language."""

    phrases: Phrases
    english: Phrases
    """Each section of which `phrases` lacks any, whole, since its order may matter."""

    def text(self, key: str) -> str | None:
        """A phrase that has no plural forms."""
        return self.phrases.get(key) or self.english.get(key)


def languages(folder: Traversable) -> dict[str, Phrases]:
    """The files of its `locales` by their language's tag. A faulty one is reported and skipped."""
    locales, found = folder / "locales", {}
    for file in sorted(locales.iterdir(), key=lambda f: f.name) if locales.is_dir() else ():
        if file.name.lower().endswith(".json") and not file.name.startswith("."):
            tag = file.name[: -len(".json")].replace("_", "-")
            try:
                if not _TAG.fullmatch(tag):
                    raise ValueError("its name must be a language's tag, such as de or pt-BR")
                # Given bytes, this takes the marks and the UTF-16 that Windows editors write.
                found[tag] = dict(_flattened(json.loads(file.read_bytes()), ""))
            except (ValueError, OSError, RecursionError) as error:
                log.warning("Skipped the words in %s: %s", file, error)
    english = found.get(ENGLISH, {})
    known, stems = _blanks(english), _stems(english)
    for tag, phrases in found.items():
        for key, blank in sorted(_blanks(phrases) - known):
            if key in stems:
                log.warning("In %s, %s has {{%s}}, which English lacks.", locales / tag, key, blank)
    return found


def catalog(found: dict[str, Phrases], language: str) -> Catalog:
    own, english = found.get(language, {}), found.get(ENGLISH, {})
    sections = {_section(key) for key in missing(own, english)}
    return Catalog(own, {key: text for key, text in english.items() if _section(key) in sections})


def missing(own: Phrases, english: Phrases) -> set[str]:
    """The keys, less their plural forms, of the phrases that have no translation."""
    return {stem for stem in _stems(english) if stem not in own and f"{stem}_other" not in own}


def plural_rules(found: dict[str, Phrases], language: str) -> str:
    """The language whose CLDR rules apply. One that CLDR does not know can name another."""
    named = found[language].get("language.plurals", "").replace("_", "-")
    return named if _TAG.fullmatch(named) else language


def _stems(phrases: Phrases) -> set[str]:
    return {_FORM.sub("", key) for key in phrases}


def _blanks(phrases: Phrases) -> set[tuple[str, str]]:
    found = ((key, BLANK.findall(text)) for key, text in phrases.items())
    return {(_FORM.sub("", key), name) for key, names in found for name in names if name != "count"}


def _section(key: str) -> str:
    return key.partition(".")[0]


def _flattened(section: object, path: str) -> Iterator[tuple[str, str]]:
    if not isinstance(section, dict):
        raise ValueError(f"{path.rstrip('.') or 'the file'} must be a text or an object of texts")
    for name, value in section.items():
        if not isinstance(value, str):
            yield from _flattened(value, f"{path}{name}.")
        elif value:  # Translators' tools leave "" for what is not translated yet.
            yield path + name, value
