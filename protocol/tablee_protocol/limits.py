"""The limits that are part of the protocol. Those that an operator chooses are settings."""

FRAME_BYTES = 16_384
NESTING = 16
NAME_LENGTH = 24
CHAT_LENGTH = 300
ID_LENGTH = 64
TOKEN_SECRET_LENGTH = 32
SAFE_INTEGER = 2**53
MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 3600
LOBBY_PAGE = 20
REPLAY_PAGE = 200
