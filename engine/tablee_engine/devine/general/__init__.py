"""The hard bot for any number of seats and any variant. It expects the careful baseline."""
