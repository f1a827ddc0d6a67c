"""A flick, from whatever makes it: it is chosen as it ends, or pushed once it has been held for long enough."""

from math import hypot

from game.controls.wheel import way_towards
from game.performer.flicks import Flick, Way

DRAG = 36.0  # units that the mouse must travel


class Flicking:
    def __init__(self, push_after: float) -> None:
        self.held: Flick | None = None
        self._push_after, self._seconds = push_after, 0.0
        self._dragged_from: tuple[float, float] | None = None

    @property
    def share(self) -> float:
        """Of the way to a push."""
        return 0.0 if self.held is None else min(1.0, self._seconds / self._push_after)

    def begin(self, flick: Flick) -> None:
        self.held, self._seconds = flick, 0.0

    def end(self) -> Flick | None:
        flick, self.held, self._dragged_from = self.held, None, None
        return flick

    def update(self, seconds: float) -> Flick | None:
        """Returns the flick as it becomes a push."""
        self._seconds += seconds
        return self.end() if self.share == 1 else None

    def grip(self, x: float, y: float) -> None:
        self._dragged_from = (x, y)

    def drag(self, x: float, y: float) -> Way | None:
        """Returns the way as the mouse gets far enough from where it gripped."""
        if self._dragged_from is None or self.held is not None:
            return None
        across, up = x - self._dragged_from[0], self._dragged_from[1] - y
        return way_towards(across, up) if hypot(across, up) >= DRAG else None
