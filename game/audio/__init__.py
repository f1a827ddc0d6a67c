"""Composing and playing sound; and decoding the player's own music, and finding its beat."""
