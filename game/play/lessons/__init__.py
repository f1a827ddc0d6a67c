"""This package runs the lessons, for Guided control and for moving the hands."""
