"""How the hard bot values a play: `plan.py` uses its hand against what `forecast.py` expects."""
