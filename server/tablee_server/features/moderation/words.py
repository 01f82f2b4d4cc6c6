"""Finds listed words in a text, through case, accents and invisible characters.

Only whole words are found, so that "con" refuses "Gros_CON" and "c.o.n", and not "Constance".
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from tablee_protocol.text import fold

ANY = "*"
"""At either end of a listed word, it lets the word run on."""

_LOOKALIKES = str.maketrans("авеіјкмнорстухѕαβεζηικμνορτυχ", "abeijkmhopctyxsabezhikmnoptyx")
"""Cyrillic and Greek letters that pass for Latin ones, in one case or the other."""
_UNASSIGNED = re.compile(r"[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
"""Those that are drawn as nothing all the same."""
_UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
"""Scripts that put no space between words."""

_Kind = Literal["upper", "lower", "digit", "alone", "gap", "unseen"]


class Spelling(NamedTuple):
    letters: str
    """Folded, with no space or punctuation."""
    gaps: frozenset[int]
    """Where those were."""
    edges: frozenset[int]
    """Where a word can begin or end: at a gap, and as in `bigWord` and `word99`."""


class Word(NamedTuple):
    spelling: Spelling
    open_start: bool
    open_end: bool

    @property
    def key(self) -> str:
        letters, gaps, _ = self.spelling
        spaced = "".join(" " * (at in gaps) + letter for at, letter in enumerate(letters)).strip()
        return ANY * self.open_start + spaced + ANY * self.open_end

    def is_in(self, text: Spelling) -> bool:
        letters, start = self.spelling.letters, -1
        while (start := text.letters.find(letters, start + 1)) >= 0:
            end = start + len(letters)
            if (self.open_start or start in text.edges) and (self.open_end or end in text.edges):
                gaps = {at for at in range(1, len(letters)) if start + at in text.gaps}
                # Two innocent words may add up to it, but not its letters one by one.
                if gaps <= self.spelling.gaps or len(gaps) == len(letters) - 1:
                    return True
        return False


class WordList:
    def __init__(self, words: Iterable[str] = (), names: Iterable[str] = ()) -> None:
        """`names` are refused only as a whole name, with or without digits and symbols."""
        self._words = [parse_word(word) for word in words]
        self._names = {name_key(name) for name in names}

    def refuses(self, text: str) -> bool:
        if not self._words:
            return False
        spelling = spell(text)
        likely = (word for word in self._words if word.spelling.letters in spelling.letters)
        return any(word.is_in(spelling) for word in likely)

    def refuses_name(self, name: str) -> bool:
        return not self._names.isdisjoint(name_keys(name)) or self.refuses(name)


@lru_cache(maxsize=8192)
def parse_word(text: str) -> Word:
    return Word(spell(text), text.startswith(ANY), text.endswith(ANY))


def name_key(name: str) -> str:
    """The same for names that a reader would take for the same."""
    return parse_word(name).spelling.letters or fold(name)


def name_keys(name: str) -> tuple[str, str, str, str]:
    """Its own, and those of the names that it only adorns with digits or symbols."""
    plain = "".join(filter(_is_written, key := name_key(name)))
    return key, plain, re.sub(r"\d", "", key), re.sub(r"\d", "", plain)


def spell(text: str) -> Spelling:
    letters, gaps, edges = "", set(), {0}
    before: tuple[_Kind, _Kind] = "gap", "gap"
    for character in unicodedata.normalize("NFC", text):
        kind, folded = _read(character)
        if kind == "unseen":
            continue
        if kind == "gap":
            gaps.add(len(letters))
        if (*before, kind) == ("upper", "upper", "lower"):
            # As in `BIGWord`.
            edges.add(len(letters) - 1)
        elif kind == "alone" or (kind != before[1] and (before[1], kind) != ("upper", "lower")):
            edges.add(len(letters))
        letters, before = letters + folded, (before[1], kind)
    return Spelling(letters, frozenset(gaps), frozenset({*edges, len(letters)}))


def _is_written(character: str) -> bool:
    return unicodedata.category(character)[0] != "S"


@lru_cache(maxsize=4096)
def _read(character: str) -> tuple[_Kind, str]:
    folded, category = fold(character).translate(_LOOKALIKES), unicodedata.category(character)
    if not folded or _UNASSIGNED.match(character):
        # A blank letter looks like a space.
        return "gap" if category[0] in "LS" else "unseen", ""
    if not (folded := "".join(c for c in folded if c.isalnum() or not _separates(c))):
        return "gap", ""
    if _UNSPACED.match(folded) or not _is_written(folded[0]):
        return "alone", folded
    return "digit" if folded.isdigit() else "upper" if character.isupper() else "lower", folded


def _separates(character: str) -> bool:
    return character.isascii() or unicodedata.category(character)[0] in "PZ"
