"""This module builds the vertices of ribbons, which face the camera and are all drawn as one triangle strip."""

from collections.abc import Sequence
from struct import Struct

from systems.rendering.flat.palette import Colour
from systems.rendering.vectors import Vector

PLACE, SHARED = Struct("7f"), Struct("6f")  # the two parts of a vertex, of which the second is the same along a ribbon


def strip(
    points: Sequence[Vector], radii: Sequence[float], colour: Colour, is_inked: bool = True, sunk: float = 0.0
) -> bytes:
    """Return a ribbon's vertices. It is seen at `points`, but hidden by anything up to `sunk` metres behind them.

    The first and last vertices come twice, so that nothing is drawn between two ribbons.
    """
    places, pack, shared = list[bytes](), PLACE.pack, SHARED.pack(is_inked, *colour, sunk)
    befores, afters = [points[0], *points[:-1]], [*points[1:], points[-1]]
    for (x, y, z), (a, b, c), (d, e, f), radius in zip(points, befores, afters, radii, strict=False):
        d, e, f = d - a, e - b, f - c
        places += pack(x, y, z, radius, d, e, f), pack(x, y, z, -radius, d, e, f)
    return shared.join([places[0], *places, places[-1], b""])
