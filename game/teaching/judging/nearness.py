"""How far a step of a script is from its end, roughly, in string lengths: a search's slope."""

from math import dist, hypot, pi

from components.string import FINGERS, letters_of
from components.yoyo import OUT
from game.performer.hands.script import Scripted
from game.simulation import Simulation

Point = tuple[float, float]
UNKNOWN = 0.5


def distance_to_end_of_step(simulation: Simulation, hands: Scripted) -> float:
    until, string, yoyo = hands.step.until, hands.string, hands.yoyo
    assert until is not None
    if until.slower is not None:
        return hypot(yoyo.vx, yoyo.vy) / 4
    if until.above is not None:
        return max(0.0, until.above - (yoyo.y - string.pivot_y) / string.length)
    if until.swept:
        swept = (string.sweep - hands.first_sweep) * string.sense * 180 / pi
        return max(0.0, 1 - swept / until.swept)
    if until.at is not None:
        return _to_path(simulation, until.at)
    return UNKNOWN


def _to_path(simulation: Simulation, path: str) -> float:
    """From the body that has to meet the string, to the run that it has to meet."""
    string, yoyo = simulation.strings[0], simulation.yoyos[0]
    if path == string.path:
        return 0.0
    if string.loose_end or yoyo.state != OUT or "W" in path:
        return UNKNOWN
    pose = simulation.pose()
    bodies = [2 * string.hand, *(body for body, _ in string.contacts), FINGERS]
    places = [pose.place_of(body, pose.yoyos[0]) for body in bodies]
    have, want = string.path.split(), path.split()
    first = next((i for i, (a, b) in enumerate(zip(have, want, strict=False)) if a != b), min(len(have), len(want)))
    if len(want) > len(have) and want[first][0] in "THFGUVY":
        body = pose.place_of(letters_of(string.hand).index(want[first][0]), pose.yoyos[0])
        return _to_run(body, places[first], places[first + 1]) / string.length
    if len(want) < len(have):  # a contact has to come off, which it does when its two runs are in line
        a, middle, b = places[first : first + 3]
        return (dist(a, middle) + dist(middle, b) - dist(a, b)) / string.length
    return UNKNOWN


def _to_run(point: Point, a: Point, b: Point) -> float:
    dx, dy = b[0] - a[0], b[1] - a[1]
    along = max(0.0, min(1.0, ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy + 1e-12)))
    return dist(point, (a[0] + along * dx, a[1] + along * dy))
