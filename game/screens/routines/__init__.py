"""Editing and rehearsing a routine."""
