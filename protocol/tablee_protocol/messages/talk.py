"""Chat, reactions and reports."""

from typing import Literal, Self

from pydantic import model_validator

from tablee_protocol.messages.envelope import Reply, RoomRequest
from tablee_protocol.model import Many, Model
from tablee_protocol.text import Identifier, Line

Reaction = Literal["hello", "bravo", "laugh", "wow", "oops", "think", "thanks"]


class Say(RoomRequest):
    """Say something to everyone in a room that you have joined. Answered by `ok`."""

    type: Literal["say"] = "say"
    text: Line | None = None
    """1 to 300 characters."""
    reaction: Reaction | None = None
    """In place of a text. Each client draws it in its own way and language."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.text is None) == (self.reaction is None):
            raise ValueError("say needs either a text or a reaction")
        return self


class Said(Model):
    """Someone in the room spoke. Show `name` and `text` as plain text."""

    type: Literal["said"] = "said"
    room: str
    player: str
    name: str
    text: str | None
    """Null for a reaction."""
    reaction: str | None
    """Null for a text. Expect reactions that you don't know."""
    at: int
    """When, in milliseconds since 1970."""


class GetChat(RoomRequest):
    """Ask what was said lately in a room that you have joined. Answered by `chat`."""

    type: Literal["chat"] = "chat"


class Chat(Reply):
    """The room's latest talk. It is not stored, so it is lost when the room empties."""

    type: Literal["chat"] = "chat"
    room: str
    lines: Many[Said]
    """Oldest first; at most 50."""


class ChatChanged(Model):
    """Someone's lines were removed, or their name replaced. Show these in place of what you had."""

    type: Literal["chat_changed"] = "chat_changed"
    room: str
    lines: Many[Said]
    """As in `chat`."""


class Report(RoomRequest):
    """Tell the operator about someone, with the room's recent chat. Answered by `ok`."""

    type: Literal["report"] = "report"
    player: Identifier
    """Who is reported."""
    reason: Line | None = None
    """1 to 300 characters."""


class Announcement(Model):
    """A word from the operator. Those that still stand follow each `welcome` too."""

    type: Literal["announcement"] = "announcement"
    text: str
    """All of it, ready to be shown as plain text."""
    topic: str | None = None
    """Null if `text` is the operator's own. Otherwise it is in English, and can be translated by
    this: `maintenance`, `maintenance_over`, `muted` or `unmuted`. Expect others."""
    note: str | None = None
    """With a topic, what the operator has added."""
    ends_ms: int | None = None
    """With `muted`, the time left; null for good."""
