"""This module writes the settings that all stage shaders share. shaders/stage.glsl lists them in the same order."""

from functools import lru_cache
from struct import pack

from systems.rendering.flat.palette import Colour, blend, from_hex
from systems.rendering.frame import Frame
from systems.rendering.vectors import UP, cross, unit

KEY = unit((-0.45, 0.62, 0.7))  # towards the light that casts shadows
CHEER_OF_A_STREAK = 0.85  # A full streak gives this much cheer, so a big landing can still raise a few more arms.
SHADOW_REACH, SHADOW_DEPTH, SHADOW_MIDDLE = 1.5, 4.0, -0.15  # m


def _shadow_matrix() -> tuple[float, ...]:
    right = unit(cross(UP, KEY))
    rows = ((right, SHADOW_REACH), (cross(KEY, right), SHADOW_REACH), (KEY, -SHADOW_DEPTH))
    columns = [(*(axis[part] / reach for axis, reach in rows), 0.0) for part in range(3)]
    return (*columns[0], *columns[1], *columns[2], *(-SHADOW_MIDDLE * part for part in columns[1][:3]), 1.0)


SHADOW_MATRIX = _shadow_matrix()


@lru_cache(maxsize=8)
def _colours(*names: str) -> tuple[float, ...]:
    return tuple(part for name in names for part in from_hex(name))


@lru_cache(maxsize=8)
def air_of(colours: tuple[str, str]) -> tuple[Colour, Colour]:
    """Return the colours of the horizon and the sky. The sky's is a blend, since the camera seldom looks high up."""
    low, high = map(from_hex, colours)
    return low, blend(low, high, 0.75)


def set_lights(frame: Frame) -> None:
    canvas, scene, lens, venue, still = frame.canvas, frame.scene, frame.lens, frame.look.venue, frame.still
    (right, up, back), (low, high) = lens.axes, air_of(venue.air)
    numbers = (
        *lens.transform(canvas.width, canvas.height),
        *SHADOW_MATRIX,
        *lens.eye, lens.focal * canvas.scale,
        *right, lens.screen[0] * canvas.scale,
        *up, lens.screen[1] * canvas.scale,
        *back, 0.0,
        *KEY, venue.beams,
        *canvas.view[:2], scene.pose.stance, scene.floor,
        0.0 if still else scene.beat, 0.0 if still else scene.pulse,
        scene.energy * (not still), max(frame.mood.cheer, CHEER_OF_A_STREAK * frame.heat) * (not still),
        frame.heat * (0.4 if still else 1.0), 0.0, 0.0, 0.0,
        *low, *high, *_colours(venue.key_light, *venue.side_lights),
    )  # fmt: skip
    frame.view.settings.write(pack(f"{len(numbers)}f", *numbers))
    frame.view.settings.bind_to_uniform_block(0)
