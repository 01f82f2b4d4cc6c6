"""What people type: names, chat and room codes."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from tablee_protocol.limits import CHAT_LENGTH, NAME_LENGTH, TITLE_LENGTH

CODE_ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 6

# Control characters, line breaks, direction marks and lone surrogates. The joiners U+200C and
# U+200D stay, since Persian and emoji need them.
_UNSAFE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff\ufeff]"
)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_FORMLESS = re.compile(r"[\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
"""Marks that draw nothing, such as variation selectors."""
_UNDIVIDED = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "’": "'"}
)
"""What people type in place of the letters that Unicode does not take apart."""
_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH}}}")
_CODE_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015]")


def clean(text: str) -> str:
    """Trim a text and rid it of all that could disturb the screen that shows it."""
    return _UNSAFE.sub("", text).strip()


def fold(text: str) -> str:
    """A text as it is compared: case, accents, letter forms and invisible characters are gone."""
    if text.isascii() and text.isprintable():
        return text.lower()
    # Composed again, so that a Korean or Japanese syllable does not match a part of another.
    return unicodedata.normalize("NFC", "".join(map(_fold_character, text)))


def tidy_code(typed: str) -> str:
    """A room code as the server writes it: case, spaces and dashes don't matter."""
    return _CODE_SEPARATORS.sub("", typed).upper()


def is_code(code: str) -> bool:
    return _CODE.fullmatch(code) is not None


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    parts = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    return "".join(filter(_spells, parts)).translate(_UNDIVIDED)


def _spells(character: str) -> bool:
    """The vowel signs of India and Thailand do; accents and Hebrew or Arabic points don't."""
    place = unicodedata.combining(character)
    return not (
        place == 1
        or 10 <= place <= 36
        or place >= 200
        or unicodedata.category(character) in ("Cc", "Cf", "Me")
        or character in _BLANK_LETTERS
        or _FORMLESS.match(character)
    )


def _shows(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "MZ" and category != "Cf" and character not in _BLANK_LETTERS


def _readable(text: str, longest: int) -> str:
    text = clean(text)
    if not any(map(_shows, text)):
        raise ValueError("must not be blank")
    if len(text) > longest:
        raise ValueError(f"must have at most {longest} characters, not {len(text)}")
    return text


def _name(text: str) -> str:
    return _readable(text, NAME_LENGTH)


def _line(text: str, longest: int = CHAT_LENGTH) -> str:
    return _readable(re.sub(r"[\t-\r\x85\u2028\u2029]+", " ", text), longest)


def _title(text: str) -> str:
    return _line(text, TITLE_LENGTH)


Name = Annotated[str, AfterValidator(_name)]
Line = Annotated[str, AfterValidator(_line)]
Title = Annotated[str, AfterValidator(_title)]
Code = Annotated[str, Field(max_length=64), AfterValidator(tidy_code)]
Identifier = Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]
