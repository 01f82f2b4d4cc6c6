"""Tournaments and the deal of the day: rooms with a schedule, whose results are compared."""
