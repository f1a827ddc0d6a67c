"""This module draws the room, the performer and the yo-yos."""

from collections.abc import Iterator
from math import sqrt

import numpy as np
from arcade.gl import Program
from numpy.typing import NDArray

from systems.physics.stage_places import axis_of
from systems.rendering.clickers import clicks_shown
from systems.rendering.flat.palette import from_hex
from systems.rendering.frame import Frame
from systems.rendering.solids.lighting import air_of
from systems.rendering.targets import SHADOW_UNIT, clear_depth, clear_to
from systems.rendering.view import BONES_BLOCK

SECOND_COLOUR = "#ff9a3c"  # A second yo-yo has its own colour, or two that hang together would look like one.
OBLIQUE = 0.3  # rad by which a yo-yo is turned from face-on, or its gap could never be seen
BLURRING_SPIN = 250.0  # rad/s at which the flashes on its face have become a ring
CONFETTI, CONFETTI_FROM = 60, 0.45  # pieces, and the heat at which the first appears


def _products() -> NDArray[np.float64]:
    """Return the table that maps a rotation's nine entries, and 1, to four times each product of quaternion parts."""
    table = np.zeros((10, 4, 4))
    table[9] = np.eye(4)
    for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        table[4 * i] = np.diag([1.0 if part in (i, 3) else -1.0 for part in range(4)])
        for entry, sign in ((3 * j + k, 1), (3 * k + j, -1)):
            table[entry, j, k] = table[entry, k, j] = 1
            table[entry, i, 3] = table[entry, 3, i] = sign
    return table.reshape(10, 16)


PRODUCTS = _products()


def quaternions(axes: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return each rotation as x, y, z, w. It is read from the row of its largest part, which is never near zero."""
    products = (axes.reshape(-1, 9) @ PRODUCTS[:9] + PRODUCTS[9]).reshape(-1, 4, 4)
    rows = products[np.arange(len(axes)), products.diagonal(axis1=1, axis2=2).argmax(axis=1)]
    return np.asarray(rows / np.sqrt((rows * rows).sum(axis=1, keepdims=True)))


def cast_shadows(frame: Frame, is_empty: bool = False) -> None:
    if frame.view.quality.has_shadows:
        shadows = frame.view.shadows()
        with shadows.activate():
            clear_depth()
            if not is_empty:
                draw_performer(frame, is_casting=True)
                draw_yoyos(frame, is_casting=True)
        assert shadows.depth_attachment is not None
        shadows.depth_attachment.use(SHADOW_UNIT)


def clear_shadows(frame: Frame) -> None:
    cast_shadows(frame, is_empty=True)


def reset_depth(_: Frame) -> None:
    clear_depth()


def draw_sky(frame: Frame) -> None:
    clear_to(air_of(frame.look.venue.air)[1])
    frame.view.context.enable_only()
    frame.view.sky.render(frame.view.program("sky"))


def draw_scenery(frame: Frame) -> None:
    view, context = frame.view, frame.view.context
    context.enable_only(context.DEPTH_TEST, context.CULL_FACE)
    if judges := frame.look.venue.judges:
        view.judges(judges, clicks_shown(frame.scene, frame.still)).render(view.program("scenery"))
    view.scenery(frame.look.venue).render(view.program("scenery"))


def draw_confetti(frame: Frame) -> None:
    if frame.heat > CONFETTI_FROM and not frame.still:
        view = frame.view
        view.context.enable_only(view.context.DEPTH_TEST)
        view.confetti.render(view.program("confetti"), instances=CONFETTI)


def _passes(frame: Frame, name: str, is_casting: bool) -> Iterator[Program]:
    """Yield the programs that draw a solid: one for its colours, and then one for its outline, from its back faces."""
    view, context = frame.view, frame.view.context
    context.enable_only(context.DEPTH_TEST, context.CULL_FACE)
    if is_casting:
        yield view.program(name, "CASTING")
        return
    yield view.program(name)
    context.cull_face = "front"
    try:
        yield view.program(name, "OUTLINE")
    finally:
        context.cull_face = "back"


def draw_performer(frame: Frame, is_casting: bool = False) -> None:
    bones = frame.posture.bones
    geometry, below_the_neck = frame.view.performer(frame.look.outfit, frame.figure)
    table = np.zeros((len(bones), 8), "f4")
    table[:, :4], table[:, 4:7] = quaternions(bones[:, 1:]), bones[:, 0]
    frame.view.bones.write(table.tobytes())
    frame.view.bones.bind_to_uniform_block(BONES_BLOCK)
    for program in _passes(frame, "performer", is_casting):
        geometry.render(program, vertices=below_the_neck if frame.camera.name == "first-person" else None)


def draw_yoyos(frame: Frame, is_casting: bool = False) -> None:
    view, scene = frame.view, frame.scene
    gear, outfit = scene.gear, frame.look.outfit
    string = from_hex(outfit.string_colour)[:3]
    for number, (yoyo, place) in enumerate(zip(scene.pose.yoyos, frame.posture.yoyos, strict=True)):
        axis = axis_of(yoyo, -OBLIQUE * yoyo.sense)
        coil = sqrt(gear.axle_radius**2 + (gear.coil_radius**2 - gear.axle_radius**2) * yoyo.wound) + 0.0005
        geometry = view.yoyo((frame.figure, number), scene.model, SECOND_COLOUR if number else outfit.yoyo_colour)
        for program in _passes(frame, "yoyo", is_casting):
            program["middle"], program["coil"] = place, (*string, coil)
            program["size"] = frame.enlargement(number)
            program["axis"] = axis
            program.set_uniform_safe("spin", (view.angle, min(1.0, abs(yoyo.spin) / BLURRING_SPIN), gear.radius))
            geometry.render(program, instances=2)
