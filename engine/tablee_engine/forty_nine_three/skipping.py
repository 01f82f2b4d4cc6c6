"""Passes over the finished rounds of a match, which leave nothing behind but their kings."""

from collections.abc import Sequence
from typing import Any

from tablee_engine.forty_nine_three import rules
from tablee_engine.forty_nine_three.level import TARGET, bounce
from tablee_engine.forty_nine_three.plays import push
from tablee_engine.forty_nine_three.state import LAST_PLAY, State
from tablee_protocol.games.forty_nine_three import Side


def skip_rounds(state: State, actions: Sequence[Any]) -> tuple[State, int]:
    """To the deal of the last round in which one of these is played, with no earlier shuffle."""
    king_moves = int(state.options.rounds is None)
    kings, level, done, rounds = state.kings, state.level, 0, 0
    plays = LAST_PLAY + 1 - len(state.plays)
    # A round that no move follows may have ended the match, so it is left to `apply`.
    while (end := done + plays + king_moves) < len(actions):
        for play in actions[done : done + plays]:
            level = bounce(level + push(play))
        side: Side = "minority" if level == TARGET else "majority"
        kings = rules.with_king(kings, side, actions[end - 1] if king_moves else rules.FROM_PILE)
        level, plays, done, rounds = TARGET, LAST_PLAY + 1, end, rounds + 1
    if not rounds:
        return state, 0
    shuffler = state.shuffler._replace(done=state.shuffler.done + rounds - 1)
    dealt = rules.deal(state.options, shuffler, state.minority, kings, state.round + rounds)
    return dealt.state, done
