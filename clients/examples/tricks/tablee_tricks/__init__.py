from pathlib import Path

from tablee_tricks.rules import Tricks

__all__ = ["WEB", "Tricks"]

WEB = Path(__file__).parent / "web"
