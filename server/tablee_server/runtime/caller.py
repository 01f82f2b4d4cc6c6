"""Who makes a request, as its handler sees them, and the events that end their stay."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Protocol

from tablee_protocol.codecs import Codec
from tablee_protocol.errors import ErrorCode, Refusal
from tablee_protocol.messages.talk import Announcement
from tablee_protocol.model import Many, Model

Cause = Literal["banned", "forgotten", "token_replaced"]
"""The last is never broadcast, since it is about some of a player's connections only."""


class Recipient(Protocol):
    codec: Codec

    def push(self, frame: bytes) -> None:
        """It neither waits nor raises."""


class Caller(Recipient, Protocol):
    """One connection to this node."""

    player: str
    """Empty until `hello`."""
    name: str
    address: str
    token_hash: str
    """Of the token by which it is that player."""

    def identify(self, player: str, name: str, token_hash: str, rooms: Sequence[str]) -> None:
        """Raises `Refusal` if this player or token has been shut out since the request came."""

    def add_own_room(self, code: str) -> None:
        """They have been seated there, so asking for it is never taken for a guess."""


class Identified(NamedTuple):
    """A caller's `hello` has been accepted, and is about to be answered."""

    caller: Caller


class PrivateAnnouncement(NamedTuple):
    """For one player's connections to this node."""

    player: str
    announcement: Announcement


class Disconnected(NamedTuple):
    """A caller has gone. It is published again after each request that it had in flight."""

    caller: Caller


class Expelled(Model):
    """This player or address may no longer be here. It is broadcast once that is stored."""

    type: Literal["expelled"] = "expelled"
    target: str
    why: Cause
    terms: str = ""
    """What a banned player is told of its end, in English, and of the operator's note."""
    ends_ms: int | None = None
    note: str | None = None

    def refusal(self) -> Refusal:
        if self.why == "banned":
            message = f"The operator has banned you from this server. {self.terms}".strip()
            return Refusal(ErrorCode.BANNED, message, retry_ms=self.ends_ms, note=self.note)
        if self.why == "token_replaced":
            message = "This player's token has been replaced. Connect with the new one."
            return Refusal(ErrorCode.TOKEN_REPLACED, message)
        return Refusal(ErrorCode.UNKNOWN_TOKEN, "This player has been deleted.")


class TokenReplaced(Model):
    """It is broadcast once the new token is stored. A node that does not know it skips it.

    If two come out of order, a connection is closed for nothing, and its next `hello` is let in.
    """

    type: Literal["token_replaced"] = "token_replaced"
    player: str
    token_hash: str
    """The new one's."""

    def expulsion(self, player: str, token_hash: str) -> Expelled | None:
        """What it means for a connection of this player, with this token."""
        revoked = player == self.player and token_hash != self.token_hash
        return Expelled(target=player, why="token_replaced") if revoked else None


class NameChanged(Model):
    """It is broadcast once the new name is stored."""

    type: Literal["name_changed"] = "name_changed"
    player: str
    name: str
    rooms: Many[str]
    """Where they have a seat."""
    imposed: bool = False
    """By the operator, so that it replaces the old name in what is past too."""


def push_to_all(recipients: Collection[Recipient], message: Model) -> None:
    frames = {codec: codec.encode(message) for codec in {one.codec for one in recipients}}
    for recipient in list(recipients):
        recipient.push(frames[recipient.codec])
