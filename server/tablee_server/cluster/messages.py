"""What nodes say to each other. Nodes of two versions meet in an upgrade: only ever add to this.

The names of these classes are their tags on the bus.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_args

import msgpack

Fields = dict[str, Any]


# From the node that has a player's socket, to a room's owner


class Arrive(NamedTuple):
    subscription: int
    room: str
    player: str
    name: str
    codec: str
    local: bool = False
    address: str = ""


class Ask(NamedTuple):
    subscription: int
    number: int
    type: str
    request: Fields


class Depart(NamedTuple):
    subscription: int


class Revoke(NamedTuple):
    """Its connection's token has been replaced: refuse what it is still waiting for."""

    subscription: int


# From a room's owner, to the node that has a player's socket


class Answer(NamedTuple):
    subscription: int
    number: int
    reply: Fields | None
    """None for `ok`, which nearly all are."""


class Push(NamedTuple):
    subscriptions: list[int]
    frame: bytes


class Dismiss(NamedTuple):
    subscription: int


class Evict(NamedTuple):
    """This subscription is no longer served here: look for the room again."""

    subscription: int


# From the node that an operator asks, to each node, and back


class Query(NamedTuple):
    number: int
    question: Fields


class QueryAnswer(NamedTuple):
    number: int
    answer: Fields | None


# To every node


class Back(NamedTuple):
    """The sender is new, or may have missed messages: all that it had with anyone starts afresh."""


class Gone(NamedTuple):
    """The sender has given up its lease."""


class Tell(NamedTuple):
    serial: int
    event: Fields


class Echo(NamedTuple):
    """Says nothing: only whether it is heard matters."""


ToOwner = Arrive | Ask | Depart | Revoke
ToSubscriber = Answer | Push | Dismiss | Evict
Message = ToOwner | ToSubscriber | Query | QueryAnswer | Back | Gone | Tell | Echo

_KINDS: dict[str, Any] = {kind.__name__: kind for kind in get_args(Message)}


def pack(sender: str, messages: Iterable[Message]) -> bytes:
    packed: bytes = msgpack.packb([sender, [(type(one).__name__, *one) for one in messages]])
    return packed


def unpack(packed: bytes) -> Iterator[tuple[str, Message]]:
    """Each message with its sender, but for the kinds and fields that only a newer node knows."""
    sender, messages = msgpack.unpackb(packed)
    for name, *fields in messages:
        if kind := _KINDS.get(name):
            yield sender, kind(*fields[: len(kind._fields)])
