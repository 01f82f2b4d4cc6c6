"""Live rooms. Features use the `service` and hear the `events`; rooms know no feature.

The `registry` holds a `runner` for each room in memory, which has the `model` decide, has the
`store` commit, and only then sends.
"""
