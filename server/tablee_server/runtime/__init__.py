"""What every part stands on: the clock, tasks, errors, rate limits, events, logs and metrics."""
