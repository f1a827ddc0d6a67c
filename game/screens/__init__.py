"""The window, and everything shown in it."""
