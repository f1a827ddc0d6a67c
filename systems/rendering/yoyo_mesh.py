"""Draws a lit yo-yo, one half at a time, so that the string can be drawn between them."""

from math import cos, sin, sqrt

from arcade.gl import BufferDescription, Context, Geometry

from components.definitions.gear import YoyoModel
from components.pose import YoyoPose
from components.yoyo import Gear
from systems.rendering.canvas import Canvas, load_program
from systems.rendering.lathe import half_mesh
from systems.rendering.palette import Colour

OBLIQUE = 0.62  # rad by which it is turned from face-on, or the gap could never be seen
BLURRING_SPIN = 250.0  # rad/s at which the flashes on its face have become a ring


class YoyoMesh:
    def __init__(self, context: Context) -> None:
        self._context, self._program = context, load_program(context, "yoyo")
        self._made_for: tuple[YoyoModel, str | None] | None = None
        self._geometry: Geometry | None = None

    def prepare(self, model: YoyoModel, colour: str | None) -> None:
        if self._made_for != (model, colour):
            buffer = self._context.buffer(data=half_mesh(model, colour).tobytes())
            self._geometry = self._context.geometry(
                [BufferDescription(buffer, "3f 3f 4f", ["position", "normal", "material"])]
            )
            self._made_for = (model, colour)

    def draw_half(
        self,
        canvas: Canvas,
        yoyo: YoyoPose,
        gear: Gear,
        place: tuple[float, float, float],
        angle: float,
        string: Colour,
        near: bool,
    ) -> None:
        """`place` is where on the canvas, and units in a metre."""
        assert self._geometry is not None
        turn, lean = yoyo.yaw + OBLIQUE, yoyo.lean + 0.12
        axis = (sin(turn) * cos(lean), sin(lean), cos(turn) * cos(lean))
        way = 1 if (axis[2] >= 0) == near else -1
        coil = sqrt(gear.axle_radius**2 + (gear.coil_radius**2 - gear.axle_radius**2) * yoyo.wound) + 0.0005
        program = self._program
        program["view"], program["place"] = canvas.view, place
        program["axis"] = (way * axis[0], way * axis[1], way * axis[2])
        program["coil"] = (*string[:3], coil)
        program["spin"] = (way * angle, min(1.0, abs(yoyo.spin) / BLURRING_SPIN), gear.radius)
        with self._context.enabled_only(self._context.DEPTH_TEST, self._context.CULL_FACE):
            self._geometry.render(program)
