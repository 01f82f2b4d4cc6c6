"""The games as PettingZoo environments. This package alone needs the extra `pettingzoo`."""

try:
    from tablee_engine.pettingzoo.catalog import load_encoding
    from tablee_engine.pettingzoo.encoding import Encoding
    from tablee_engine.pettingzoo.environment import env
except ModuleNotFoundError as error:
    if error.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f"Tablée's PettingZoo environments need {error.name}, which comes with an extra. "
        'In the folder of Tablée\'s source, run: pip install ".[pettingzoo]"',
        name=error.name,
    ) from None

__all__ = ["Encoding", "env", "load_encoding"]
