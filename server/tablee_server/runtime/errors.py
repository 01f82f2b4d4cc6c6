"""What can go wrong on the server's side."""

import structlog

from tablee_protocol.errors import ErrorCode, Refusal

log = structlog.get_logger(__name__)

RETRY_SECONDS = 0.5


class CannotStart(Exception):
    """One line for the operator: what is wrong, and what to do about it."""

    def __init__(self, message: str, in_use: bool = False) -> None:
        super().__init__(message)
        self.in_use = in_use
        """Another server is in the way, so waiting for it to stop would do."""


class Unavailable(Refusal):
    """Something that the server needs has failed. If it was a write, its outcome is unknown."""

    def __init__(self, cause: str = "") -> None:
        message = "The server can't do that just now, and it may or may not be done. Try again."
        super().__init__(ErrorCode.UNAVAILABLE, message, retry_ms=int(RETRY_SECONDS * 1000))
        self.cause = cause


class Conflict(Unavailable):
    """A write's condition did not hold, so nothing of it was written."""


def rate_limited(what: str, wait: float) -> Refusal:
    """The answer past any limit on a rate or a count."""
    message = f"Too many {what}. Try again in {max(1, round(wait))} s."
    return Refusal(ErrorCode.RATE_LIMITED, message, retry_ms=int(wait * 1000) + 1)


def as_refusal(error: Exception) -> Refusal:
    """What the caller of a handler that raised is told. Anything unforeseen is logged."""
    if isinstance(error, Refusal):
        return error
    log.error("request failed", exc_info=error)
    return Unavailable()
