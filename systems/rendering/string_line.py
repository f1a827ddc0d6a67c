"""The line that a string is drawn along. The kernel laces it through centres; a picture needs tangents and sag."""

from itertools import pairwise
from math import asin, atan2, ceil, cos, hypot, pi, sin, sqrt
from typing import NamedTuple

from components.pose import Pose, YoyoPose
from components.string import FINGERS, YOYO_OFF

Point = tuple[float, float]
SAG_PIECES = 10
ARC_PIECE = pi / 4


class Peg(NamedTuple):
    x: float
    y: float
    radius: float  # negative where the string goes round clockwise


def pegs_of(pose: Pose, yoyo: YoyoPose, finger_radius: float, axle_radius: float, spacing: float = 0.0) -> list[Peg]:
    """`spacing` widens each later wrap of the same finger, so that parallel runs can be told apart."""
    places = [place for hand in pose.hands for place in ((hand.x, hand.y), (hand.thumb_x, hand.thumb_y))]
    pegs = [Peg(places[2 * yoyo.hand][0] + yoyo.start_x, places[2 * yoyo.hand][1] + yoyo.start_y, 0.0)]
    visits = [0] * (FINGERS + 1)
    for body, turns in yoyo.contacts:
        body = min(body, FINGERS)
        place, radius = (places[body], finger_radius) if body < FINGERS else ((yoyo.x, yoyo.y), axle_radius)
        pegs.append(Peg(*place, (radius + spacing * visits[body]) * ((turns > 0) - (turns < 0))))
        visits[body] += 1
    return [*pegs, Peg(*(places[2 - 2 * yoyo.hand] if yoyo.loose_end == YOYO_OFF else (yoyo.x, yoyo.y)), 0.0)]


def runs_of(pegs: list[Peg], slack: float) -> list[list[Point]]:
    """The points of each run, with the arc round the peg that it starts from."""
    lengths = [hypot(b.x - a.x, b.y - a.y) + 1e-9 for a, b in pairwise(pegs)]
    runs: list[list[Point]] = []
    last_heading = 0.0
    for a, b, length in zip(pegs, pegs[1:], lengths, strict=False):
        heading = atan2(b.y - a.y, b.x - a.x) + asin(max(-1.0, min(1.0, (a.radius - b.radius) / length)))
        line = _sagging(_on_rim(a, heading), _on_rim(b, heading), slack * length / sum(lengths))
        runs.append(_arc(a, last_heading, heading) + line)
        last_heading = heading
    return runs


def _on_rim(peg: Peg, heading: float) -> Point:
    return peg.x + peg.radius * sin(heading), peg.y - peg.radius * cos(heading)


def _arc(peg: Peg, start: float, end: float) -> list[Point]:
    if not peg.radius:
        return []
    turn = (end - start) % (2 * pi) if peg.radius > 0 else -((start - end) % (2 * pi))
    pieces = max(1, ceil(abs(turn) / ARC_PIECE))
    return [_on_rim(peg, start + turn * piece / pieces) for piece in range(pieces)]


def _sagging(start: Point, end: Point, slack: float) -> list[Point]:
    """A parabola with this much more length than its chord. It hangs down, and bows out when the chord is upright."""
    if slack < 0.002:
        return [start, end]
    dx, dy = end[0] - start[0], end[1] - start[1]
    chord = hypot(dx, dy) + 1e-9
    depth = sqrt(3 * chord * slack / 8 + slack * slack / 4)
    level = abs(dx) / chord
    bow_x, bow_y = 0.45 * depth * (1 - level) * (1 if dx * dy >= 0 else -1), -depth * (0.55 + 0.45 * level)
    shares = [piece / SAG_PIECES for piece in range(SAG_PIECES + 1)]
    return [(start[0] + dx * u + 4 * bow_x * u * (1 - u), start[1] + dy * u + 4 * bow_y * u * (1 - u)) for u in shares]
