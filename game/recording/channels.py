"""Commands and poses as rows of numbers, and back again."""

from collections.abc import Iterator, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from components.command import Command, HandCommand
from components.pose import HandPose, Pose, YoyoPose
from components.string import Contacts

SIDES = ("right", "left")
COMMAND_NAMES = (*(f"{side}.{field}" for side in SIDES for field in HandCommand._fields), "step", "reset")
PLACE = 5000  # whole units in a metre
HAND_UNITS = {"x": PLACE, "y": PLACE, "thumb_x": PLACE, "thumb_y": PLACE, "finger": 1, "thumb": 1, "pinch": 1,
              "wrist_x": PLACE, "wrist_y": PLACE, "grind": 1}  # fmt: skip
YOYO_UNITS = {"x": PLACE, "y": PLACE, "spin": 4, "lean": 500, "yaw": 200, "wound": 2000, "slack": 1000, "tension": 10,
              "state": 1, "hand": 1, "front": 1, "sense": 1, "loose_end": 1, "start_x": PLACE, "start_y": PLACE,
              "hook_x": PLACE, "hook_y": PLACE, "knots": 1, "lacing": 1}  # fmt: skip
YOYO_TYPES = [YoyoPose.__annotations__[name] for name in YOYO_UNITS if name != "lacing"]
# Flying slack has a table of its own, with a row only for a rope that is flying. It keeps every second point.
ROPE_PLACE, KEPT_POINTS = 500, 25
ROPE_NAMES = ("row", "yoyo", *(f"{axis}{point}" for point in range(KEPT_POINTS) for axis in "xy"))


def commands_from(table: NDArray[np.int32]) -> Iterator[Command]:
    """One for each row. They are made without a Python call for each, which would cost a tenth of verifying."""
    width, made = len(HandCommand._fields), tuple.__new__
    hands = (map(made, repeat(HandCommand), table[:, at : at + width].tolist()) for at in (0, width))
    return map(made, repeat(Command), zip(zip(*hands, strict=True), *table[:, -2:].T.tolist(), strict=True))


def track_units(yoyos: int) -> dict[str, int]:
    """Each channel's name, and how many of its whole units make one SI unit."""
    hands = {f"{side}.{name}": unit for side in SIDES for name, unit in HAND_UNITS.items()}
    return (
        {"stance": PLACE} | hands | {f"yoyo{n}.{name}": unit for n in range(yoyos) for name, unit in YOYO_UNITS.items()}
    )


def row_of(pose: Pose, lacings: dict[Contacts, int]) -> list[float]:
    """A thumb is kept as an offset from its hand, and a lacing as its number in `lacings`, which grows as needed."""
    row = [pose.stance]
    for hand in pose.hands:
        thumb = len(row) + 2
        row += hand
        row[thumb] -= hand.x
        row[thumb + 1] -= hand.y
    for yoyo in pose.yoyos:
        row += yoyo[:-2]
        row.append(lacings.setdefault(yoyo.contacts, len(lacings)))
    return row


def rope_rows(pose: Pose, row: int) -> list[tuple[int, ...]]:
    """`row` counts the Commands before this pose."""
    return [
        (row, number, *(round(place * ROPE_PLACE) for point in yoyo.rope[::2] for place in point))
        for number, yoyo in enumerate(pose.yoyos)
        if yoyo.rope
    ]


def rope_from(row: Sequence[int]) -> tuple[tuple[float, float], ...]:
    return tuple((x / ROPE_PLACE, y / ROPE_PLACE) for x, y in zip(row[2::2], row[3::2], strict=True))


def pose_from(row: Sequence[float], lacings: Sequence[Contacts]) -> Pose:
    """Without any ropes."""
    hands, yoyos, at = [], [], 1
    for _ in SIDES:
        x, y, thumb_x, thumb_y, *states, wrist_x, wrist_y, grind = row[at : (at := at + len(HAND_UNITS))]
        hands.append(HandPose._make((x, y, x + thumb_x, y + thumb_y, *map(int, states), wrist_x, wrist_y, int(grind))))
    while at < len(row):
        *values, lacing = row[at : (at := at + len(YOYO_UNITS))]
        typed = (kind(value) for kind, value in zip(YOYO_TYPES, values, strict=True))
        yoyos.append(YoyoPose._make((*typed, lacings[int(lacing)], ())))
    return Pose(row[0], tuple(hands), tuple(yoyos))
