"""What a screen may ask of the application that shows it."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from tablee_clients.sdk import Room
from tablee_clients.sdk.links import Target
from tablee_clients.terminal.discovery import Report
from tablee_clients.terminal.settings import Settings
from tablee_clients.terminal.words import Words
from tablee_protocol.messages.seating import ScheduleInfo


class TerminalApi(Protocol):
    settings: Settings
    words: Words
    online: bool
    given_address: str | None
    discover: Callable[[Report], Awaitable[None]]

    @property
    def player_name(self) -> str: ...

    def title_of(self, game: str) -> str: ...

    def credit_of(self, game: str) -> str: ...

    def visit(self, address: str, name: str, password: str | None) -> None: ...

    async def go_to_servers(self) -> None: ...

    async def enter(self, code: str, watch: bool = False) -> None: ...

    async def follow(self, target: Target, watch: bool = False) -> bool: ...

    async def show(self, room: Room | None) -> None: ...

    async def show_tournament(self, code: str, watch: bool | None) -> None: ...

    async def go_back(self, schedule: ScheduleInfo) -> None: ...

    async def show_replay(self, match_id: str) -> None: ...

    def remember_options(self, game: str, options: dict[str, Any]) -> None: ...

    def warn(self, error: Exception) -> None: ...
