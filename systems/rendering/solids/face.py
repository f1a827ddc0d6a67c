"""This module draws the performer's features on the skin, from the mood and from where the rig points the eyes."""

from systems.rendering.flat.palette import from_hex
from systems.rendering.frame import Frame
from systems.rendering.rig.expression import expression_of
from systems.rendering.rig.skeleton import NUMBERS
from systems.rendering.vectors import dot

# The size of the eyes, the length of the lashes and the thickness of the brows, of which the last two are in cm.
FEATURES = {"slight": (1.08, 0.9, 0.3), "medium": (1.0, 0.0, 0.45), "broad": (0.84, 0.0, 0.66)}


def draw_face(frame: Frame) -> None:
    if frame.camera.name == "first-person":
        return
    view, context, outfit, bones = frame.view, frame.view.context, frame.look.outfit, frame.posture.bones
    (head, across, up, ahead), gaze = bones[NUMBERS["head"]].tolist(), bones[NUMBERS["eyes"], 3].tolist()
    program = view.program("face")
    program["face"] = (
        *head, 0.0, *across, dot(gaze, across), *up, dot(gaze, up), *ahead, 0.0,
        *expression_of(frame.scene, frame.mood),
        *FEATURES[outfit.build], float(outfit.glasses),
        *from_hex(outfit.hair_colour),
    )  # fmt: skip
    context.enable_only(context.DEPTH_TEST, context.CULL_FACE, context.BLEND)
    view.face(outfit, frame.figure).render(program)
