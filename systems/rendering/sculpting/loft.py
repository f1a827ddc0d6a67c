"""This module stretches surfaces over rings. That is faster than meshing a field, and smoother for each triangle."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from systems.rendering.flat.palette import from_hex
from systems.rendering.rig.skeleton import NUMBERS, REST
from systems.rendering.vectors import Vector

Floats = NDArray[np.float64]
Grid = Floats  # points by row and column. Rows go downwards, and columns round from z to x and meet up
Ring = tuple[float, ...]  # its height, its radii along x and z, and then perhaps its middle's z and x
Joint = tuple[str, str, float]  # a bone, its child, and the half height within which they blend


class Material(NamedTuple):
    colour: str
    gloss: float = 0.04
    shade: float = 1.0
    warmth: float = 0.0  # from 0 for cloth, whose shade is violet, to 1 for skin, whose shade is rosy


CREAM = Material("#fff4dc")


class Mesh(NamedTuple):
    """A vertex holds its offset from its second bone's head, normal, colour, gloss, warmth, two bones and blend."""

    vertices: Floats
    triangles: NDArray[np.int64]


def curve(points: Floats, pieces: int) -> Floats:
    """Return a Catmull-Rom curve through the rows, with `pieces` pieces between each two."""
    if pieces == 1:
        return points
    padded = np.vstack([2 * points[:1] - points[1:2], points, 2 * points[-1:] - points[-2:-1]])
    t = np.arange(pieces)[:, None] / pieces
    a, b, c, d = (padded[start : start + len(points) - 1, None] for start in range(4))
    between = b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
    return np.vstack([between.reshape(-1, points.shape[1]), points[-1:]])


def _cross(a: Floats, b: Floats) -> Floats:
    """Return cross products along the last axis. For arrays this small, `np.cross` spends most of its time checking."""
    after, before = [1, 2, 0], [2, 0, 1]
    return np.asarray(a.take(after, -1) * b.take(before, -1) - a.take(before, -1) * b.take(after, -1))


def angles(sides: float) -> Floats:
    count = 2 * round(sides / 2)
    return np.arange(count) * 2 * np.pi / count


def superellipse(bearings: Floats, squareness: float) -> list[Floats]:
    """Return the x and z of a unit circle at these angles, made more like a square by a `squareness` below 1."""
    return [np.sign(part) * np.abs(part) ** squareness for part in (np.sin(bearings), np.cos(bearings))]


def tube(rings: Sequence[Ring], sides: float, pieces: float = 1, squareness: float = 1.0) -> Grid:
    """Return a surface through the rings. Its cross-section is a superellipse."""
    table = curve(np.array([(*ring, 0.0, 0.0)[:5] for ring in rings]), max(1, round(pieces)))
    y, across, deep, z, x = (column[:, None] for column in table.T)
    sine, cosine = superellipse(angles(sides), squareness)
    grid = np.empty((len(table), len(sine), 3))
    grid[..., 0], grid[..., 1], grid[..., 2] = x + np.abs(across) * sine, y, z + np.abs(deep) * cosine
    return grid


def egg(middle: Vector, radii: Vector, sides: float) -> Grid:
    """Return an ellipsoid."""
    downs = np.linspace(0.01, np.pi - 0.01, max(3, round(sides * np.pi / 5)))
    rings = [(radii[1] * np.cos(down), radii[0] * np.sin(down), radii[2] * np.sin(down)) for down in downs]
    return tube(rings, sides) + middle


def cord(path: Sequence[Sequence[float]] | Floats, sides: float, pieces: float = 1, flat: Vector = (0, 0, 1)) -> Grid:
    """Return a tube along rows of x, y, z and radius. `flat` is any direction that the path never takes."""
    table = curve(np.array(path, dtype=float), max(1, round(pieces)))
    back = -normalised(np.gradient(table[:, :3], axis=0))
    across = normalised(_cross(back, np.array(flat)))
    bearings = angles(sides)[:, None]
    offsets = across[:, None] * np.sin(bearings) + _cross(across, back)[:, None] * np.cos(bearings)
    return np.asarray(table[:, None, :3] + np.abs(table[:, None, 3:]) * offsets)


def mirrored(grid: Grid, side: int) -> Grid:
    """Return a grid for this side of the body. Grids are built for the left side, and mirrored for the right."""
    return grid if side else grid[:, ::-1] * (-1, 1, 1)


def normalised(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-12))


def normals_of(grid: Grid) -> Grid:
    steps = normalised(grid[1:] - grid[:-1])
    down = np.concatenate([steps[:1], steps[:-1] + steps[1:], steps[-1:]])
    wrapped = np.concatenate([grid[:, -1:], grid, grid[:, :1]], axis=1)
    return normalised(_cross(down, wrapped[:, 2:] - wrapped[:, :-2]))


@lru_cache(maxsize=256)
def _triangles(rows: int, columns: int) -> NDArray[np.int64]:
    number = np.arange(rows * columns).reshape(rows, columns)
    a, b, c, d = number[:-1], number[1:], np.roll(number[1:], -1, axis=1), np.roll(number[:-1], -1, axis=1)
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    triangles.flags.writeable = False  # Every grid of this size shares them.
    return triangles


def skinned(grid: Grid, material: Material, bones: str | Sequence[Joint]) -> Mesh:
    """Bind a grid to one bone, or to a list of joints. Each vertex follows the joint that is nearest in height."""
    rows, columns, _ = grid.shape
    points, joints = grid.reshape(-1, 3), [(bones, bones, 1.0)] if isinstance(bones, str) else bones
    table = np.array([(NUMBERS[parent], NUMBERS[child], half, *REST[child]) for parent, child, half in joints])
    own = table[np.abs(points[:, 1:2] - table[:, 4]).argmin(axis=1)]
    downwards = np.where(own[:, 1] > NUMBERS["head"], 1, -1)  # the spine's bones go up, and all others down
    blend = np.clip(0.5 + downwards * (own[:, 4] - points[:, 1]) / (2 * own[:, 2]), 0, 1)
    light = material.shade ** (1 + material.warmth * np.array([-0.3, 0.2, 0.1]))  # Darker skin is rosier, never grey.
    vertices = np.empty((len(points), 14))
    vertices[:, :3], vertices[:, 3:6] = points - own[:, 3:], normals_of(grid).reshape(-1, 3)
    vertices[:, 6:9] = np.square(from_hex(material.colour)[:3]) * light
    vertices[:, 9:11], vertices[:, 11:13], vertices[:, 13] = (material.gloss, material.warmth), own[:, :2], blend
    return Mesh(vertices, _triangles(rows, columns))


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    triangles = [mesh.triangles + start for mesh, start in zip(meshes, starts, strict=False)]
    return Mesh(np.vstack([mesh.vertices for mesh in meshes]), np.vstack(triangles))
