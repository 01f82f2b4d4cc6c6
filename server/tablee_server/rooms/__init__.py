"""A room is an immutable value (`room`). Pure functions decide what becomes of it (`decide`) and
what is shown of it (`pushes`). One `runner` for each live room commits, then sends.
"""
