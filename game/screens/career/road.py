"""This module lays out and draws the career's road, which crosses the screen and turns back once for each row."""

from itertools import pairwise
from math import cos, pi, sin

from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.landscapes import Landscape, draw_sights
from systems.rendering.flat.layout import Point
from systems.rendering.flat.palette import GOLD, LINE, NIGHT, PAPER

ROAD_AT = 54  # from the top of a row
WIDTH, SWAY, STEP = 17, 4, 21  # the road's width, how far it winds, and the length of each of its pieces
CLEARING = 56  # No scenery is drawn this near to a stop.


def stops_along(area: Rect, count: int, row: int) -> list[Rect]:
    """Return the rectangle of each stop in a row, in the order in which the road comes to them."""
    pitch, width = area.width / count, min(180.0, area.width / count - 4)
    stops = [Rect(area.x + pitch * (at + 0.5) - width / 2, area.y, width, area.height) for at in range(count)]
    return stops[::-1] if row % 2 else stops


def course_of(area: Rect, row: int, turn: float) -> list[Point]:
    """Return the road through a row, and then its bend to the row that is `turn` lower, if that is not zero."""
    left, right, y, way = area.x + 40, area.right - 40, area.y + ROAD_AT, -1 if row % 2 else 1
    pieces = round((right - left) / STEP)
    shares = [at / pieces for at in range(pieces + 1)][::way]
    points = [(left + (right - left) * share, y + SWAY * sin(9 * pi * share)) for share in shares]
    angles = [pi * at / 12 for at in range(1, 13)] if turn else []
    return points + [(points[-1][0] + way * 58 * sin(angle), y + turn * (1 - cos(angle)) / 2) for angle in angles]


def draw_country(canvas: Canvas, area: Rect, landscape: Landscape, stops: list[Rect]) -> None:
    """Draw the scenery along the far side of the road, in the gaps between the stops."""
    edges = [area.x - CLEARING, *sorted(stop.centre_x for stop in stops), area.right]
    places = []
    for before, after in pairwise(edges):
        count = int((after - before - 2 * CLEARING) // 36)
        places += [((before + after) / 2 + 38 * (at - (count - 1) / 2), area.y + ROAD_AT - 6) for at in range(count)]
    draw_sights(canvas, landscape, places)


def draw_road(canvas: Canvas, courses: list[tuple[list[Point], bool]]) -> None:
    """Draw each course, in gold if it is open."""
    for points, _ in courses:
        canvas.polyline(points, WIDTH + 6, NIGHT)
    for points, is_open in reversed(courses):
        canvas.polyline(points, WIDTH, GOLD if is_open else LINE)
        for start, end in zip(points[1::2], points[2::2], strict=False):
            canvas.line(start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 2.5, PAPER)
