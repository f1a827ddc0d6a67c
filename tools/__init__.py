"""For developers. Not installed."""
