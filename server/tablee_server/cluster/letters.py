"""What nodes say to each other. Nodes of two versions meet in an upgrade: only ever add to this."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_args

import msgpack

Fields = dict[str, Any]


# From the node that has a player's socket, to a room's owner


class Arrive(NamedTuple):
    visit: int
    room: str
    player: str
    name: str
    codec: str


class Ask(NamedTuple):
    visit: int
    number: int
    type: str
    request: Fields


class Depart(NamedTuple):
    visit: int


# From a room's owner, to the node that has a player's socket


class Answer(NamedTuple):
    visit: int
    number: int
    reply: Fields | None
    """None for `ok`, which nearly all are."""


class Push(NamedTuple):
    visits: list[int]
    frame: bytes


class Dismiss(NamedTuple):
    visit: int


class Evict(NamedTuple):
    """This visit is no longer served here: look for the room again."""

    visit: int


# To every node


class Back(NamedTuple):
    """The sender is new, or may have missed letters: all that it had with anyone starts afresh."""


class Gone(NamedTuple):
    """The sender has given up its lease."""


class Tell(NamedTuple):
    serial: int
    item: Fields


class Echo(NamedTuple):
    """Says nothing: only whether it is heard matters."""


ToOwner = Arrive | Ask | Depart
ToVisitor = Answer | Push | Dismiss | Evict
Letter = ToOwner | ToVisitor | Back | Gone | Tell | Echo

_KINDS: dict[str, Any] = {kind.__name__: kind for kind in get_args(Letter)}


def pack(sender: str, letters: Iterable[Letter]) -> bytes:
    packed: bytes = msgpack.packb([sender, [(type(one).__name__, *one) for one in letters]])
    return packed


def unpack(packed: bytes) -> Iterator[tuple[str, Letter]]:
    """Each letter with its sender, but for the kinds and fields that only a newer node knows."""
    sender, letters = msgpack.unpackb(packed)
    for name, *fields in letters:
        if kind := _KINDS.get(name):
            yield sender, kind._make(fields[: len(kind._fields)])
