"""The property suite that every game passes. Call `check_game` from any test runner."""

from tablee_engine.testing.suite import check_game

__all__ = ["check_game"]
