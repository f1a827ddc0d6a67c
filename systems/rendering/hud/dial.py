"""This module draws the dial of spin under the yo-yo, and the warnings beside it."""

from math import cos, pi, sin

from components.yoyo import OUT
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import (
    BAD,
    GOLD,
    GOOD,
    INK,
    LINE,
    NIGHT,
    Colour,
)
from systems.rendering.frame import Frame
from systems.rendering.hud.gauges import PAST_THE_HANDS

FULL_SPIN = 700.0  # rad/s at the end of the dial
DIAL_START, DIAL_SWEEP, DIAL_CLEARANCE = 0.95 * pi, -0.9 * pi, 9  # It lies under the yo-yo, clear of the string.
WIDEST_TAG = 130  # units


def draw_spin(frame: Frame) -> None:
    """Draw a dial under the yo-yo with a mark at the spin that it needs to climb, and its lean once that matters."""
    assert frame.standing is not None
    canvas, yoyo, standing = frame.canvas, frame.scene.pose.yoyos[0], frame.standing
    if yoyo.state != OUT or yoyo.wound:
        return
    ((x, y), size), spin = frame.yoyo, abs(yoyo.spin)
    radius, colour, advice = max(16.0, 1.15 * size + DIAL_CLEARANCE), GOOD, ""
    if spin < 1.3 * standing.climb_spin:
        colour, advice = (GOLD, "BIND SOON") if spin >= standing.climb_spin else (BAD, "TOO SLOW")
    canvas.arc((x, y), radius, 6.5, NIGHT, DIAL_START, DIAL_SWEEP)
    canvas.arc((x, y), radius, 3, colour, DIAL_START, DIAL_SWEEP * min(1.0, spin / FULL_SPIN))
    mark = DIAL_START + DIAL_SWEEP * min(1.0, standing.climb_spin / FULL_SPIN)
    canvas.disc((x + radius * cos(mark), y + radius * sin(mark)), 2.8, INK)
    if frame.camera.holds_still:
        right, y = frame.lens.project(-PAST_THE_HANDS, 0.0)
    else:  # A tag keeps to the left of the hands as well as the yo-yo, or it would cover the mount.
        hands = min(frame.lens.project(a - 0.1, b, c)[0] for a, b, c in (hand.palm for hand in frame.posture.hands))
        right = min(x - radius - 10, max(hands, WIDEST_TAG))
    if advice:
        _draw_tag(frame, right, y, advice, colour)
    if abs(yoyo.lean) > (0.5 if standing.minds_lean else 1.0) * standing.rubbing_lean:
        word, colour = ("RUBBING", GOLD) if abs(yoyo.lean) > standing.rubbing_lean else ("LEAN", INK)
        at = y + 30 * bool(advice)
        left = _draw_tag(frame, right, at, word, colour, 20)
        # The thin line is the plane of play, edge on. The thick one is the yo-yo, whose lean is doubled to be seen.
        for angle, half, width, ink in ((yoyo.tilt, 9, 1.5, LINE), (yoyo.tilt + 2 * yoyo.lean, 7, 4.0, colour)):
            dx, dy = half * sin(angle), -half * cos(angle)
            canvas.line((left + 16 - dx, at - dy), (left + 16 + dx, at + dy), width, ink)


def _draw_tag(frame: Frame, right: float, y: float, word: str, colour: Colour, spare: float = 0.0) -> float:
    """Draw a word on a tag that ends at `right`, with `spare` units before the word, and return the tag's left edge."""
    width = 14 * width_of(word, "bold") + 20 + spare
    frame.canvas.panel(Rect(right - width, y - 13, width, 26), corner=8, shadow=0)
    frame.canvas.text(word, round(right - 10), round(y), 14, colour, "bold", "right")
    return right - width
