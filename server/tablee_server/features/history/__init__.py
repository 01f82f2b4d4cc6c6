"""Finished matches: records, replays, reviews, and each player's history."""
