"""Where each owner of tables registers how they follow players' deletion, bans and age."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tablee_server.db.database import Statement

ForPlayer = Callable[[str], Iterable[Statement]]


class Expiry(NamedTuple):
    kind: str
    """Its name in the log."""
    table: str
    key: str
    """The table's primary key, a text, by which it is gone through."""
    query: str
    """Selects the rows that are to go, the key first. It ends with its `WHERE`."""
    remove: Callable[..., Iterable[Statement]]
    """Given a row's columns. After these statements, the query must no longer select it."""
    keep_days: float | None = None
    """With it, the query's `$1` is the date so many days ago."""
    size: Callable[..., int] = lambda *row: 0
    """Given a row's columns, how many other rows go with it, if that can be many."""


@dataclass(frozen=True)
class DataHooks:
    on_forget: list[ForPlayer] = field(default_factory=list)
    """Run in the write that deletes a player, whether they asked or expired."""
    on_ban: list[ForPlayer] = field(default_factory=list)
    """Run in the write that bans a player, for what must not come back when that ends."""
    on_seat: list[ForPlayer] = field(default_factory=list)
    """Required by every write that gives a player a seat or the host's role."""
    expiries: list[Expiry] = field(default_factory=list)
    """Applied each hour, in this order."""
    repairs: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """Run soon after a start and each hour, to finish what a crash interrupted."""

    def forget(self, player: str) -> list[Statement]:
        return [statement for hook in self.on_forget for statement in hook(player)]

    def seat(self, player: str) -> list[Statement]:
        return [statement for hook in self.on_seat for statement in hook(player)]
