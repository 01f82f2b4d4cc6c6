"""The hard bot for two players and no variant, where Devine has been solved.

It expects perfect play, and looks a few moves ahead to an evaluation fitted to the solution.
"""
