"""This module builds hair: a shell over the skull, and a few bold locks that give the outline."""

from collections.abc import Callable, Iterator
from math import cos, pi, sin
from typing import NamedTuple

import numpy as np

from components.definitions.looks import Hair, Outfit
from systems.rendering.sculpting import loft
from systems.rendering.sculpting.head import CROWN, SQUARENESS, skull_at
from systems.rendering.sculpting.loft import Floats, Grid, Material, Mesh, angles, egg, mirrored, normalised, skinned
from systems.rendering.vectors import Vector

MIDDLE = (0.0, 0.44, 0.0)  # of the skull
BEARINGS = (0.0, 0.65, 1.0, 1.3, 1.6, 2.1, pi)  # from the nose, at which an edge's heights are given
COVERING = ("cap", "beanie", "bucket", "beret")  # hats that leave no room for hair on top


class Shell(NamedTuple):
    edge: tuple[float, ...]
    thickness: float
    flare: float = 0.0  # If given, it hangs from the widest place, and spreads by this many metres in each metre.


def scalp(heights: Floats, bearings: Floats, proud: Floats | float = 0.0) -> Grid:
    """Return places that are `proud` metres off the skull."""
    across, deep, middle = skull_at(heights)
    sine, cosine = loft.superellipse(bearings, SQUARENESS)
    places = np.stack([across * sine, heights, middle + deep * cosine], axis=-1)
    return np.asarray(places + normalised(places - MIDDLE) * np.asarray(proud)[..., None])


def edge_of(shell: Shell, bearings: Floats) -> Floats:
    return np.interp(pi - np.abs(pi - bearings), BEARINGS, shell.edge)


def shell_of(shell: Shell, detail: float) -> Grid:
    """Return a shell's grid. The last row turns in to meet the skin."""
    bearings, down = angles(26 * detail), np.linspace(0, 1, round(8 * detail))[:, None]
    heights = CROWN - (CROWN - edge_of(shell, bearings)) * down**1.9
    grid = scalp(np.maximum(heights, 0.44) if shell.flare else heights, bearings, shell.thickness)
    if shell.flare:
        fall = np.maximum(0.0, 0.44 - heights)[..., None]
        grid += fall * (shell.flare * normalised(grid * (1, 0, 1)) - (0, 1, 0))
    return np.concatenate([grid, scalp(np.maximum(heights[-1:], 0.33), bearings, -0.004)])


def lock(path: list[tuple[float, float, float, float]] | Floats, detail: float) -> Grid:
    """Return a lock of hair along rows of x, y, z and radius."""
    steps = normalised(np.diff(np.array(path)[:, :3], axis=0))
    x, y, z = np.eye(3)[np.abs(steps).max(axis=0).argmin()]
    return loft.cord(path, 7 * detail, 1.8 * detail, flat=(x, y, z))


def _fringe(bearings: tuple[float, ...], sweep: float, end: float, detail: float) -> Iterator[Grid]:
    """Yield locks that lie on the forehead. Each comes to a point at the height `end`, `sweep` radians further on."""
    for bearing in bearings:
        heights = np.array([0.548, 0.525, (0.525 + end) / 2, end]) - 0.012 * abs(bearing)
        places = scalp(heights, bearing + sweep * np.array([-0.5, 0.0, 0.45, 1.0]), np.array([0, 0.008, 0.008, 0.006]))
        yield lock(np.column_stack([places, (0.012, 0.027, 0.02, 0.001)]), detail)


def _spike(way: Vector, length: float, radius: float, detail: float, bend: Vector = (0, 0.02, 0)) -> Grid:
    out = normalised(np.array(way, dtype=float))
    places = [MIDDLE + 0.08 * out, MIDDLE + (0.11 + 0.35 * length) * out, MIDDLE + (0.11 + length) * out + bend]
    return lock(np.column_stack([places, (radius, 0.8 * radius, 0.001)]), detail)


def _both(grid: Grid) -> list[Grid]:
    return [mirrored(grid, side) for side in (0, 1)]


def _crop(detail: float) -> Iterator[Grid]:
    yield from _fringe((-0.6, -0.1, 0.4), 0.3, 0.482, detail)
    yield from (_spike((x, 1, -0.3), 0.04, 0.03, detail, (0.02, 0, 0)) for x in (-0.1, 0.3))


def _swept(detail: float) -> Iterator[Grid]:
    for y, z, reach in ((0.525, 0.085, 0.17), (0.555, 0.03, 0.14), (0.55, -0.035, 0.11)):
        path = [(-0.09, y - 0.03, 0.6 * z, 0.008), (-0.035, y + 0.008, z, 0.042), (0.055, y + 0.018, z, 0.044)]
        yield lock([*path, (reach, y + 0.065, z, 0.001)], detail)


def _curls(detail: float) -> Iterator[Grid]:
    yield egg((0.0, 0.5, -0.04), (0.155, 0.135, 0.135), 12 * detail)
    for count, reach, z, radius in ((7, 0.128, -0.035, 0.062), (5, 0.085, 0.055, 0.048)):
        for turn in np.linspace(-0.27, 0.27, count) * count:
            yield egg((reach * sin(turn), 0.487 + 0.82 * reach * cos(turn), z), (radius,) * 3, 10 * detail)


def _puffs(detail: float) -> Iterator[Grid]:
    for middle in ((0.112, 0.43, -0.04), (0.06, 0.4, -0.09)):
        yield from _both(egg(middle, (0.052,) * 3, 10 * detail))


