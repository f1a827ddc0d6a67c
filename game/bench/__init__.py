"""Experiments on the kernel, each with its closed form beside it."""
