"""Composition: content, simulations, performers, screens and the command line."""
