"""Slow work that ends in exactly one reply."""

from collections.abc import Awaitable

import structlog

from tablee_protocol.errors import Refusal
from tablee_protocol.messages.envelope import Error, Reply, Request
from tablee_server.rooms.model.member import Member
from tablee_server.runtime.errors import Unavailable

log = structlog.get_logger(__name__)


async def answer_with(member: Member, request: Request, work: Awaitable[Reply | None]) -> None:
    """Work that gives None has answered by itself."""
    try:
        reply = await work
    except Refusal as refusal:
        reply = Error.of(refusal)
    except Exception as error:
        log.error("request failed", request=request.type, exc_info=error)
        reply = Error.of(Unavailable())
    if reply is not None:
        member.answer(request, reply)
