"""One mesh for an outfit."""

from components.definitions.looks import Outfit
from systems.rendering.sculpting import clothes
from systems.rendering.sculpting.hair import hair
from systems.rendering.sculpting.head import head
from systems.rendering.sculpting.limbs import digits
from systems.rendering.sculpting.loft import Mesh, joined


def sculpted(outfit: Outfit, detail: float) -> tuple[Mesh, int]:
    """With the number of triangles before the head's, which come last so that a camera inside it can leave them out.

    What is usually nearest comes first, so that less is shaded twice.
    """
    parts = [part for side in (0, 1) for make in (digits, clothes.arm) for part in make(outfit, side, detail)]
    parts += [*clothes.top(outfit, detail), *clothes.leg(outfit, 0, detail), *clothes.leg(outfit, 1, detail)]
    below_the_neck = sum(len(part.triangles) for part in parts)
    return joined([*parts, *head(outfit, detail), *hair(outfit, detail)]), below_the_neck
