"""Portraits are pictures of a head and shoulders, rendered once from an outfit and then kept."""

from collections.abc import Sequence
from copy import copy

from arcade.gl import Texture2D
from msgspec.msgpack import encode
from PIL import Image
from pyglet import gl

from components.vector import ZERO, Vec
from components.yoyo import OUT
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import OUTLINE, Canvas
from systems.rendering.flat.layout import Point
from systems.rendering.flat.palette import NIGHT, PAPER, Colour, blend, from_hex
from systems.rendering.frame import Frame
from systems.rendering.lens import looking, orbiting
from systems.rendering.scene import Look, Scene
from systems.rendering.schedule import FIGURE, render
from systems.rendering.solids.stage import draw_yoyos
from systems.rendering.view import BUST, StageView

PIXELS, UNITS = 384, 192  # along a side; there are more pixels than are shown, which smooths the edges
SPAN, DISTANCE, BEARING = 0.47, 1.6, 0.25  # m that a side shows, m to the camera, and rad round from the front
HANDS = (Vec(-0.3, -0.3), Vec(0.3, -0.3))  # m; these are out of the picture
WATCHED = Vec(0.05, 0.46)  # m; the performer watches the yo-yo, so one that is not drawn hangs before their eyes
SYSTEMS = tuple(system for system in FIGURE if system is not draw_yoyos)
MOST_KEPT = 64


def posed(scene: Scene, places: Sequence[Vec]) -> Scene:
    """Return the scene with the hands at these places, and the yo-yos in them."""
    pose = scene.pose
    pairs = zip(pose.hands, places, strict=True)
    hands = tuple(hand._replace(position=place, thumb_offset=ZERO) for hand, place in pairs)
    yoyos = tuple(each._replace(position=hands[each.hand].position) for each in pose.yoyos)
    pose = pose._replace(hands=hands, yoyos=yoyos)
    return scene._replace(pose=pose, trail=[pose] * 2)


def _ground(look: Look) -> Colour:
    return blend(from_hex(look.outfit.trim_colour), PAPER, 0.55)


def _add_mipmaps(texture: Texture2D, image: Image.Image) -> None:
    """Halve the picture down to one pixel. Software OpenGL would stall for 80 ms to compile a shader that does so."""
    texture.use(0)
    for level in range(1, PIXELS.bit_length()):
        side = PIXELS >> level
        image = image.reduce(image.width // side)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D, level, gl.GL_RGBA8, side, side, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, image.tobytes()
        )


class Portraits:
    def __init__(self, canvas: Canvas, view: StageView, scene: Scene) -> None:
        """`scene` is any in which the performer stands at rest."""
        pose = posed(scene, HANDS).pose
        pose = pose._replace(yoyos=tuple(each._replace(position=WATCHED, state=OUT) for each in pose.yoyos))
        self._canvas, self._view = canvas, view
        self._scene = scene._replace(pose=pose, trail=[pose] * 2, moments=(), energy=0.0)
        self._kept: dict[bytes, Texture2D] = {}
        self.wanted: dict[bytes, Look] = {}  # the portraits that the last frame asked for and that were not ready

    def draw(self, look: Look, at: Point, radius: float, rim: Colour = PAPER) -> None:
        """Draw a portrait in a round frame. The frame is empty until `render_next` has come to it."""
        canvas, key, inner = self._canvas, encode(look.outfit), 0.92 * radius - OUTLINE - 1.5
        canvas.inked_disc(at, radius, rim, radius / 16)
        canvas.disc(at, inner + 1.5, NIGHT)
        if key in self._kept:
            canvas.round_picture(self._kept[key], at, inner)
        else:
            canvas.disc(at, inner, _ground(look))
            self.wanted[key] = look

    def render_next(self) -> None:
        """Render one of the wanted portraits. Each needs a new mesh, so a frame has time for only one."""
        for key, look in list(self.wanted.items())[:1]:
            self._kept = dict(list(self._kept.items())[1 - MOST_KEPT :]) | {key: self._rendered(look)}
        self.wanted = {}

    def _rendered(self, look: Look) -> Texture2D:
        context, size, sheet = self._view.context, (PIXELS, PIXELS), copy(self._canvas)
        sheet.width = sheet.height = UNITS
        sheet.scale, sheet.view = PIXELS / UNITS, (*size, PIXELS / UNITS)
        frame = Frame(sheet, self._view, Camera("wide"), self._scene, look._replace(reduced_motion=True), figure=BUST)
        frame.mood = frame.mood._replace(delight=0.45, blink=0.0)
        turn, self._view.turn = self._view.turn, 0.0
        x, y, z = frame.posture.eyes
        face = (x, y - 0.01, z - 0.05)
        frame.lens = looking(orbiting(face, BEARING, 0.0, DISTANCE), face, UNITS * DISTANCE / SPAN, (UNITS / 2,) * 2)
        texture = context.texture(size, wrap_x=context.CLAMP_TO_EDGE, wrap_y=context.CLAMP_TO_EDGE)
        target = context.framebuffer(color_attachments=[texture], depth_attachment=context.depth_texture(size))
        with target.activate():
            target.clear(color_normalized=_ground(look))
            render(frame, SYSTEMS)
        self._view.turn = turn
        _add_mipmaps(texture, Image.frombytes("RGBX", size, target.read(components=4)))
        texture.filter = context.LINEAR_MIPMAP_LINEAR, context.LINEAR
        return texture
