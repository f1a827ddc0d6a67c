"""This module animates slack that nobody is casting. Such slack has no effect on the physics.

Each run of the path is a rope between its two contacts, with its share of the slack. The shapes are
worked out from poses alone, so a replay that never stored them has them too. They are in the stage's frame, where
they hang towards the floor however the plane of play is tilted.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from math import fsum, sqrt

from components.command import ticks
from components.definitions.gear import Constants
from components.pose import Drape, Place, Pose, YoyoPose
from components.yoyo import OUT
from systems.physics.kernel import ROPE_POINTS, Rope
from systems.physics.stage_places import corners_of, rope_of

LEAST_SLACK = 0.004  # m
LONGEST_RUN_UP = ticks(1.5)  # the most ticks that are simulated again after a jump in time


def _lengths(line: Sequence[Place]) -> list[float]:
    return [sqrt((x - u) * (x - u) + (y - v) * (y - v) + (z - w) * (z - w)) for (x, y, z), (u, v, w) in pairwise(line)]


def _is_loose(yoyo: YoyoPose) -> bool:
    return yoyo.state == OUT and yoyo.slack > LEAST_SLACK and not yoyo.rope


def _respaced(line: Sequence[Place], along: list[float], first: float, last: float) -> list[Place]:
    """Return ROPE_POINTS even points between these shares of a line's length. `along` is the metres to each corner."""
    points = []
    for index in range(ROPE_POINTS):
        wanted = along[-1] * (first + (last - first) * index / (ROPE_POINTS - 1))
        at = bisect_left(along, wanted, 1, len(line) - 1)
        (x, y, z), (u, v, w) = line[at - 1], line[at]
        share = (wanted - along[at - 1]) / (along[at] - along[at - 1] + 1e-12)
        points.append((x + (u - x) * share, y + (v - y) * share, z + (w - z) * share))
    return points


def stretched(points: Sequence[Place], start: Place, end: Place) -> list[Place]:
    """Return the points, shifted smoothly so that the line runs from `start` to `end`."""
    (x0, y0, z0), (x1, y1, z1), last = points[0], points[-1], len(points) - 1
    dx, dy, dz = start[0] - x0, start[1] - y0, start[2] - z0
    ex, ey, ez = (end[0] - x1 - dx) / last, (end[1] - y1 - dy) / last, (end[2] - z1 - dz) / last
    return [(x + dx + ex * i, y + dy + ey * i, z + dz + ez * i) for i, (x, y, z) in enumerate(points)]


def _bowed(points: list[Place], spare: float) -> list[Place]:
    """Bend the points down into a curve that uses up `spare` metres, since a straight rope would wrinkle."""
    (x0, y0, z0), (x1, y1, z1), last = points[0], points[-1], len(points) - 1
    dx, dy, dz = x1 - x0, y1 - y0, z1 - z0
    level, chord = sqrt(dx * dx + dz * dz), sqrt(dx * dx + dy * dy + dz * dz) + 1e-9
    aside, ahead = (dy * dx / level, dy * dz / level) if level else (-dy, 0.0)
    sag = sqrt(3 * chord * max(0.0, spare) / 8) / chord
    bulges = (4 * sag * i * (last - i) / (last * last) for i in range(last + 1))
    return [(x + aside * by, y - level * by, z + ahead * by) for (x, y, z), by in zip(points, bulges, strict=True)]


class SlackAnimator:
    """An animator keeps the ropes of the last tick that it was asked for, and steps them on to the next."""

    def __init__(self, constants: Constants) -> None:
        self._constants = constants
        self._last: tuple[int, Pose] | None = None  # the tick and the pose that the ropes belong to
        self._ropes: dict[int, list[Rope]] = {}  # by yo-yo

    def at(self, tick: int, pose_at: Callable[[int], Pose]) -> list[Drape]:
        """Return each yo-yo's drape at a tick. Going forward by a tick or two simulates only those ticks."""
        if self._last is None or not 0 <= tick - self._last[0] <= LONGEST_RUN_UP:
            first, self._ropes = tick, {}
            while tick - first < LONGEST_RUN_UP and any(map(_is_loose, pose_at(first).yoyos)):
                first -= 1
            self._last = first, pose_at(first)
        first, now = self._last
        for later in range(first + 1, tick + 1):
            before, now = now, pose_at(later)
            for number in range(len(now.yoyos)):
                self._step(number, before, now)
        self._last = tick, now
        return [tuple(rope.points() for rope in self._ropes.get(number, ())) for number in range(len(now.yoyos))]

    def _step(self, number: int, before: Pose, pose: Pose) -> None:
        yoyo, earlier = pose.yoyos[number], before.yoyos[number]
        if not _is_loose(yoyo):
            self._ropes.pop(number, None)
            return
        corners = corners_of(pose, yoyo)
        chords = [length + 1e-6 for length in _lengths(corners)]
        lengths = [chord * (1 + yoyo.slack / fsum(chords)) for chord in chords]
        if number not in self._ropes or [body for body, _ in yoyo.contacts] != [body for body, _ in earlier.contacts]:
            old_corners = corners_of(before, earlier._replace(contacts=yoyo.contacts))
            self._ropes[number] = list(self._laid(number, before, old_corners, lengths))
        for rope, length, ends in zip(self._ropes[number], lengths, pairwise(corners), strict=True):
            rope.step(length, *ends)

    def _laid(self, number: int, before: Pose, corners: list[Place], lengths: list[float]) -> Iterator[Rope]:
        """Yield ropes that lie where the string lay a tick ago, cut at the contacts that it has now."""
        earlier, old = before.yoyos[number], self._ropes.get(number, [])
        line = rope_of(earlier) or [point for rope in old for point in rope.points()] or corners_of(before, earlier)
        edges = [edge / fsum(lengths) for edge in accumulate(lengths, initial=0.0)]
        along = list(accumulate(_lengths(line), initial=0.0))
        for shares, ends, length in zip(pairwise(edges), pairwise(corners), lengths, strict=True):
            points = stretched(_respaced(line, along, *shares), *ends)
            spare = length - fsum(_lengths(points))
            yield Rope(self._constants, _bowed(points, spare))
