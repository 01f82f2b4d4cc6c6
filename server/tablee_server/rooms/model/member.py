"""A connection, as a room sees it: the same whether it is on this node or another."""

from typing import Protocol

from tablee_server.runtime.caller import Expelled, Recipient


class Member(Recipient, Protocol):
    player: str
    name: str
    address: str
    """Which pays for the work that it causes; empty for the server's own."""
    local: bool
    """It comes from the server's own machine, through no proxy."""
    expelled: Expelled | None
    """Once it is set, what the member has asked and is still waiting for is refused."""

    def dismiss(self, code: str) -> None:
        """This room no longer counts it as a member. It neither waits nor raises."""
