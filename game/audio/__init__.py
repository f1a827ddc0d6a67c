"""Synthesis, and the speakers."""
