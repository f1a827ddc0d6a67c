"""Assisted hands for the styles that have more than one yo-yo, or a loose end."""
