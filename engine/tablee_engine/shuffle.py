"""The shuffle that anyone can redo from a match's seed, and the commitment to that seed."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

SEED_BYTES = 32
_WORDS = 2**32


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


class Shuffler(NamedTuple):
    """A match's only source of chance: its seed, and how many shuffles it has made."""

    seed: bytes
    done: int = 0

    def __repr__(self) -> str:
        # A state may end up in a traceback or a log while its match is still being played.
        return f"Shuffler(seed=<secret>, done={self.done})"

    def shuffle(self, cards: Iterable[int]) -> tuple[tuple[int, ...], "Shuffler"]:
        """The cards with the top one first, and the shuffler to use next."""
        pile = sorted(cards)
        words = self._words()
        for last in range(len(pile) - 1, 0, -1):
            choices = last + 1
            # Words from here up would make low indexes slightly likelier.
            biased = _WORDS - _WORDS % choices
            while (word := next(words)) >= biased:
                pass
            other = word % choices
            pile[last], pile[other] = pile[other], pile[last]
        return tuple(pile), Shuffler(self.seed, self.done + 1)

    def _words(self) -> Iterator[int]:
        for block in count():
            digest = hmac.digest(self.seed, b"%d:%d" % (self.done, block), "sha256")
            yield from struct.unpack(">8I", digest)
