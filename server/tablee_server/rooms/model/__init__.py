"""A room as an immutable value, and the pure functions that change it and show it."""
