"""This module draws the feed, which lists the latest landings, misses and deductions."""

from components.events import Credited, Deducted, Missed
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import (
    BAD,
    DIM,
    GOOD,
    INK,
    Colour,
    faded,
)
from systems.rendering.frame import SIDE, Frame
from systems.rendering.hud.gauges import PAST_THE_HANDS, side_rect
from systems.rendering.solids.flourishes import ROUGH

FEED_SECONDS, FEED_TOP, FEED_HEIGHT, POP_SECONDS = 5.0, 214, 122, 0.8  # The feed ends above the judges.


def _feed_line(event: object) -> tuple[str, str, str, Colour] | None:
    """Return an event's heading, figure, small print and colour, or None if the feed does not show the event."""
    if isinstance(event, Credited):
        landing = event.landing
        if not landing.clicks:
            return landing.title, "", "", DIM
        rough = "rough" if landing.roughness > ROUGH else ""
        return landing.title, f"+{event.worth:.2g}", event.note or rough, GOOD if event.worth else DIM
    if isinstance(event, Missed):
        return f"Missed {event.name}", "×", event.reason, BAD
    if isinstance(event, Deducted):
        return event.penalty.capitalize(), "!", event.reason, BAD
    return None


def draw_feed(frame: Frame) -> None:
    """Draw the recent landings, misses and deductions, the newest largest. Points rise from where they were won."""
    canvas, rect = frame.canvas, side_rect(frame, FEED_TOP, FEED_HEIGHT)
    y = rect.y
    for age, moment in frame.scene.recent(FEED_SECONDS, (Credited, Missed, Deducted)):
        if (line := _feed_line(moment.event)) is None:
            continue
        (heading, figure, small, colour), is_newest = line, y == rect.y
        if age < POP_SECONDS and isinstance(moment.event, Credited) and moment.event.worth:
            beside = max(moment.x, PAST_THE_HANDS) if frame.camera.holds_still else moment.x
            across, down = frame.lens.project(*frame.scene.past.on_stage(moment.tick, beside, moment.y))
            rise = 0.0 if frame.still else 30 * age
            x, top = round(across + frame.yoyo[1] + 26), round(down - 24 - rise)
            opacity = min(1.0, 4 * (POP_SECONDS - age))
            canvas.text(figure, x, top, 26, faded(colour, opacity), "display")
        if y + 40 > rect.bottom:
            return
        size, room = 17 if is_newest else 14, SIDE + 20
        right = rect.right - max(38, size * width_of(figure, "display") + 12)  # where the words end
        width = min(room, max(size * width_of(heading, "display"), 13 * width_of(small, "plain")))
        width += rect.right - right + 10
        canvas.panel(Rect(rect.right - width, y - 13, width + 6, 43 if small else 26), corner=8, shadow=0)
        canvas.text(heading, right, y, size, INK if figure else DIM, "display", "right", room)
        canvas.text(figure, rect.right - 2, y, size, colour, "display", "right")
        canvas.text(small, right, y + 17, 13, DIM, "plain", "right", room)
        y += 44 if small else 27
