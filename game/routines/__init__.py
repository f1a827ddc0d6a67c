"""Routines: composing, predicting, editing and keeping them."""
