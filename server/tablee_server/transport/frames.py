"""An open WebSocket's frames: websockets' Sans-I/O layer, with a short way for the usual ones."""

import logging
from collections.abc import Sequence
from functools import lru_cache

from websockets.extensions import Extension
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import OPEN, SERVER, Protocol

from tablee_protocol.limits import FRAME_BYTES

LOGGER = logging.getLogger("websockets.server")

_WHOLE_TEXT, _WHOLE_BINARY, _MASKED = 0x81, 0x82, 0x80
_HEADER, _SHORT = 6, 125


class Frames(Protocol):
    """Tests hold both short ways equal to what websockets does."""

    def __init__(self, extensions: Sequence[Extension] = ()) -> None:
        super().__init__(SERVER, max_size=FRAME_BYTES, logger=LOGGER)
        self.extensions = list(extensions)
        self._between_messages = True

    def short_message(self, read: bytes) -> tuple[bytes, bool] | None:
        """The message and whether it is binary, if this read is one short message and no more.

        Any other read is for `receive_data`.
        """
        size = len(read) - _HEADER
        if (
            self._between_messages
            and 0 <= size <= _SHORT
            and read[1] == _MASKED | size
            and _WHOLE_TEXT <= read[0] <= _WHOLE_BINARY
        ):
            return apply_mask(read[_HEADER:], read[2:_HEADER]), read[0] == _WHOLE_BINARY
        return None

    def send_message(self, message: bytes, binary: bool) -> None:
        if self.extensions:
            self.send_frame(_frame(message, binary))
        else:
            self.writes += _header(len(message), binary), message

    def receive_data(self, data: bytes | bytearray) -> None:
        self._between_messages = False
        super().receive_data(data)

    def recv_frame(self, frame: Frame) -> None:
        super().recv_frame(frame)
        whole = self.current_size is None and not self.reader.buffer
        self._between_messages = whole and self.state is OPEN


def _frame(message: bytes, binary: bool) -> Frame:
    return Frame(Opcode.BINARY if binary else Opcode.TEXT, message)


@lru_cache(maxsize=4096)
def _header(size: int, binary: bool) -> bytes:
    """Building each frame whole, as websockets does, would take a tenth of a move's time."""
    frame = _frame(bytes(size), binary).serialize(mask=False)
    return frame[: len(frame) - size]
