"""Turns a seat's knowledge into an array, and actions into numbers and back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tablee_engine.game import IllegalMove

Observation = dict[str, NDArray[Any]]


class Encoding(ABC):
    """One game as numbers. It is handed what a bot is handed, and so can reveal no secret."""

    feature_count: int
    action_count: int

    @abstractmethod
    def features(self, knowledge: Any) -> ArrayLike:
        """`feature_count` numbers, each from 0 to 1."""

    @abstractmethod
    def number(self, knowledge: Any, action: Any) -> int:
        """A legal action's number: below `action_count`, and not that of another legal one."""

    def observe(self, knowledge: Any, legal: Sequence[Any]) -> Observation:
        """What the environment shows a seat that knows this, and may take these actions."""
        features = np.array(self.features(knowledge), np.float32)
        mask = np.zeros(self.action_count, np.int8)
        for action in legal:
            mask[self.number(knowledge, action)] = 1
        return {"observation": features, "action_mask": mask}

    def action(self, knowledge: Any, legal: Sequence[Any], number: int) -> Any:
        """The legal action with this number. Raises `IllegalMove` if there is none."""
        actions = {self.number(knowledge, action): action for action in legal}
        # Learning libraries give numpy's integers, or arrays with no dimension.
        given = number.item() if isinstance(number, np.ndarray) and not number.ndim else number
        if not isinstance(given, Integral) or int(given) not in actions:
            raise IllegalMove(f"{given!r} is not a legal action now. Use one of {sorted(actions)}.")
        return actions[int(given)]
