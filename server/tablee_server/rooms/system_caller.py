"""Sends a command to a room, with no connection behind it."""

import asyncio

from tablee_protocol.codecs import JSON
from tablee_protocol.errors import Refusal
from tablee_protocol.messages.envelope import Error, Reply
from tablee_server.rooms.interfaces import Dispatcher
from tablee_server.rooms.model.commands import Command
from tablee_server.runtime.budget import current_budget
from tablee_server.runtime.caller import Expelled


class SystemCaller:
    name = ""
    """No player's is empty, so another node can tell a command from a request by this."""
    codec = JSON
    local = False
    expelled: Expelled | None = None

    def __init__(self, player: str) -> None:
        self.player = player
        self.address = current_budget().address

    def push(self, frame: bytes) -> None:
        """It never joins, so it is sent nothing."""

    def dismiss(self, code: str) -> None:
        """It never joins, so it is never dismissed."""


async def send_command(dispatcher: Dispatcher, command: Command, player: str = "") -> None:
    """`player` is whom it is about. Raises `Refusal`."""
    answered: asyncio.Future[Reply] = asyncio.get_running_loop().create_future()

    def on_reply(reply: Reply) -> None:
        if not answered.cancelled():
            answered.set_result(reply)

    dispatcher.submit(SystemCaller(player), command, on_reply)
    if isinstance(reply := await answered, Error):
        raise Refusal(reply.code, reply.message, reply.field, reply.retry_ms)
