"""The trick book, and what it leads to."""
