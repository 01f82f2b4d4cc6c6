"""Asks a bot for its move, and says what went wrong in words that its author can act on."""

import inspect
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from tablee_engine.game import AnyGame, Bot

LISTED_ACTIONS = 20
LONGEST_VALUE = 2000


class BotError(Exception):
    """A bot can't be loaded, or did not give a legal action. Its text says all that is known."""


def ask(game: AnyGame | None, bot: Bot, knowledge: Any, legal: Sequence[Any], rng: Random) -> int:
    """The place in `legal` of the bot's choice. Raises `BotError`.

    With no game, the actions are plain data.
    """
    try:
        # The bot may do what it likes with its own list.
        action = bot(knowledge, list(legal), rng)
    except KeyboardInterrupt as interrupt:
        # Its author may be wondering why it never returns.
        interrupt.add_note(own_traceback(interrupt))
        raise
    except BaseException as error:
        fault = f"It raised an exception.\n{own_traceback(error)}"
    else:
        # Whatever it returned, such as an array, may raise when it is compared.
        with suppress(Exception):
            if game and isinstance(action, Mapping):
                return legal.index(game.types.read_action(action))
            return legal.index(action)
        fault = f"It returned {_shown(action)}, which is not a legal action."
        if inspect.iscoroutine(action):
            action.close()
    more = f", and {len(legal) - LISTED_ACTIONS} more" if len(legal) > LISTED_ACTIONS else ""
    listed = ", ".join(map(_shown, legal[:LISTED_ACTIONS]))
    raise BotError(f"{fault}\nknowledge: {_shown(knowledge)}\nlegal: {listed}{more}")


def own_traceback(error: BaseException) -> str:
    """Without the lines that lead to the author's code."""
    trace, here = error.__traceback__, Path(__file__).parent
    while trace and (
        Path(trace.tb_frame.f_code.co_filename).parent == here
        or trace.tb_frame.f_globals.get("__name__", "").partition(".")[0] == "importlib"
    ):
        trace = trace.tb_next
    return "".join(traceback.format_exception(type(error), error, trace)).rstrip()


def _shown(value: object) -> str:
    try:
        text = repr(value)
    except Exception:
        text = object.__repr__(value)
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}..."
