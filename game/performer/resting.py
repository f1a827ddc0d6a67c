"""This module decides what the hands do between elements."""

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import STANDING, Script, ScriptStep
from components.string import BESIDE, WEIGHT_FREE, is_mount
from game.performer.routes import Routes
from game.staging import formation_at

RESTING_THUMB = (0.0, 0.06)  # string lengths from the index finger
STEADYING = 0.05  # string lengths by which the hands may move to damp a swing
LET_GO = ScriptStep(
    fingers="", pinch="", cast=False, grind="", tip="", throw_thumb=RESTING_THUMB, brake=0.15, body=STANDING
)


def resting_script(content: Content, routes: Routes, path: str, plane: str, wound: float, loose_end: int) -> Script:
    """Return the script that holds a formation. It has one step, or one for each hand if two strings are mounted."""
    if routes.is_mirrored and formation_at(content, path + BESIDE + path, plane) is not None:
        path += BESIDE + path
    step = _resting_step(content, routes, path, plane, wound, loose_end)
    # Each hand steadies the yo-yo that hangs from it. Braking for the other one would build up the swing.
    is_swapped = routes.is_mirrored and all(each.rstrip("+-").endswith("F") for each in path.split(BESIDE))
    step = replace(step, watch="other" if is_swapped else "yoyo")
    if BESIDE not in path:
        return (step,)
    place, fingers = step.free_hand and (-step.free_hand[0], step.free_hand[1]), step.fingers and ""
    return replace(step, both=None), replace(step, both=None, second=True, throw_hand=place, fingers=fingers)


def _resting_step(content: Content, routes: Routes, path: str, plane: str, wound: float, loose_end: int) -> ScriptStep:
    """Hold the formation's pose, or else stay as an element left the hands. Any other lacing is let go of."""
    pose, step = formation_at(content, path, plane), LET_GO
    if pose is not None:
        step = replace(step, throw_hand=pose.throw_hand, free_hand=pose.free_hand, seconds=content.feel.pose_seconds)
        step = replace(step, fingers=pose.fingers, brake=0.1 if wound else pose.brake)
        step = replace(step, throw_thumb=pose.throw_thumb or step.throw_thumb, throw_wrist=pose.throw_wrist)
        step = replace(step, tilt=pose.tilt, throw_depth=pose.throw_depth, free_depth=pose.free_depth)
        step = replace(step, lift=pose.lift, twirl=pose.twirl)
        step = replace(step, free_wrist=pose.free_wrist, body=pose.body)
    elif is_mount(path) and path in routes.ends:
        step = ScriptStep(cast=False, brake=STEADYING)
    return replace(step, both=0.0, action="grab" if loose_end == WEIGHT_FREE else None)
