"""The view keeps what outlasts a frame: shaders, meshes, the way the performer faces and the yo-yo's shown angle."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import exp, pi, tanh
from typing import Any, TypeVar

import numpy as np
from arcade.gl import Buffer, BufferDescription, Context, Framebuffer, Geometry, Program
from msgspec.msgpack import decode, encode
from numpy.typing import NDArray

from components.definitions.gear import YoyoModel
from components.definitions.looks import Judges, Outfit, Venue
from components.pose import Pose
from systems.rendering.programs import geometry_of, load_program
from systems.rendering.quality import LEVELS
from systems.rendering.sculpting.head import face
from systems.rendering.sculpting.judges import Poses, judges_of
from systems.rendering.sculpting.lathe import half_mesh
from systems.rendering.sculpting.loft import Mesh
from systems.rendering.sculpting.performer import sculpted
from systems.rendering.sculpting.scenery import QUAD, scenery_of
from systems.rendering.sculpting.sky import sky_mesh
from systems.rendering.targets import SHADOW_UNIT, Smoothed, shadow_map

SHOWN_SPIN = 22.0  # rad/s; any faster would only strobe at 60 frames a second
BUST = -1  # the number of the figure that sits for a portrait
BONES_BLOCK = 1  # the binding point of the skeleton's uniform block
RIBBON_VERTEX = 52  # bytes
T = TypeVar("T")
SCENERY = ("3f 4f 3f 3f", ["position", "offsets", "colour", "manner"])


# Going from a menu to a stage and back would otherwise build both again. Entries are keyed by their bytes.
@lru_cache(maxsize=4)
def _sculpted(outfit: bytes, detail: float) -> tuple[Mesh, int]:
    return sculpted(decode(outfit, type=Outfit), detail)


@lru_cache(maxsize=4)
def _scenery(venue: bytes) -> NDArray[np.float32]:
    return scenery_of(decode(venue, type=Venue))


class StageView:
    def __init__(self, context: Context) -> None:
        self.context, self.quality = context, LEVELS["low"]
        self.turn = self.angle = 0.0
        self._programs: dict[tuple[str, ...], Program] = {}
        self._kept: dict[Hashable, tuple[object, Any]] = {}
        self._smoothed: Smoothed | None = None
        self.settings = context.buffer(reserve=512, usage="stream")  # the Stage block, which every shader shares
        self.bones = context.buffer(reserve=4096, usage="stream")  # the Bones block, for up to 128 of them
        self._ribbons = context.buffer(reserve=1024 * RIBBON_VERTEX, usage="stream")
        ribbon = BufferDescription(self._ribbons, "4f 4f 4f 1f", ["spine", "heading", "colour", "sunk"])
        self._ribbon = context.geometry([ribbon], mode=context.TRIANGLE_STRIP)
        self.sky = geometry_of(context, sky_mesh(), "4f", ["corner"])
        self.confetti = geometry_of(context, QUAD, "2f", ["corner"])

    def ease(self, pose: Pose, seconds: float, speed: float = 1.0) -> None:
        yoyo = pose.yoyos[0]
        self.turn += (yoyo.sense * yoyo.front - self.turn) * (1 - exp(-8 * seconds))
        self.angle = (self.angle + SHOWN_SPIN * tanh(yoyo.spin / (4 * SHOWN_SPIN)) * seconds * speed) % (2 * pi)

    def program(self, name: str, *switches: str) -> Program:
        key = (name, *switches, *self.quality.switches)
        if key not in self._programs:
            self._programs[key] = load_program(self.context, *key)
            self._programs[key].set_uniform_safe("shadow_map", SHADOW_UNIT)
            self._programs[key].set_uniform_safe("Bones", BONES_BLOCK)
        return self._programs[key]

    def _keep(self, slot: Hashable, made_for: object, make: Callable[[], T]) -> T:
        """Return a slot's object, remade if `made_for` has changed. The old object is dropped, to save memory."""
        if slot not in self._kept or self._kept[slot][0] != made_for:
            self._kept[slot] = (made_for, make())
        kept: T = self._kept[slot][1]
        return kept

    def performer(self, outfit: Outfit, figure: int = 0) -> tuple[Geometry, int]:
        """Return the performer's geometry, and the number of indices that come before the head's."""

        def make() -> tuple[Geometry, int]:
            detail = self.quality.detail
            made = sculpted(outfit, detail, is_bust=True) if figure == BUST else _sculpted(encode(outfit), detail)
            mesh, below_the_neck = made
            fields = ["position", "normal", "colour", "finish", "joint"]
            geometry = geometry_of(self.context, mesh.vertices, "3f 3f 3f 2f 3f", fields, mesh.triangles)
            return geometry, 3 * below_the_neck

        return self._keep(("performer", figure), (outfit, self.quality), make)

    def face(self, outfit: Outfit, figure: int = 0) -> Geometry:
        def make() -> Geometry:
            return geometry_of(self.context, face(outfit, self.quality.detail), "3f", ["position"])

        return self._keep(("face", figure), (outfit.build, self.quality), make)

    def scenery(self, venue: Venue) -> Geometry:
        return self._keep("scenery", venue, lambda: geometry_of(self.context, _scenery(encode(venue)), *SCENERY))

    def judges(self, judges: Judges, clicks: tuple[int, ...]) -> Geometry:
        """Return the judges' geometry, posed for each seat's click. A change of pose rewrites only the indices."""

        def make() -> tuple[list[Poses], Buffer, Geometry]:
            vertices, seats = judges_of(judges)
            room = sum(max(map(len, poses.values())) for poses in seats)
            indices = self.context.buffer(reserve=room, usage="dynamic")
            described = BufferDescription(self.context.buffer(data=vertices), *SCENERY)
            return seats, indices, self.context.geometry([described], index_buffer=indices)

        seats, indices, geometry = self._keep("judges", judges, make)

        def pose() -> None:
            data = b"".join(poses[click] for poses, click in zip(seats, clicks, strict=True))
            indices.write(data)
            geometry.num_vertices = len(data) // 4

        self._keep("clicks", (judges, clicks), pose)
        return geometry

    def yoyo(self, number: tuple[int, int], model: YoyoModel, colour: str | None) -> Geometry:
        def make() -> Geometry:
            mesh = half_mesh(model, colour, round(22 * self.quality.detail))
            return geometry_of(self.context, mesh, "3f 3f 4f", ["position", "normal", "material"])

        return self._keep(("yoyo", number), (model, colour, self.quality), make)

    def smoothed(self, size: tuple[int, int]) -> Smoothed:
        if self._smoothed is None or self._smoothed.size != size:
            if self._smoothed is not None:
                self._smoothed.release()
            self._smoothed = Smoothed(self.context, size, self.quality.samples)
        return self._smoothed

    def shadows(self) -> Framebuffer:
        return self._keep("shadows", None, lambda: shadow_map(self.context))

    def draw_ribbon(self, data: bytes) -> None:
        self._ribbons.orphan(size=max(len(data), self._ribbons.size))
        self._ribbons.write(data)
        self._ribbon.render(self.program("ribbon"), vertices=len(data) // RIBBON_VERTEX)
