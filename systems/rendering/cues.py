"""What tells the player when: the catch ring, the beat lane and the power of a throw."""

from math import ceil, floor, pi

from components.music import BEATS_PER_BAR
from systems.rendering.canvas import Canvas, Rect
from systems.rendering.palette import DIM, GOLD, INK, LINE, NIGHT, PANEL, PINK, ZEST, blend, faded

RING_TRAVEL = 95.0  # units that the ring closes through
LANE_BEATS = 6  # shown ahead of now


def draw_catch_ring(
    canvas: Canvas, at: tuple[float, float], radius: float, to_go: float, half_window: float, lead: float
) -> None:
    """A ring closes on a band round the yo-yo, and the band is as wide as the window. Times are in seconds."""
    speed, target = RING_TRAVEL / lead, radius + 20
    inside = abs(to_go) <= half_window
    canvas.arc(at, target, 2 * half_window * speed, faded(ZEST, 0.45 if inside else 0.2))
    canvas.arc(at, target, 2, ZEST)
    canvas.arc(
        at, max(2.0, target + to_go * speed), 5 if inside else 3.5, faded(INK, min(1.0, 2.5 * (1 - to_go / lead)))
    )


def draw_charge(canvas: Canvas, at: tuple[float, float], radius: float, share: float) -> None:
    canvas.arc(at, radius + 16, 10, faded(NIGHT, 0.7))
    canvas.arc(at, radius + 16, 7, blend(GOLD, PINK, share), -pi / 2, 2 * pi * max(0.02, share))


def draw_beat_lane(
    canvas: Canvas, rect: Rect, beat: float, landing: float | None, window: float, cues: list[int]
) -> None:
    """Beats slide left to the line of now. `landing` is the beat at which an element would land."""
    now_x, middle = rect.x + 56, rect.centre_y
    pitch = (rect.right - 14 - now_x) / LANE_BEATS
    canvas.box(rect, PANEL, rect.height / 2)
    canvas.line((rect.x + 14, middle), (rect.right - 14, middle), 2, LINE)
    for number in range(ceil(beat - 0.6), floor(beat + LANE_BEATS) + 1):
        at = (now_x + (number - beat) * pitch, middle)
        canvas.disc(at, 5.5 if number % BEATS_PER_BAR == 0 else 3.5, PINK if number in cues else DIM)
        if number in cues:
            canvas.arc(at, 10, 2, PINK)
    canvas.line((now_x, rect.y + 6), (now_x, rect.bottom - 6), 3 + 4 * (1 - beat % 1) ** 3, INK)
    if landing is not None and 0 <= landing - beat <= LANE_BEATS:
        at = (now_x + (landing - beat) * pitch, middle)
        canvas.arc(at, 9, 3, ZEST)
        if abs(landing - round(landing)) <= window:
            canvas.disc(at, 9, ZEST)
