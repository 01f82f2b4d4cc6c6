"""What all requests and all replies share."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from tablee_protocol.errors import Refusal
from tablee_protocol.limits import ID_LENGTH, SAFE_INTEGER
from tablee_protocol.model import Input, Model
from tablee_protocol.text import Code

RequestId = (
    Annotated[int, Field(ge=-SAFE_INTEGER, le=SAFE_INTEGER)]
    | Annotated[str, Field(max_length=ID_LENGTH)]
)


class Request(Input):
    type: str
    id: RequestId | None = None
    """Any label of yours. The reply repeats it as `re`."""


class RoomRequest(Request):
    room: Code
    """The room's code. Case, spaces and dashes don't matter."""


class Reply(Model):
    type: str
    re: RequestId | None = None
    """The `id` of the request that this answers."""

    def answering(self, re: int | str | None) -> dict[str, Any]:
        """As it is sent."""
        return vars(self) | {"re": re}


class Ok(Reply):
    """The request was carried out."""

    type: Literal["ok"] = "ok"


def _require_all_but_note(schema: dict[str, Any]) -> None:
    schema["required"] = [name for name in schema["properties"] if name != "note"]


class Error(Reply):
    """The request was refused and changed nothing; with `unavailable`, its outcome is unknown."""

    model_config = ConfigDict(json_schema_extra=_require_all_but_note)

    type: Literal["error"] = "error"
    code: str
    """What went wrong. Translate by this, and expect codes that you don't know."""
    message: str
    """What to do about it, in English."""
    field: str | None = None
    """The field at fault, such as `options.deck`."""
    retry_ms: int | None = None
    """When the same request may succeed."""
    note: str | None = None
    """The operator's own words, which `message` has too. It is left out if there are none."""

    def answering(self, re: int | str | None) -> dict[str, Any]:
        fields = super().answering(re)
        if self.note is None:
            del fields["note"]
        return fields

    @classmethod
    def of(cls, refusal: Refusal) -> "Error":
        return cls(
            code=refusal.code,
            message=refusal.message,
            field=refusal.field,
            retry_ms=refusal.retry_ms,
            note=refusal.note,
        )
