"""This module draws the ways of showing progress: a row of dots, a bar and a spinner."""

from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.layout import Point
from systems.rendering.flat.palette import DIM, GOOD, LINE, ZEST, Colour


def draw_dots(canvas: Canvas, room: Rect, done: int, total: int) -> None:
    """Draw `total` dots from the left of `room`, and fill the first `done`. They close up if they would not fit."""
    radius = room.height / 2
    pitch = min(3.2 * radius, (room.width - room.height) / max(1, total - 1))
    for number in range(total):
        at = (room.x + radius + pitch * number, room.centre_y)
        if number < done:
            canvas.disc(at, radius, GOOD)
        else:
            canvas.arc(at, radius - 1, 2, DIM)


def draw_bar(canvas: Canvas, rect: Rect, share: float, colour: Colour, ground: Colour = LINE) -> None:
    """Draw a bar that is filled to a share from 0 to 1. An empty bar keeps a round dot of its colour."""
    canvas.box(rect, ground)
    canvas.box(rect._replace(width=max(rect.height, rect.width * min(1.0, share))), colour)


def draw_spinner(canvas: Canvas, at: Point, radius: float, seconds: float) -> None:
    canvas.arc(at, radius, 6, ZEST, 6 * seconds, 4.2)
