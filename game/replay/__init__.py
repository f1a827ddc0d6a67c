"""Replays: Commands to prove a run, and a track to show it. docs/replays.md has the format."""
