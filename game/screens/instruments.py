"""Lays out the stage and its gauges. Live play and replays both show this."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.screens.widgets import Widget, draw_key, key_width
from systems.rendering.camera import Camera
from systems.rendering.canvas import Canvas, Rect
from systems.rendering.gauges import draw_feed, draw_judges, draw_spin, draw_time
from systems.rendering.lettering import width_of
from systems.rendering.palette import DIM, PANEL, RAISED
from systems.rendering.scene import Look, Scene
from systems.rendering.stage import StageView

COLUMN, MARGIN = 264, 16  # the play never comes this near to the sides


class Standing(NamedTuple):
    """Where a routine stands, in what the gauges show."""

    title: str
    seconds_left: float | None
    seconds: float
    clickers: Sequence[tuple[int, int]]
    deducted: float
    climb_spin: float
    rubbing_lean: float
    footnote: str = ""


def draw_stage(
    canvas: Canvas, view: StageView, camera: Camera, scene: Scene, look: Look, standing: Standing, foot: float = 64
) -> None:
    """`foot` is the room to leave below the judges."""
    camera.screen_x, camera.screen_y = canvas.width / 2, canvas.height / 2 + 42 - foot
    view.draw(canvas, camera, scene, look)
    x, table = canvas.width - COLUMN - MARGIN, canvas.height - foot
    clicks = sum(plus - minus for plus, minus in standing.clickers) / len(standing.clickers)
    draw_time(
        canvas,
        Rect(x, MARGIN, COLUMN, 106),
        standing.title,
        standing.seconds_left,
        standing.seconds,
        clicks,
        standing.deducted,
    )
    canvas.text(standing.footnote, x + 16, MARGIN + 83, 14, DIM, room=COLUMN - 32)
    draw_spin(canvas, Rect(x, MARGIN + 114, COLUMN, 152), scene, standing.climb_spin, standing.rubbing_lean)
    draw_feed(canvas, Rect(x, MARGIN + 274, COLUMN, min(400, table - 410)), scene)
    draw_judges(canvas, Rect(x, table - 100, COLUMN, 100), scene, standing.clickers)


def lay_out_buttons(canvas: Canvas, buttons: Sequence[tuple[str, str]], prompt: Callable[[str], str]) -> list[Widget]:
    """(action, label), in a row along the foot of the screen."""
    widths = [key_width(prompt(action)) + 14 * width_of(label, "plain") + 22 for action, label in buttons]
    x, widgets = (canvas.width - sum(widths) - 4 * (len(widths) - 1)) / 2, []
    for (action, label), width in zip(buttons, widths, strict=True):
        widgets.append(Widget(Rect(x, canvas.height - 42, width, 34), label, action=action))
        x += width + 4
    return widgets


def draw_buttons(
    canvas: Canvas, widgets: list[Widget], prompt: Callable[[str], str], is_held: Callable[[str], bool]
) -> None:
    for widget in widgets:
        rect, held = widget.rect, is_held(widget.action)
        canvas.box(rect, RAISED if held else PANEL)
        width = draw_key(canvas, prompt(widget.action), rect.x + 6, rect.centre_y, held)
        canvas.text(widget.label, rect.x + width + 12, rect.centre_y, 14)
