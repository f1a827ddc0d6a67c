"""This module draws the strings, the trails and the counterweight, all as one triangle strip."""

from collections.abc import Sequence
from math import cos, pi, sin

from pyglet import gl

from components.yoyo import OUT
from systems.physics.slack_animation import stretched
from systems.physics.stage_places import finger_places, yoyo_place
from systems.rendering.flat.palette import CYAN, INK, NIGHT, PAPER, Colour, blend, faded, from_hex
from systems.rendering.frame import ENLARGED, Frame
from systems.rendering.rig.body import BEHIND
from systems.rendering.rig.skeleton import NUMBERS
from systems.rendering.solids.afterimage import afterimage_of
from systems.rendering.solids.flourishes import bursts, trail
from systems.rendering.solids.onlookers import places_taken
from systems.rendering.solids.strands import FINGER_RADIUS, strands_of
from systems.rendering.solids.string_line import lines_of, pegs_of, plain_seats
from systems.rendering.solids.strips import strip
from systems.rendering.vectors import Vector, along, mixed

STRING_RADIUS, PICKED_RADIUS, WEIGHT_RADIUS = 0.0018, 0.003, 0.011  # m
THIN_COVER = 0.035  # m. String stays hidden behind anything thinner, such as a finger or half a yo-yo.
ROUND = [(cos(step * pi / 6), sin(step * pi / 6)) for step in range(7)]  # places along a disc, and its widths there


def _cord(points: Sequence[Vector], radius: float, colour: Colour) -> bytes:
    return strip(points, [radius] * len(points), colour)


def _oval(frame: Frame, x: float, z: float, reach: float) -> bytes:
    """Return a flat oval on the floor, which stands in for a shadow. It has `reach` metres to each side."""
    points = [along((x, frame.scene.floor + 0.02, z), frame.lens.axes[0], reach * aside) for aside, _ in ROUND]
    return strip(points, [0.04 * width for _, width in ROUND], faded(NIGHT, 0.3), False, 0.01)


def _own_shadow(frame: Frame) -> bytes:
    (x, _, z), (other_x, _, other_z) = (frame.posture.bones[NUMBERS[f"foot.{side}"], 0].tolist() for side in (0, 1))
    return _oval(frame, (x + other_x) / 2, (z + other_z) / 2, abs(x - other_x) / 2 + 0.22)


def shadow_aside(frame: Frame, place: tuple[float, float, float]) -> bytes:
    """Return the shadow of somebody who waits at a place, which is given as `draw_aside` takes it."""
    x, z, yaw = place
    return _oval(frame, x - BEHIND * sin(yaw), z - BEHIND * cos(yaw), 0.42)


def _string(frame: Frame, number: int) -> bytes:
    """Return a string's ribbons. Every second run is paler, and the one about to be caught is thick and bright."""
    scene, posture, colour = frame.scene, frame.posture, from_hex(frame.look.outfit.string_colour)
    yoyo, places = scene.pose.yoyos[number], posture.yoyos
    runs, knot = strands_of(scene.pose, yoyo, scene.drapes[number], posture.hands, places, scene.gear.axle_radius)
    picked = scene.catching - 1 if scene.catching > 0 else len(runs) - 1 + scene.catching if scene.catching else None
    vertices = _cord(knot, STRING_RADIUS, colour) if knot else b""
    afterimage, strength = afterimage_of(scene, number)
    if strength:
        line = stretched(afterimage, runs[0][0], runs[-1][-1])
        vertices += strip(line, [STRING_RADIUS] * len(line), faded(blend(colour, PAPER, 0.45), 0.8 * strength))
    for index, run in enumerate(runs):
        if index == picked and not yoyo.rope:
            vertices += _cord(run, PICKED_RADIUS, CYAN if min(colour) > 0.8 else PAPER)
        else:
            vertices += _cord(run, STRING_RADIUS, blend(colour, PAPER, 0.45) if index % 2 else colour)
    if scene.has_weight:
        x, y, z = mixed(runs[0][0], posture.hands[yoyo.hand].palm, 0.6 * bool(knot))
        ball = [(x, y + WEIGHT_RADIUS * height, z) for height, _ in ROUND]
        vertices += strip(ball, [WEIGHT_RADIUS * width for _, width in ROUND], PAPER)
    return vertices


def draw_strings(frame: Frame) -> None:
    """Draw the trails, bursts and strings. Hands hide them, but they do not hide each other."""
    view, yoyos = frame.view, frame.scene.pose.yoyos
    vertices = b"".join(trail(frame, number) for number in range(len(yoyos))) + bursts(frame)
    vertices += b"" if view.quality.has_shadows else _own_shadow(frame)
    vertices += b"".join(shadow_aside(frame, place) for place in places_taken(frame))
    for number, yoyo in enumerate(yoyos):
        vertices += _string(frame, number) if yoyo.state == OUT else b""
    draw_ribbons(frame, vertices)


def draw_hidden_strings(frame: Frame) -> None:
    """Show faintly the string that a raised arm or leg hides. The lowest quality leaves this out."""
    scene, posture, figure = frame.scene, frame.posture, frame.scene.pose.figure
    share = max(figure.right_arm, figure.left_arm, figure.right_leg, figure.left_leg)
    if not (share and frame.view.quality.samples):
        return
    colour, vertices = faded(from_hex(frame.look.outfit.string_colour), 0.55 * share), b""
    for yoyo, drape in zip(scene.pose.yoyos, scene.drapes, strict=True):
        if yoyo.state == OUT:
            runs, _ = strands_of(scene.pose, yoyo, drape, posture.hands, posture.yoyos, scene.gear.axle_radius)
            vertices += b"".join(strip(run, [STRING_RADIUS] * len(run), colour, False, -THIN_COVER) for run in runs)
    gl.glDepthFunc(gl.GL_GREATER)
    draw_ribbons(frame, vertices)
    gl.glDepthFunc(gl.GL_LESS)


def draw_ribbons(frame: Frame, vertices: bytes) -> None:
    if vertices:
        view = frame.view
        gl.glDepthMask(gl.GL_FALSE)
        view.context.enable_only(view.context.DEPTH_TEST, view.context.BLEND)
        view.draw_ribbon(vertices)
        gl.glDepthMask(gl.GL_TRUE)


def draw_ghost(frame: Frame, is_inked: bool = False) -> None:
    """Draw the ghost faintly, or else outlined, for a lesson in which it is the thing to watch."""
    canvas, lens, scene, ghost = frame.canvas, frame.lens, frame.scene, frame.scene.ghost
    if ghost is None:
        return
    strokes = ((3.0, NIGHT), (0.5, INK)) if is_inked else ((0.0, faded(CYAN, 0.55)),)  # (extra width, colour)

    def ring(place: Vector, radius: float, width: float) -> None:
        for extra, colour in strokes:
            canvas.arc(lens.project(*place), radius * lens.zoom_at((0.0, 0.0, place[2])), width + extra, colour)

    for finger in () if is_inked else finger_places(ghost):
        ring(finger, 0.025, 2.5)
    for yoyo in ghost.yoyos:
        ring(yoyo_place(yoyo), scene.gear.radius * (ENLARGED if is_inked else 1), 3)
        if yoyo.state == OUT:
            pegs = pegs_of(ghost, yoyo, FINGER_RADIUS, scene.gear.axle_radius)
            for line in lines_of(yoyo, pegs, plain_seats(ghost, yoyo)):
                for extra, colour in strokes:
                    canvas.polyline([lens.project(*point) for point in line], 1.5 + extra, colour)
