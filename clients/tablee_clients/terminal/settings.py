"""What the terminal client remembers between runs. Its tokens are in the SDK's own file."""

from typing import Any

from tablee_clients.sdk.files import VersionedFile


class Settings(VersionedFile):
    name: str | None = None
    language: str | None = None
    """None follows the system."""
    server: str | None = None
    """The page of the last server used."""
    room: str | None = None
    """The room that was on screen there."""
    tournament: str | None = None
    """The tournament that was on screen there, or whose table was."""
    options: dict[str, dict[str, Any]] = {}  # noqa: RUF012
    """By game, those last chosen, which its next table starts from."""
