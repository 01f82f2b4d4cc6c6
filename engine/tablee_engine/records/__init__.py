"""Finished matches: replaying them, reading them from files, and verifying them."""
