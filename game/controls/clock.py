"""The InputClock shares real time between frames and inputs, so that each input is handled at its own moment.

Inputs wait in the system's queue while a frame is drawn. Before one is handled, the game is run up to the time at which
it happened, and the next frame runs only the rest. So what a press does is the same at any frame rate.
"""

from collections.abc import Callable
from time import perf_counter

OLDEST = 1.0  # s. An input that seems older than this was stamped by some other clock, as on a remote display.
STRAIGHT_AFTER = 0.002  # s. An input that is found this soon after a frame was waiting for the frame to end.


class InputClock:
    def __init__(self, now: Callable[[], float] = perf_counter) -> None:
        self.now = now
        self.overrun = 0.0  # s that the game had already run past the latest input, which is nearly always none
        self._began: float | None = None  # the time of the latest frame, once there has been one
        self._ended = 0.0
        self._spent = 0.0  # s of the coming frame that have been run already

    def begin_frame(self) -> float:
        """Return the seconds since the last frame began."""
        before, self._began = self._began, self.now()
        return 0.0 if before is None else self._began - before

    def end_frame(self) -> None:
        self._ended = self.now()

    def rest_of(self, seconds: float) -> float:
        """Return what is still to be run of a frame that lasted `seconds`."""
        spent, self._spent, self.overrun = self._spent, 0.0, 0.0
        return max(0.0, seconds - spent)

    def time_until_input(self, age: float | None) -> float:
        """Return the seconds to run before handling an input. `age` is in seconds, or None if it is not known."""
        if self._began is None:
            return 0.0
        now = self.now()
        if age is None or not 0 <= age < OLDEST:
            # An input that waited for a frame came at some time during it, so the middle is the best guess.
            age = (now - self._began) / 2 if now - self._ended < STRAIGHT_AFTER else 0.0
        ahead = now - age - self._began - self._spent
        self.overrun = max(0.0, -ahead)
        self._spent += max(0.0, ahead)
        return max(0.0, ahead)
