"""The right stick as a wheel of slots: point at one and let go."""

from math import atan2, hypot, pi

from game.controls.bindings import SLOTS
from game.controls.router import Stick

POINTING, CENTRED = 0.6, 0.2


class Wheel:
    def __init__(self) -> None:
        self.pointed: int | None = None  # slot 0 is at the top, and they run clockwise

    def update(self, stick: Stick) -> int | None:
        """Returns a slot as the stick springs back from it."""
        length = hypot(*stick)
        if length >= POINTING:
            self.pointed = round(atan2(stick[0], stick[1]) / (2 * pi) * SLOTS) % SLOTS
        elif length <= CENTRED:
            chosen, self.pointed = self.pointed, None
            return chosen
        return None
