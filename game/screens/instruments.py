"""Lays out the stage and its gauges. Live play and replays both show this."""

from collections.abc import Sequence
from typing import NamedTuple

from systems.rendering.camera import Camera
from systems.rendering.canvas import Canvas, Rect
from systems.rendering.gauges import draw_feed, draw_judges, draw_spin, draw_time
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


def draw_stage(canvas: Canvas, view: StageView, camera: Camera, scene: Scene, look: Look, standing: Standing) -> None:
    camera.screen_x, camera.screen_y = canvas.width / 2, canvas.height / 2 - 22
    view.draw(canvas, camera, scene, look)
    x, foot = canvas.width - COLUMN - MARGIN, canvas.height - 64
    clicks = sum(plus - minus for plus, minus in standing.clickers) / len(standing.clickers)
    draw_time(
        canvas,
        Rect(x, MARGIN, COLUMN, 92),
        standing.title,
        standing.seconds_left,
        standing.seconds,
        clicks,
        standing.deducted,
    )
    draw_spin(canvas, Rect(x, MARGIN + 100, COLUMN, 152), scene, standing.climb_spin, standing.rubbing_lean)
    draw_feed(canvas, Rect(x, MARGIN + 260, COLUMN, min(400, foot - 390)), scene)
    draw_judges(canvas, Rect(x, foot - 100, COLUMN, 100), scene, standing.clickers)
