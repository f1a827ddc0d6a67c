"""The rendering system: one Scene, from the back wall to the crowd."""

from math import exp, pi, sin, tanh

from arcade.gl import Context
from pyglet import gl

from components.pose import Pose, YoyoPose
from components.yoyo import OUT
from systems.rendering.camera import Camera
from systems.rendering.canvas import Canvas
from systems.rendering.effects import draw_bursts, draw_trail
from systems.rendering.figure import Figure, body_for
from systems.rendering.hall import Hall, draw_boards, draw_crowd, draw_light_wall
from systems.rendering.palette import CYAN, INK, NIGHT, Colour, blend, faded, from_hex
from systems.rendering.scene import Look, Scene
from systems.rendering.string_line import pegs_of, runs_of
from systems.rendering.yoyo_mesh import YoyoMesh

FINGER_RADIUS = 0.0095  # m
WEIGHT_RADIUS = 0.011  # m
SECOND_COLOUR = "#ff9a3c"  # or two yo-yos that hang together would look like one
SHOWN_SPIN = 22.0  # rad/s; any faster would only strobe at 60 frames a second


class StageView:
    """It keeps only what eases from frame to frame: which way the performer faces, and the flashes' angle."""

    def __init__(self, context: Context) -> None:
        self._hall, self._meshes = Hall(context), (YoyoMesh(context), YoyoMesh(context))
        self._facing = self._angle = 0.0

    def ease(self, pose: Pose, seconds: float, speed: float = 1.0) -> None:
        yoyo = pose.yoyos[0]
        wanted = yoyo.sense if yoyo.front else 0
        self._facing += (wanted - self._facing) * (1 - exp(-10 * seconds))
        self._angle = (self._angle + SHOWN_SPIN * tanh(yoyo.spin / (4 * SHOWN_SPIN)) * seconds * speed) % (2 * pi)

    def draw_hall(self, canvas: Canvas, camera: Camera, scene: Scene, look: Look, dimmed: float = 0.0) -> None:
        self._hall.draw(canvas, camera, scene, look.reduced_motion, dimmed)

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene, look: Look) -> None:
        still, string = look.reduced_motion, from_hex(look.string_colour)
        self.draw_hall(canvas, camera, scene, look)
        draw_light_wall(canvas, camera, scene, still)
        draw_boards(canvas, camera, scene, still)
        bounce = 0.0 if still else 0.012 * scene.energy * (1 - abs(sin(pi * scene.beat)))
        figure = Figure(canvas, camera, scene.pose, body_for(scene.pose, self._facing, bounce))
        figure.draw(scene.floor)
        if scene.ghost is not None:
            _draw_ghost(canvas, camera, scene, scene.ghost)
        if not still:
            draw_trail(canvas, camera, scene, from_hex(look.yoyo_colour or scene.model.parts[0].colour))
        canvas.flush()
        for yoyo, mesh, colour in zip(scene.pose.yoyos, self._meshes, (look.yoyo_colour, SECOND_COLOUR), strict=False):
            mesh.prepare(scene.model, colour)
            self._draw_yoyo(canvas, camera, scene, yoyo, mesh, string, figure.hand_size)
        figure.draw_fingertips()
        draw_bursts(canvas, camera, scene, still)
        draw_crowd(canvas, camera, scene, still)

    def _draw_yoyo(
        self,
        canvas: Canvas,
        camera: Camera,
        scene: Scene,
        yoyo: YoyoPose,
        mesh: YoyoMesh,
        string: Colour,
        hand_size: float,
    ) -> None:
        size = camera.zoom * camera.enlargement
        # Enlarged, it would sink into the floor, so it is drawn where its rim would touch.
        x, y = camera.project(yoyo.x, max(yoyo.y, scene.floor + scene.gear.radius * camera.enlargement))
        _clear_depth(canvas, x, y, 0.08 * size)
        mesh.draw_half(canvas, yoyo, scene.gear, (x, y, size), self._angle, string, near=False)
        if yoyo.state == OUT:
            width = 1.6 + camera.zoom / 420
            pegs = pegs_of(
                scene.pose,
                yoyo,
                FINGER_RADIUS * hand_size,
                scene.gear.axle_radius * camera.enlargement,
                1.5 * width / camera.zoom,
            )
            for number, run in enumerate(runs_of(pegs, yoyo.slack)):
                # A dark edge and a paler tint for each later run keep apart those that lie together.
                points = [camera.project(*point) for point in run]
                canvas.polyline(points, width + 1.8, faded(NIGHT, 0.75))
                canvas.polyline(points, width, blend(string, INK, 0.7) if number % 2 else string)
            if scene.has_weight:
                weight, radius = camera.project(*pegs[0][:2]), WEIGHT_RADIUS * size
                canvas.limb(weight, weight, radius, radius, INK, faded(CYAN, 0.7))
            canvas.flush()
        mesh.draw_half(canvas, yoyo, scene.gear, (x, y, size), self._angle, string, near=True)


def _clear_depth(canvas: Canvas, x: float, y: float, reach: float) -> None:
    """Only round the yo-yo: clearing the whole depth buffer would cost software GL a millisecond."""
    side = round(2 * reach * canvas.scale)
    gl.glScissor(round((x - reach) * canvas.scale), round(canvas.view[1] - (y + reach) * canvas.scale), side, side)
    gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
    gl.glScissor(0, 0, round(canvas.view[0]), round(canvas.view[1]))


def _draw_ghost(canvas: Canvas, camera: Camera, scene: Scene, ghost: Pose) -> None:
    colour = faded(CYAN, 0.55)
    for hand in ghost.hands:
        canvas.arc(camera.project(hand.x, hand.y), 0.035 * camera.zoom, 2.5, colour)
    for yoyo in ghost.yoyos:
        canvas.arc(camera.project(yoyo.x, yoyo.y), scene.gear.radius * camera.enlargement * camera.zoom, 3, colour)
        for run in (
            runs_of(pegs_of(ghost, yoyo, FINGER_RADIUS, scene.gear.axle_radius), yoyo.slack)
            if yoyo.state == OUT
            else ()
        ):
            canvas.polyline([camera.project(*point) for point in run], 1.5, colour)
