"""Why a request is refused, and why a connection is closed."""

from enum import IntEnum, StrEnum

from pydantic import ValidationError

from tablee_protocol.text import clean


class ErrorCode(StrEnum):
    BAD_REQUEST = "bad_request"
    HELLO_FIRST = "hello_first"
    UNKNOWN_TOKEN = "unknown_token"
    UNKNOWN_GAME = "unknown_game"
    NO_SUCH_ROOM = "no_such_room"
    ROOM_FULL = "room_full"
    NOT_SEATED = "not_seated"
    NOT_HOST = "not_host"
    WRONG_STATUS = "wrong_status"
    TOO_FEW_PLAYERS = "too_few_players"
    STALE_MOVE = "stale_move"
    NOT_YOUR_TURN = "not_your_turn"
    ILLEGAL_MOVE = "illegal_move"
    RATE_LIMITED = "rate_limited"
    UNAVAILABLE = "unavailable"

    WRONG_PASSWORD = "wrong_password"
    BANNED = "banned"
    BARRED = "barred"
    NOT_JOINED = "not_joined"
    NO_SUCH_PLAYER = "no_such_player"
    NO_SUCH_MATCH = "no_such_match"
    NOT_AWAY = "not_away"
    NOT_READY = "not_ready"
    NOT_ALLOWED = "not_allowed"
    BROKEN_ROOM = "broken_room"
    SEAT_GRANTED = "seat_granted"
    TOKEN_REPLACED = "token_replaced"
    NO_SUCH_TOURNAMENT = "no_such_tournament"
    HELD_BACK = "held_back"
    NO_ANSWER = "no_answer"
    NAME_REFUSED = "name_refused"
    WORD_REFUSED = "word_refused"
    MUTED = "muted"
    MAINTENANCE = "maintenance"


class CloseCode(IntEnum):
    SHUTTING_DOWN = 1001
    NOT_UTF8 = 1007
    FRAME_TOO_BIG = 1009
    FORGOTTEN = 4001
    TOKEN_REPLACED = 4002
    BANNED = 4003
    FOREIGN_ORIGIN = 4004
    NO_HELLO = 4008
    TOO_MANY_CONNECTIONS = 4029


class Refusal(Exception):
    """A request that was refused, and so changed nothing."""

    def __init__(
        self,
        code: str,
        message: str,
        field: str | None = None,
        retry_ms: int | None = None,
        *,
        note: str | None = None,
    ) -> None:
        super().__init__(code, message, field, retry_ms)
        self.code = str(code)
        self.message = message
        self.field = field
        self.retry_ms = retry_ms
        self.note = note

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


def first_fault(
    error: ValidationError, within: str = "", kind: object = None
) -> tuple[str | None, str]:
    """The field at fault and the cause, briefly: pydantic's own text would repeat the input.

    `kind` is the input's own, which pydantic puts at the head of the path in a union.
    """
    faults = error.errors(include_url=False, include_input=False)
    # A misspelt field is both unknown and missing, and the first says more.
    fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
    path = fault["loc"][1:] if len(fault["loc"]) > 1 and fault["loc"][0] == kind else fault["loc"]
    field = clean(".".join(map(str, (within, *path) if within else path)))[:80] or None
    match fault["type"]:
        case "extra_forbidden":
            cause = "is not a known field"
        case "missing":
            cause = "is required"
        case "tuple_type":
            cause = "should be a list"
        case "union_tag_invalid":
            cause = f"needs a known kind: {fault['ctx']['expected_tags']}"
        case "union_tag_not_found":
            cause = "needs a kind"
        case _:
            cause = clean(fault["msg"].removeprefix("Value error, ").removeprefix("Input "))[:200]
            cause = cause.replace("Tuple", "list").replace(" after validation", "")
    return field, f"{field}: {cause}" if field else cause


def bad_request(error: ValidationError, within: str = "", kind: object = None) -> Refusal:
    field, message = first_fault(error, within, kind)
    return Refusal(ErrorCode.BAD_REQUEST, message, field)
