"""This module shares the screen out between the lane, the kit and the camera, so that none covers another."""

from functools import lru_cache
from typing import NamedTuple

from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import DESIGN_WIDTH, Rect
from systems.rendering.frame import COLUMN, MARGIN, SIDE

HEIGHT, KIT_WIDTH, GAP = 136, 604, 8
UPRIGHT = 1.15  # A window that is this much taller than it is wide has the kit under the lane, and both magnified.
MOST_WIDTH = 1440
CORNERS = 420, 260  # The heights that the HUD takes in the top corners of the screen, and in the bottom ones.
UPRIGHT_SIZE = 880, 1500  # In an upright window the canvas is this narrow, which makes the text larger.
NARROW_CORNERS = 260, 180  # A narrow canvas keeps less clear, so the feed may cover a corner of the play.
UNDER_THE_CORNERS = 168  # A notice goes at this y when there is no room between the top corners.


class Strip(NamedTuple):
    """A Strip lays out the foot of the screen. Its rectangles are in units that are `zoom` times the canvas's."""

    lane: Rect
    kit: Rect
    zoom: float
    height: float  # in the canvas's units

    def on_canvas(self, rect: Rect) -> Rect:
        return Rect(*(self.zoom * each for each in rect))


@lru_cache(maxsize=8)
def strip_for(width: float, height: float) -> Strip:
    """Lay out the strip. In a wide window the lane's line is under the performer, with the kit just beside it."""
    if height >= UPRIGHT * width:
        zoom = width / (KIT_WIDTH + 2 * GAP)
        kit = Rect(GAP, height / zoom - HEIGHT - GAP, KIT_WIDTH, HEIGHT)
        return Strip(kit._replace(y=kit.y - HEIGHT - GAP), kit, zoom, zoom * 2 * (HEIGHT + GAP))
    kit = Rect(round((width - DESIGN_WIDTH) / 2) + GAP, round(height) - HEIGHT - GAP, KIT_WIDTH, HEIGHT)
    right = min(width, (width + MOST_WIDTH) / 2) - GAP
    return Strip(Rect(kit.right + GAP, kit.y, right - kit.right - GAP, HEIGHT), kit, 1.0, HEIGHT + GAP)


def fit_camera(camera: Camera, width: float, height: float, head: float, foot: float) -> None:
    """Keep the play between the columns at the sides, or else between the corners if that leaves it more room."""
    sides, (top, bottom) = COLUMN + MARGIN if foot else SIDE, NARROW_CORNERS if width < DESIGN_WIDTH - 1 else CORNERS
    if height - foot - top - bottom > width - 2 * sides:
        camera.fill(width, height, MARGIN, foot + bottom, top)
    else:
        camera.fill(width, height, sides, foot, head)
    camera.bottom = height - foot
