"""This module splashes the name of a signature trick across the side of the picture."""

from math import cos, pi, sin

from systems.rendering.flat.canvas import Rect, wrap
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import NIGHT, PAPER, from_hex
from systems.rendering.frame import Frame
from systems.rendering.streak import SPLASH_SECONDS

SIZE, ROOM, LEFT, MOST_LINES = 40, 350, 44, 3  # of the name's letters and lines, in units
SLIDING = 0.18  # s
UNDER_THE_KEYS = 274  # units from the top, above which a player's key hints would hide the name
BANNER, SPIKES = from_hex("#ff3d7f"), from_hex("#ffd23f")


def draw_splash(frame: Frame) -> None:
    """Draw the name on banners that slide in from the left. With reduced motion they neither slide nor have spikes."""
    if frame.signature is None:
        return
    canvas, (age, name) = frame.canvas, frame.signature
    lines = wrap(name.upper(), 0.95 * ROOM / SIZE)
    lines[MOST_LINES - 1 :] = [" ".join(lines[MOST_LINES - 1 :])] * (len(lines) >= MOST_LINES)
    widths = [min(ROOM, SIZE * width_of(line, "display")) for line in lines]
    away = 0.0 if frame.still else (1 - min(1.0, age / SLIDING, (SPLASH_SECONDS - age) / SLIDING)) ** 2
    zoom = 1.5 if canvas.height > canvas.width and not canvas.is_upright else 1.0
    left, middle, pitch = round(LEFT - (ROOM + 150) * away), 0.42 * frame.camera.bottom / zoom, 1.3 * SIZE
    if frame.cues is not None and canvas.width > canvas.height:
        middle = max(middle, UNDER_THE_KEYS + pitch * len(lines) / 2)
    with canvas.magnified(zoom):
        for colour, swell in () if frame.still else ((NIGHT, 3), (SPIKES, 0)):
            for spike in range(14):
                angle, reach = 2 * pi * (spike + 0.3) / 14, (1 - 0.22 * (spike % 2)) * (1 + 0.06 * age)
                x, y = reach * cos(angle) * (max(widths) / 2 + 62), reach * sin(angle) * (pitch * len(lines) / 2 + 52)
                centre = left + max(widths) / 2
                canvas.limb((centre + 0.45 * x, middle + 0.3 * y), (centre + x, middle + y), 19 + swell, swell, colour)
        for number, (line, width) in enumerate(zip(lines, widths, strict=True)):
            x, y = round(left + (max(widths) - width) / 2), round(middle + pitch * (number - (len(lines) - 1) / 2))
            canvas.box(Rect(x - 17, y - pitch / 2 - 1, width + 38, pitch + 6), NIGHT, 7)
            canvas.box(Rect(x - 14, y - pitch / 2 + 2, width + 28, pitch - 4), BANNER, 4)
            canvas.text(line, x, y, SIZE, PAPER, "display", room=ROOM)
