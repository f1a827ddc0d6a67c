"""The C kernel, and the system that steps it."""
