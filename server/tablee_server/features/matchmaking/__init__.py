"""Quick match: seating strangers who want the same game."""
