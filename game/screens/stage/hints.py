"""Hints are the key buttons at the side of the stage. Each is shown until it is learned, or when pointed at."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.screens.stage.panel import SLOTS_TOP
from game.screens.widgets.widgets import Widget, draw_key
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.frame import MARGIN, SIDE

LEARNED = 3  # An action's hint goes after this many uses.
ROW = 26
POINTING = 2.0  # Pointing at the hints shows them all for this many seconds.
WIDTH = SIDE + 24

Legend = tuple[tuple[str, str], ...]


@lru_cache(maxsize=8)
def buttons_for(left: float, top: float, legend: Legend) -> tuple[Widget, ...]:
    """Lay out the buttons two to a row, with pairs such as left and right side by side."""
    counts = [sum(label == other for _, other in legend) for _, label in legend]
    order = sorted(range(len(legend)), key=lambda at: -counts[at])
    places = (divmod(order.index(at), 2) for at in range(len(legend)))
    return tuple(
        Widget(Rect(left + column * (SIDE / 2 + 16), top + row * ROW, SIDE / 2 + 8, ROW - 2), label, action=action)
        for (action, label), (row, column) in zip(legend, places, strict=True)
    )


class Hints:
    def __init__(self, uses: dict[str, int]) -> None:
        self.uses, self.has_unsaved_uses, self._pointed_for = dict(uses), False, 0.0
        self.has_left_column, self.is_under_heading = False, True
        self.wanted: frozenset[str] | None = None  # the actions whose hints are of use now, or None if all are

    def buttons(self, width: float, bottom: float, legend: Legend) -> tuple[Widget, ...]:
        """Put the buttons under the heading if that column is free, since the judges sit in the bottom right corner."""
        legend = tuple(each for each in legend if self.is_shown(each[0]))
        if self.has_left_column:
            return buttons_for(MARGIN + 2, SLOTS_TOP if self.is_under_heading else MARGIN, legend)
        return buttons_for(width - WIDTH - MARGIN + 4, bottom - MARGIN - ROW * ((len(legend) + 1) // 2), legend)

    def use(self, action: str) -> None:
        self.uses[action] = min(LEARNED, self.uses.get(action, 0) + 1)
        self.has_unsaved_uses = True

    def point(self, canvas: Canvas, x: float, y: float) -> None:
        reach = SIDE + 3 * MARGIN
        on_the_left = x < reach and y < canvas.height / 2
        on_the_right = x > canvas.width - reach and y > canvas.height / 3
        if on_the_left if self.has_left_column else on_the_right:
            self._pointed_for = POINTING

    def update(self, seconds: float) -> None:
        self._pointed_for -= seconds

    def is_shown(self, action: str) -> bool:
        is_wanted = self.wanted is None or action in self.wanted
        return self._pointed_for > 0 or (is_wanted and self.uses.get(action, 0) < LEARNED)

    def draw(
        self, canvas: Canvas, buttons: list[Widget], prompt: Callable[[str], str], is_held: Callable[[str], bool]
    ) -> None:
        shown = [(each, prompt(each.action), is_held(each.action)) for each in buttons]
        canvas.keep("hints", shown, partial(_draw_buttons, canvas, shown))


def _draw_buttons(canvas: Canvas, shown: list[tuple[Widget, str, bool]]) -> None:
    for button, key, is_held in shown:
        rect = button.rect
        # Neighbours share their outlines, so that no scenery flickers between them.
        canvas.panel(Rect(rect.x - 5, rect.y - 2, rect.width + 10, rect.height + 4), corner=4, shadow=0)
        width = draw_key(canvas, key, rect.x + 1, rect.centre_y, is_held, 0.85)
        canvas.text(button.label, rect.x + width + 7, rect.centre_y, 13)
