"""Data only. `base` is an ordinary pack."""
