"""Ways to choose a move, for `Player.play`."""


def briskly(update):
    """Banks whenever it can: a match of Devine with nobody banking can take 1,000 moves."""
    return {"kind": "bank"} if {"kind": "bank"} in update["legal"] else update["legal"][0]
