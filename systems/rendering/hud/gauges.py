"""This module draws the panel in the top right corner: the clock, the score, and the medals or the judges' counts."""

from math import ceil, pi

from components.events import Clicked
from systems.rendering.flat.awards import METALS, draw_medal
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import (
    BAD,
    CYAN,
    DIM,
    GOOD,
    INK,
    LINE,
    NIGHT,
    ZEST,
    blend,
)
from systems.rendering.frame import MARGIN, SIDE, Frame

RPM = 60 / (2 * pi)
PAST_THE_HANDS = 0.55  # m. In a wide frame, points and warnings beside the yo-yo would cover a hand.


def clock(seconds: float) -> str:
    whole = max(0, ceil(seconds - 1e-6))
    return f"{whole // 60}:{whole % 60:02}"


def side_rect(frame: Frame, top: float, height: float) -> Rect:
    return Rect(frame.canvas.width - SIDE - MARGIN, top, SIDE, height)


def draw_time(frame: Frame) -> None:
    assert frame.standing is not None
    if not frame.standing.has_clock:
        return
    canvas, rect = frame.canvas, side_rect(frame, MARGIN, 90)
    title, left, total, clickers, deducted, *_ = frame.standing
    clicks = sum(plus - minus for plus, minus in clickers) / len(clickers)
    spin = f"{round(abs(frame.scene.pose.yoyos[0].spin) * RPM, -2):,.0f} rpm"
    has_foot = frame.standing.board.points is None or frame.standing.chase is not None
    canvas.panel(Rect(rect.x - 10, rect.y - 8, rect.width + 20, 148 if has_foot else 102))
    canvas.text(title.upper(), rect.x, rect.y + 8, 12, DIM, "bold", room=130)
    points = frame.standing.board.points if frame.standing.score is None else frame.standing.score
    figure = f"{round(clicks)}" if points is None else _figure(points)
    canvas.text("CLICKS" if points is None else "SCORE", rect.right, rect.y + 8, 12, DIM, "bold", "right")
    canvas.text(figure, rect.right, rect.y + 36, 34, ZEST, "display", "right", 124)
    if left is None:
        canvas.text("No clock", rect.x, rect.y + 36, 20, DIM, "display")
    else:
        canvas.text(clock(left), rect.x, rect.y + 36, 34, BAD if left < 6 else INK, "display")
        bar = Rect(rect.x, rect.y + 58, rect.width, 3)
        filled = max(4.0, bar.width * min(1.0, max(0.0, left / total)))
        canvas.box(bar, LINE)
        canvas.box(bar._replace(width=filled), BAD if left < 6 else CYAN)
    if deducted and points is None:  # A score has had them taken off.
        canvas.text(f"−{deducted:g}", rect.centre_x + 10, rect.y + 38, 18, BAD, "display", "centre")
    canvas.text(spin, rect.right, rect.y + 76, 13, DIM, align="right")
    canvas.text(frame.standing.footnote, rect.x, rect.y + 76, 13, DIM, room=SIDE - 72)


def _figure(points: float) -> str:
    return f"{round(points, 1) + 0.0:.1f}" if abs(points) < 10_000 else f"{points:,.0f}"


def draw_chase(frame: Frame) -> None:
    """Draw a bar from the last medal to the next, and the medals that the score has passed."""
    assert frame.standing is not None
    if (chase := frame.standing.chase) is None:
        return
    canvas, rect = frame.canvas, side_rect(frame, MARGIN + 92, 40)
    colour = METALS[chase.won] if chase.won < chase.medals else ZEST
    words = chase.words if chase.goal is None else f"{chase.words} at {_figure(chase.goal)}"
    canvas.text(words, rect.x, rect.y + 11, 16, colour, "bold", room=rect.width - 24 * chase.medals)
    for rank in range(chase.medals):
        draw_medal(canvas, (rect.right + 14 - 23 * (chase.medals - rank), rect.y + 12), 8, rank, rank < chase.won)
    canvas.box(bar := Rect(rect.x, rect.y + 27, rect.width, 11), NIGHT, 5)
    canvas.box(bar._replace(width=max(11.0, bar.width * min(1.0, chase.share))), colour, 5)


def draw_judges(frame: Frame) -> None:
    """Draw each judge's plus and minus counts, which light up at a click, unless medals are shown there."""
    assert frame.standing is not None
    if frame.standing.board.points is not None or frame.standing.chase is not None or not frame.standing.has_clock:
        return
    canvas, clickers, rect = frame.canvas, frame.standing.clickers, side_rect(frame, MARGIN + 94, 36)
    latest: dict[int, tuple[float, int]] = {}
    for age, moment in frame.scene.recent(0.5):
        if isinstance(moment.event, Clicked):
            latest.setdefault(moment.event.seat, (age, moment.event.clicks))
    pitch = rect.width / len(clickers)
    for seat, (plus, minus) in enumerate(clickers):
        box = Rect(rect.x + pitch * seat, rect.y, max(1.0, pitch - 3), rect.height)
        age, clicks = latest.get(seat, (0.5, 0))
        canvas.box(box, blend(NIGHT, GOOD if clicks > 0 else BAD, (0.5 - age) * (not frame.still)), 6)
        canvas.text(f"+{plus}", box.centre_x, box.y + 12, 13, GOOD, "bold", "centre", pitch)
        canvas.text(f"−{minus}", box.centre_x, box.y + 27, 11, BAD if minus else DIM, "bold", "centre", pitch)
