"""Draws components. It reads them and never writes."""