def _tufts(detail: float) -> Iterator[Grid]:
    """Yield the ends of a fringe, which show under a hat."""
    for bearing, sweep in ((-0.75, -0.3), (-0.35, -0.3), (0.8, 0.25)):
        places = scalp(np.array([0.505, 0.482, 0.458]), bearing + sweep * np.array([0.0, 0.3, 1.0]), 0.002)
        yield lock(np.column_stack([places, (0.014, 0.015, 0.001)]), 0.8 * detail)


def _spikes(detail: float) -> Iterator[Grid]:
    yield from _fringe((-0.35, 0.15, 0.65), -0.3, 0.472, detail)
    for turn in (-1.35, -0.85, -0.3, 0.25, 0.8, 1.35):
        yield _spike((sin(turn), cos(turn), 0.1), 0.1, 0.044, detail)
    yield from (_spike((x, y, -1), 0.08, 0.048, detail) for x, y in ((-0.5, 0.8), (0.5, 0.8), (0, 0.1)))


def _mohawk(detail: float) -> Iterator[Grid]:
    for turn in (0.7, 0.25, -0.2, -0.65, -1.1):
        yield _spike((0, cos(turn), sin(turn)), 0.1, 0.042, detail, (0.018 * sin(7 * turn), 0, -0.02))


def _bun(detail: float) -> Iterator[Grid]:
    yield egg((0.0, 0.603, -0.02), (0.056, 0.05, 0.056), 12 * detail)
    yield lock([(-0.1, 0.585, -0.02, 0.003), (0.0, 0.612, -0.02, 0.005), (0.105, 0.64, -0.02, 0.006)], 0.6 * detail)
    yield from _parted(detail)


def _parted(detail: float) -> Iterator[Grid]:
    for grid in _fringe((0.35,), 0.8, 0.44, detail):
        yield from _both(grid)


def _bangs(detail: float) -> Iterator[Grid]:
    """Yield two locks that curl in round the cheeks."""
    path = [(0.085, 0.49, 0.06, 0.012), (0.112, 0.41, 0.06, 0.024), (0.11, 0.34, 0.062, 0.022)]
    yield from _both(lock([*path, (0.07, 0.3, 0.078, 0.001)], detail))


def _side_fringe(detail: float) -> Iterator[Grid]:
    yield from _fringe((0.3, -0.2), -0.75, 0.472, detail)
    yield from _fringe((0.8,), 0.35, 0.45, detail)


def _ponytail(detail: float) -> Iterator[Grid]:
    """Yield a tail that swings to one side, so that it shows from the front."""
    path = [(0.03, 0.5, -0.075, 0.018), (0.085, 0.55, -0.115, 0.028), (0.165, 0.53, -0.12, 0.05)]
    yield lock(
        [*path, (0.19, 0.44, -0.11, 0.044), (0.185, 0.37, -0.1, 0.026), (0.235, 0.31, -0.1, 0.001)], 1.2 * detail
    )


def _bunches(detail: float) -> Iterator[Grid]:
    path = [(0.09, 0.46, -0.03, 0.014), (0.13, 0.475, -0.035, 0.02), (0.18, 0.45, -0.035, 0.046)]
    yield from _both(lock([*path, (0.195, 0.385, -0.035, 0.034), (0.24, 0.335, -0.035, 0.001)], detail))


def _long(detail: float) -> Iterator[Grid]:
    path = [(0.07, 0.47, -0.04, 0.03), (0.1, 0.37, -0.055, 0.052), (0.125, 0.27, -0.08, 0.064)]
    yield from _both(lock([*path, (0.13, 0.16, -0.125, 0.05), (0.09, 0.04, -0.15, 0.001)], 1.2 * detail))


class Style(NamedTuple):
    shell: Shell
    on_top: Callable[[float], Iterator[Grid]] | None = None  # A covering hat replaces these locks.
    hanging: Callable[[float], Iterator[Grid]] | None = None


SHORT = (0.503, 0.498, 0.47, 0.405, 0.432, 0.37, 0.345)
TIED = Shell((0.508, 0.492, 0.455, 0.425, 0.43, 0.37, 0.35), 0.012)
STYLES: dict[Hair, Style] = {
    "shaved": Style(Shell(SHORT, 0.004)),
    "crop": Style(Shell(SHORT, 0.013), _crop),
    "swept": Style(Shell(SHORT, 0.011), _swept),
    "curls": Style(Shell(SHORT, 0.022), _curls, _puffs),
    "bob": Style(Shell((0.476, 0.474, 0.4, 0.3, 0.305, 0.315, 0.32), 0.024, 0.3), _bangs),
    "ponytail": Style(TIED, _side_fringe, _ponytail),
    "bun": Style(TIED, _bun),
    "spikes": Style(Shell(SHORT, 0.014), _spikes),
    "mohawk": Style(Shell((0.53, 0.54, 0.546, 0.548, 0.548, 0.54, 0.48), 0.004), _mohawk),
    "bunches": Style(TIED, _parted, _bunches),
    "long": Style(Shell((0.505, 0.485, 0.43, 0.31, 0.29, 0.27, 0.25), 0.024, 0.16), _side_fringe, _long),
}


def hair(outfit: Outfit, detail: float) -> Iterator[Mesh]:
    (shell, on_top, hanging), material = STYLES[outfit.hair], Material(outfit.hair_colour, gloss=0.1)
    if outfit.hat in COVERING:
        shell, on_top = shell._replace(thickness=min(0.012, shell.thickness)), _tufts if on_top else None
    locks = [grid for make in (on_top, hanging) if make for grid in make(detail)]
    for grid in (*locks, shell_of(shell, detail)):
        yield skinned(grid, material, "head")
