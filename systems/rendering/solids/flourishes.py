"""This module builds the trail and the bursts. They are sunk behind the hands and the yo-yo, and never cover them."""

from itertools import takewhile
from math import cos, dist, pi, sin

from components.events import EventKind, Missed, PhysicsEvent
from components.yoyo import HELD
from systems.physics.stage_places import yoyo_place
from systems.rendering.flat.palette import BAD, CYAN, GOLD, GOOD, PAPER, Colour, blend, faded, from_hex
from systems.rendering.frame import Frame
from systems.rendering.scene import FLIGHT_TICKS
from systems.rendering.solids.stage import SECOND_COLOUR
from systems.rendering.solids.strips import strip
from systems.rendering.vectors import Vector, along

SUNK = 0.17  # m, which is further back than a hand and nearer than the chest
LEAST_STEP = 0.012  # m between the points of a trail, or a yo-yo that hangs would scribble
ROUGH = 0.3  # roughness above which a landing is shown as rough
MISS_SECONDS, PERFECT_SECONDS = 0.35, 0.3
EVENT_SECONDS = 0.18  # s. A small burst that lingered would look like dirt on the clothes.
LEAST_BURST = 15.0  # units of radius that a burst starts from, so that it shows in a wide shot
PERFECT = from_hex("#ffb52e")  # A burst in the lane's own yellow would be taken for string.
BURSTS = {
    EventKind.MOUNTED: GOOD,
    EventKind.BOUND: CYAN,
    EventKind.TUGGED: CYAN,
    EventKind.RETURNED: PAPER,
    EventKind.BONKED: GOLD,
    EventKind.GROUNDED: GOLD,
    EventKind.SLIPPED: BAD,
    EventKind.SPEARED: GOOD,
    EventKind.HOOKED: CYAN,
    EventKind.KNOTTED: BAD,
    EventKind.REJECTED: CYAN,
}


def trail(frame: Frame, number: int) -> bytes:
    """Return a brush stroke along the last half second of a yo-yo's flight. It has no outline, unlike the string."""
    scene = frame.scene
    if frame.still or scene.pose.yoyos[number].state == HELD:
        return b""
    points, shares = [frame.posture.yoyos[number]], [1.0]
    earlier = takewhile(lambda yoyo: yoyo.state != HELD, (pose.yoyos[number] for pose in scene.flight[-3::-2]))
    nudge = points[0][2] - yoyo_place(scene.pose.yoyos[number])[2]  # by which the picture has moved the yo-yo
    for step, (x, y, z) in enumerate(map(yoyo_place, earlier), 1):
        if dist(point := (x, y, z + nudge), points[-1]) > LEAST_STEP:
            points.append(point)
            shares.append(1 - 2 * step / FLIGHT_TICKS)
    if len(points) < 4:
        return b""
    colour = from_hex(SECOND_COLOUR if number else frame.look.outfit.yoyo_colour or scene.model.parts[0].colour)
    radii = [scene.gear.radius * (0.25 * share + (0.4 + 0.2 * frame.heat) * share**5) for share in shares[:-1]]
    return strip(points, [*radii, 0.0], faded(blend(colour, PAPER, 0.35), 0.55), False, SUNK)


def _spikes(
    frame: Frame,
    middle: Vector,
    count: int,
    span: tuple[float, float],
    width: float,
    colour: Colour,
    stagger: float = 0,
) -> bytes:
    """Return a ring of spikes. Sizes are in radii of the yo-yo, and every second spike is shorter by `stagger`."""
    right, up, _ = frame.lens.axes
    unit = max(frame.scene.gear.radius, LEAST_BURST / frame.lens.zoom_at(middle))
    vertices = b""
    for spike in range(count):
        angle, near = 2 * pi * (spike + 0.5) / count, span[0]
        far = span[1] - (span[1] - near) * stagger * (spike % 2)
        way = along(along((0.0, 0.0, 0.0), right, unit * cos(angle)), up, unit * sin(angle))
        points = [along(middle, way, reach) for reach in (near, 0.7 * near + 0.3 * far, far)]
        vertices += strip(points, (0.0, width * unit, 0.0), colour, True, SUNK)
    return vertices


def bursts(frame: Frame) -> bytes:
    """Return the marks of a perfect note, or else of the newest event, and of a miss. Reduced motion stills them."""
    vertices = b""
    if frame.cues is not None and (done := frame.cues.since_perfect / PERFECT_SECONDS) < 1:
        spread = 0.2 if frame.still else 1 - (1 - done) ** 3
        span, width = (1.1 + 1.3 * spread**4, 2.4 + 1.4 * spread), 0.2 if frame.still else 0.36 * (1 - done * done)
        vertices = _spikes(
            frame, frame.posture.yoyos[0], 10, span, width, faded(PERFECT, min(1.0, 5 * (1 - done))), 0.35
        )
    for age, (tick, x, y, event) in frame.scene.recent(MISS_SECONDS):
        done = age / (MISS_SECONDS if isinstance(event, Missed) else EVENT_SECONDS)
        alpha, spread = min(1.0, 4 * (1 - done)), 0.4 if frame.still else 1 - (1 - done) ** 3
        if isinstance(event, Missed):
            return _spikes(frame, frame.scene.past.on_stage(tick, x, y), 4, (0.3, 2.6), 0.36, faded(BAD, alpha))
        if not vertices and done < 1 and isinstance(event, PhysicsEvent) and event.kind in BURSTS:
            colour = GOLD if event.kind == EventKind.MOUNTED and event.value > ROUGH else BURSTS[event.kind]
            span = (1.1 + 0.5 * spread, 2.1 + 0.8 * spread)
            yoyos = frame.posture.yoyos  # A burst stays round a lone yo-yo. With two, it marks the event's place.
            middle = yoyos[0] if len(yoyos) == 1 else frame.scene.past.on_stage(tick, x, y)
            vertices = _spikes(frame, middle, 6, span, 0.22 * (1 - 0.25 * spread), faded(colour, alpha))
    return vertices
