"""Who is speaking, and to which server."""

from typing import Literal, Self

from pydantic import Field, model_validator

from tablee_protocol.messages.envelope import Reply, Request
from tablee_protocol.model import Many, Model
from tablee_protocol.text import Name


class Hello(Request):
    """Say who you are: first, and once. Answered by `welcome`."""

    type: Literal["hello"] = "hello"
    name: Name | None = None
    """1 to 24 characters. Alone, it makes a new player; with a token, it renames."""
    token: str | None = Field(default=None, max_length=256)
    """The secret from an earlier `welcome`."""
    password: str | None = Field(default=None, max_length=256)
    """The server's password, if it has one."""
    program: bool = False
    """The new player is a program, for life. With a person's token, it is refused."""

    @model_validator(mode="after")
    def _says_who(self) -> Self:
        if self.name is None and self.token is None:
            raise ValueError("hello needs a name, a token or both")
        return self


class GameInfo(Model):
    """A game that the server offers."""

    id: str
    """What `create` takes as `game`."""
    title: str
    credit: str | None
    """To be shown wherever the game is presented."""
    min_seats: int
    max_seats: int


class Welcome(Reply):
    """Your identity, and what the server offers."""

    type: Literal["welcome"] = "welcome"
    player: str
    """Your public id."""
    name: str
    """As the server keeps it: trimmed, and rid of control characters."""
    token: str
    """Your secret. Keep it: it is the only way back to your seats."""
    rooms: Many[str]
    """The codes of the rooms where you have a seat or may take one back, latest first."""
    games: Many[GameInfo]
    features: Many[str]
    """The types of the requests that the server takes beyond the core."""
    program: bool = False
    """Whether you were created as a program."""
    name_refused: bool = False
    """You asked for a new name that you may not have, and keep the one that you had."""


class Renamed(Model):
    """Another of your connections has changed your name."""

    type: Literal["renamed"] = "renamed"
    name: str


class Ping(Request):
    """Check that the connection is alive. Needs no `hello`. Answered by `ok`."""

    type: Literal["ping"] = "ping"


class ReplaceToken(Request):
    """Revoke your token, and take one that you have made and stored. Answered by `ok`.

    Every connection that gave the old one, but for this one, is closed with 4002.
    """

    type: Literal["replace_token"] = "replace_token"
    token: str = Field(max_length=256, pattern=r"^[0-9A-Za-z_-]+$")
    """Your `player`, followed by 32 or more random letters, digits, `-` or `_`."""


class Forget(Request):
    """Delete your identity, seats and ratings, and take your name off records.

    Answered by `ok`; then all your connections are closed with 4001.
    """

    type: Literal["forget"] = "forget"


class GetQr(Request):
    """Have a link drawn as a QR code. Answered by `qr`."""

    type: Literal["qr"] = "qr"
    text: str = Field(min_length=1, max_length=300, pattern=r"^[ -~]*$")
    """Printable ASCII, such as a URL."""


class Qr(Reply):
    """A QR code, without its margin."""

    type: Literal["qr"] = "qr"
    rows: Many[str]
    """From the top: `1` for a dark square and `0` for a light one."""


class About(Model):
    """What `GET /about` says of a server, to anyone."""

    version: str
    """Tablée's version."""
    build: str
    """Changes whenever the web client does, so that an open page can reload."""
    public: bool
    """Whether the server is for strangers rather than a LAN."""
    password: bool
    """Whether `hello` needs a password."""
    free_text: bool
    """False if the operator allows reactions only."""
    addresses: Many[str]
    """Where others on the LAN find the page now, best first; empty on a public server."""
    contact: str | None
    """How to reach the operator."""
    notice: str | None
    """The operator's legal notice."""
