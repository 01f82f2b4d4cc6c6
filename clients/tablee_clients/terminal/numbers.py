"""Reads a list of whole numbers as people type or paste it. The page reads the same."""

import re
import unicodedata
from itertools import pairwise
from typing import Literal, NamedTuple

LONGEST_RANGE = 1000
_DECORATION = re.compile(r'[\[\](){}"“”«»€$£]|euros?|dollars?|^\s*(?:de|from)\b', re.I)
_SEPARATOR = re.compile(r"(?:[\s,;/|+&]|\.(?!\.)|and|et)+", re.I)
_RANGE = re.compile(r"\s*(?:[-–—]|to|à|a)\s*", re.I)
_ELLIPSIS = re.compile(r"[\s,;]*\.{2,}[\s,;]*")
_DASH = re.compile(r"\s*[-–—]\s*")
_THOUSANDS = (" ", ",", ".", "'", "’")


class UnreadableNumbers(ValueError):
    def __init__(
        self, why: Literal["unknown", "ambiguous", "decimal", "steps", "long"], text: str
    ) -> None:
        self.why, self.text = why, text.strip()[:30]
        super().__init__(f"{why}: {self.text}")


class _Item(NamedTuple):
    gap: str
    """What precedes it."""
    digits: str
    """With their sign."""


def read_numbers(typed: str) -> list[int]:
    """Takes any separator, ranges such as `1-15`, and thousands such as `1 000, 2 000`.

    Raises `UnreadableNumbers` rather than guess.
    """
    letters = unicodedata.normalize("NFKC", typed).replace("−", "-")
    text = "".join(" " if unicodedata.category(letter) == "Cf" else letter for letter in letters)
    parts = re.split(r"((?:(?<![^\s,;])-)?[0-9]+)", _DECORATION.sub(" ", text).strip())
    for end in parts[0], parts[-1]:
        if end and not _SEPARATOR.fullmatch(end):
            raise UnreadableNumbers("unknown", end)
    pairs = zip(parts[:-1:2], parts[1::2], strict=True)
    return _listed(
        _with_thousands([_Item(re.sub(" +", " ", gap), digits) for gap, digits in pairs])
    )


def _pair(items: list[_Item], at: int) -> str:
    return items[at - 1].digits + items[at].gap + items[at].digits


def _with_thousands(items: list[_Item]) -> list[_Item]:
    """A mark that could stand between thousands does, unless it also separates the numbers.

    Then a group such as `000`, or the order of the list, must tell.
    """
    padded = {at for at, item in enumerate(items) if item.digits.startswith("0")}
    joints = [
        at
        for at, (before, item) in enumerate(pairwise(items), 1)
        if item.gap in _THOUSANDS
        and re.fullmatch(r"\d{3}", item.digits)
        and (at in padded or re.fullmatch("-?[1-9]", before.digits))
    ]
    joined: list[_Item] = []
    for at, item in enumerate(items):
        if at in joints:
            joined[-1] = joined[-1]._replace(digits=joined[-1].digits + item.digits)
        else:
            joined.append(item)
    others = {item.gap for item in joined[1:]}
    if not (doubtful := [at for at in joints if items[at].gap in others and at not in padded]):
        return joined
    reading = joined if padded.intersection(joints) else items
    if _in_order([int(item.digits) for item in reading]):
        return reading
    raise UnreadableNumbers("ambiguous", _pair(items, doubtful[0]))


def _in_order(values: list[int]) -> bool:
    return values in (sorted(values), sorted(values, reverse=True))


def _listed(items: list[_Item]) -> list[int]:
    gaps = ["", *(item.gap for item in items[1:]), ""]
    # A mark that comes twice in a row makes neither a range nor a fraction: `1-2-3`, `1,2,3`.
    chained = {at for at in range(1, len(items)) if gaps[at] in (gaps[at - 1], gaps[at + 1])}
    separators = {gaps[at] for at in chained}
    numbers = [int(item.digits) for item in items]
    commas_separate = len(items) <= 2 or (", " in gaps and _in_order(numbers))
    values: list[int] = []
    for at, value in enumerate(numbers):
        gap, start = gaps[at], numbers[at - 1]
        fraction = gap == "." or (gap == "," and not commas_separate)
        if not at or (_DASH.fullmatch(gap) and at in chained):
            values.append(value)
        elif (ellipsis := _ELLIPSIS.fullmatch(gap)) or _RANGE.fullmatch(gap):
            step = 1 if value > start else -1
            if ellipsis and at > 1 and start - numbers[at - 2] != step:
                raise UnreadableNumbers("steps", _pair(items, at))
            if abs(value - start) > LONGEST_RANGE:
                raise UnreadableNumbers("long", _pair(items, at))
            values += range(start + step, value + step, step)
        elif fraction and gap not in separators:
            raise UnreadableNumbers("decimal", _pair(items, at))
        elif _SEPARATOR.fullmatch(gap):
            values.append(value)
        else:
            raise UnreadableNumbers("unknown", _pair(items, at))
    return values
