"""Lets a programmer's code import its neighbours, and keeps those of two folders apart."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType


class Folder:
    """Its modules can be imported only while it is `entered`.

    Two versions of a bot may each have an `evaluate.py`, and neither must get the other's. Nor must
    Tablée get a neighbour that is called `queue.py`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._modules: dict[str, ModuleType] = {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Meanwhile `print` goes to standard error, since standard output is for results."""
        hidden = {name: sys.modules[name] for name in self._modules if name in sys.modules}
        sys.modules.update(self._modules)
        sys.path.insert(0, str(self.path))
        count = len(sys.modules)
        try:
            with redirect_stdout(sys.stderr):
                yield
        finally:
            if len(sys.modules) != count:
                # A dictionary keeps its order, so those imported meanwhile are the last.
                new = list(sys.modules.items())[count:]
                self._modules |= {name: module for name, module in new if self._holds(name)}
            if str(self.path) in sys.path:
                sys.path.remove(str(self.path))
            for name in self._modules:
                sys.modules.pop(name, None)
            sys.modules.update(hidden)

    def _holds(self, name: str) -> bool:
        """A library is not a neighbour, even in a `.venv` inside this folder."""
        top = sys.modules.get(name.partition(".")[0])
        places = getattr(top, "__path__", None) or [getattr(top, "__file__", None)]
        return any(place and Path(place).parent == self.path for place in places)
