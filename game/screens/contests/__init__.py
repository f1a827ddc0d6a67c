"""Entering a contest, following it, and playing its rounds."""
