"""This module draws the lane, in which notes slide left to a line that never moves, and the mark at the catch point."""

from collections.abc import Sequence
from math import pi
from typing import NamedTuple

from components.vector import Vec
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.layout import Point
from systems.rendering.flat.palette import (
    BAD,
    CYAN,
    DIM,
    GOLD,
    GOOD,
    INK,
    LINE,
    NIGHT,
    PANEL,
    RAISED,
    THROW_FINGER,
    ZEST,
    Colour,
    blend,
    faded,
)

AHEAD, BEHIND = 2.0, 0.3  # s of notes that are shown on each side of the line
KEYS, LINE_AT, BAND = 58, 104, 26  # the width of the keys, the line's place, and the height of the text at each edge
VITAL, LESSER = 15.0, 9.0  # radii
PRAISE_SECONDS = 0.8
GROUND = blend(PANEL, NIGHT, 0.5)
GRADES = {"perfect": ZEST, "good": GOOD, "rough": GOLD, "miss": BAD}


class Row(NamedTuple):
    key: str
    is_held: bool


class Note(NamedTuple):
    to_go: float  # s until the note is due
    row: int
    is_vital: bool
    held_from: float | None = None  # For the end of a hold, this is the `to_go` of its start.


class Praise(NamedTuple):
    """Praise says how well the last note was timed."""

    age: float  # s
    grade: str
    remark: str
    row: int


class Lane(NamedTuple):
    rows: Sequence[Row]  # one, or else the left hand's and the right hand's as they are seen
    notes: Sequence[Note]
    beats: Sequence[tuple[float, bool]]  # the seconds to each, and whether it starts a bar
    names: Sequence[tuple[float, str]]  # the seconds to each element's first note, and its name
    praise: Praise | None
    footnote: str


def colour_of(row: int, rows: int) -> Colour:
    return ZEST if rows == 1 else (THROW_FINGER, CYAN)[row]


def x_of(rect: Rect, to_go: float) -> float:
    """Return the place along the lane of something that is this many seconds away."""
    return rect.x + LINE_AT + (rect.width - LINE_AT - VITAL - 4) * to_go / AHEAD


def _y_of(rect: Rect, row: int, rows: int) -> float:
    return rect.y + BAND + (rect.height - 2 * BAND) * (row + 0.5) / rows


def draw_lane(canvas: Canvas, rect: Rect, lane: Lane, is_still: bool) -> None:
    rows, line = len(lane.rows), x_of(rect, 0)
    top, bottom = rect.y + BAND, rect.bottom - BAND
    canvas.panel(rect, GROUND)
    for y in (top, bottom):
        canvas.line((rect.x + 3, y), (rect.right - 3, y), 2, RAISED)
    for to_go, starts_bar in lane.beats:
        if (x := x_of(rect, to_go)) > rect.x + KEYS:
            canvas.line((x, top + 1), (x, bottom - 1), 2.5 if starts_bar else 1.5, DIM if starts_bar else LINE)
    canvas.line((line, top - 2), (line, bottom + 2), 3, INK)
    for number, row in enumerate(lane.rows):
        _draw_row(canvas, rect, row, _y_of(rect, number, rows), colour_of(number, rows))
    for note in reversed(lane.notes):
        _draw_note(canvas, rect, note, rows)
    _draw_names(canvas, rect, lane.names)
    if lane.praise is not None and lane.praise.age < PRAISE_SECONDS:
        _draw_praise(canvas, (line, _y_of(rect, lane.praise.row, rows)), bottom + BAND / 2, lane.praise, is_still)
    canvas.text(lane.footnote, rect.right - 12, bottom + BAND / 2, 13, DIM, align="right")


