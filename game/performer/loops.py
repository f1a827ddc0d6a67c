"""Loops go on between elements. This module fits their speed to the music, and names them."""

from components.definitions.elements import Loop

QUICKEST, USUAL, SLOWEST = 0.41, 0.48, 0.605  # s for a pass that a wrist can keep up
WAYS = ("forwards", "upwards", "backwards", "downwards")


def pass_seconds(beat: float) -> float:
    """Return how long one pass of a loop takes, to music whose beat lasts this many seconds.

    The time is a whole number of half-beats, so that each tug is on its note, unless no such time is in range.
    """
    fitting = (halves * beat / 2 for halves in range(1, 5))
    return next((seconds for seconds in fitting if QUICKEST <= seconds <= SLOWEST), USUAL)


def name_of_loop(loop: Loop) -> str:
    return f"Looping {WAYS[round(loop[0] / 90) % 4]}"
