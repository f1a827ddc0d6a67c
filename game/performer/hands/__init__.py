"""From an element's script to what the two hands do in each tick."""
