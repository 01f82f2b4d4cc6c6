"""The header of an uncompressed frame, which depends only on its message's size and kind."""

from functools import lru_cache

from websockets.protocol import SERVER, Protocol

_SOCKET = Protocol(SERVER)


@lru_cache(maxsize=4096)
def frame_header(size: int, binary: bool) -> bytes:
    """As websockets writes it, which takes too long to do again for each message."""
    (_SOCKET.send_binary if binary else _SOCKET.send_text)(bytes(size))
    frame = b"".join(_SOCKET.data_to_send())
    return frame[: len(frame) - size]