def _draw_row(canvas: Canvas, rect: Rect, row: Row, y: float, colour: Colour) -> None:
    cap, target = Rect(rect.x + 8, y - 14, KEYS - 10, 28), (x_of(rect, 0), y)
    canvas.line((cap.right + 4, y), (rect.right - 4, y), 1.5, faded(colour, 0.3))
    canvas.box(cap, colour, 6, 0 if row.is_held else 2)
    canvas.text(row.key, cap.centre_x, y, 15, NIGHT if row.is_held else colour, "bold", "centre", cap.width - 6)
    canvas.disc(target, VITAL + 2, faded(colour, 0.45) if row.is_held else NIGHT)
    canvas.arc(target, VITAL + 2, 2.5, colour)


def _draw_note(canvas: Canvas, rect: Rect, note: Note, rows: int) -> None:
    x, y, colour = x_of(rect, note.to_go), _y_of(rect, note.row, rows), colour_of(note.row, rows)
    if note.held_from is not None and note.held_from < AHEAD:
        start = x_of(rect, max(0.0, note.held_from))
        canvas.line((min(start, x), y), (min(x, x_of(rect, AHEAD)), y), 14, faded(colour, 0.65))
    if note.to_go > AHEAD or x < rect.x + KEYS + LESSER:
        return
    radius = VITAL if note.is_vital else LESSER
    canvas.disc((x, y), radius + 2, NIGHT)
    if note.held_from is not None:  # The end of a hold is hollow, since the button comes up there.
        canvas.arc((x, y), radius - 2, 4, colour)
        return
    canvas.disc((x, y), radius, colour)
    if rows > 1:  # An arrow points to the hand, so that its colour is not the only sign.
        way, arm = (0.3 * radius if note.row else -0.3 * radius), 0.45 * radius
        canvas.polyline([(x - 0.6 * way, y - arm), (x + way, y), (x - 0.6 * way, y + arm)], radius / 5, NIGHT)


def _draw_names(canvas: Canvas, rect: Rect, names: Sequence[tuple[float, str]]) -> None:
    """Draw each name over its element's first note. It waits at the line until the element's last note."""
    places = [round(x_of(rect, max(0.0, to_go)) - VITAL) for to_go, _ in names]
    for (to_go, name), x, end in zip(names, places, [*places[1:], None], strict=False):
        room = min(rect.right, end or rect.right) - x - 8
        if to_go <= AHEAD and room > 30:
            canvas.text(name, x, rect.y + BAND / 2, 14, INK if x == places[0] else DIM, "bold", room=room)


def _draw_praise(canvas: Canvas, target: Point, y: float, praise: Praise, is_still: bool) -> None:
    colour, alpha = GRADES[praise.grade], round(min(1.0, 5 * (PRAISE_SECONDS - praise.age)), 1)
    if praise.grade == "miss":
        for sign in (-1, 1):
            canvas.line(Vec(*target) - Vec(9, 9 * sign), Vec(*target) + Vec(9, 9 * sign), 5, faded(BAD, alpha))
    elif (left := 1 - 4 * praise.age) > 0:
        # The flash shrinks where it may, since a yellow that fades over the dark lane turns olive.
        size, tone = (1.0, faded(colour, left)) if is_still else (left, colour)
        canvas.disc(target, (VITAL + 2) * size, tone)
        canvas.arc(target, VITAL + 4 + 14 * (1 - size), 1 + 2 * size, tone)
    width = canvas.text(praise.grade.upper(), target[0], y, 20, faded(colour, alpha), "display", "centre")
    canvas.text(praise.remark, target[0] + width / 2 + 12, y, 15, faded(INK, alpha), "bold")


def draw_catch_mark(canvas: Canvas, at: Point, radius: float, colour: Colour) -> None:
    """Draw four ticks round the place where the yo-yo will be at the next vital note."""
    for quarter in range(4):
        for width, tone in ((5.5, faded(NIGHT, colour[3])), (2.5, colour)):
            canvas.arc(at, radius + 7, width, tone, (quarter + 0.25) * pi / 2, pi / 4)
