"""Players' ids. A program's says what it is, so that this holds for life and on every node."""

import secrets

PROGRAM_PREFIX = "program-"


def new_player_id(program: bool) -> str:
    return (PROGRAM_PREFIX if program else "") + secrets.token_hex(8)


def is_program(player: str) -> bool:
    return player.startswith(PROGRAM_PREFIX)
