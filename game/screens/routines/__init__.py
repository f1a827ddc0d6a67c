"""Choosing, editing and rehearsing routines."""
