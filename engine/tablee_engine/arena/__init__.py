"""Bots against bots: playing a series of matches, and adding up its results."""
