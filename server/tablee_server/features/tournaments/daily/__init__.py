"""The deal of the day: one set of matches for each game, the same for everyone."""
