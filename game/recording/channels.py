"""Commands and poses as rows of numbers, and back again."""

from collections.abc import Iterator, Sequence
from itertools import product, repeat
from struct import iter_unpack

import numpy as np
from numpy.typing import NDArray

from components.command import Command, HandCommand
from components.pose import HandPose, Pose, YoyoPose, hand_figures, yoyo_figures
from components.string import Contacts, String
from game.simulation import Simulation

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
    """One for each row, held to 16 bits. They are made with no Python call, which would cost a tenth of verifying."""
    shorts, width, made = table.clip(-(2**15), 2**15 - 1).astype(np.int16), len(HandCommand._fields), tuple.__new__
    rows = (iter_unpack(f"{width}h", shorts[:, at : at + width].tobytes()) for at in (0, width))
    hands = zip(*(map(made, repeat(HandCommand), each) for each in rows), strict=True)
    return map(made, repeat(Command), zip(hands, *shorts[:, -2:].T.tolist(), strict=True))


def track_units(yoyos: int) -> dict[str, int]:
    """Each channel's name, and how many of its whole units make one SI unit."""
    hands = {f"{side}.{name}": unit for side in SIDES for name, unit in HAND_UNITS.items()}
    return (
        {"stance": PLACE} | hands | {f"yoyo{n}.{name}": unit for n in range(yoyos) for name, unit in YOYO_UNITS.items()}
    )


def row_of(simulation: Simulation, lacings: dict[Contacts, int]) -> tuple[float, ...]:
    """A lacing is kept as its number in `lacings`, which grows as needed."""
    right, left = hands = simulation.hands
    row = (simulation.stance.x, *hand_figures(right), *hand_figures(left))
    for number, string in enumerate(simulation.strings):
        figures = yoyo_figures(simulation.yoyos[number], string, hands[string.hand])
        row = (*row, *figures, lacings.setdefault(string.contacts, len(lacings)))
    return row


def in_whole_units(rows: NDArray[np.float64], units: dict[str, int]) -> NDArray[np.int32]:
    """A thumb is kept as an offset from its hand, which seldom changes."""
    rows, column = rows.copy(), list(units).index
    for side, axis in product(SIDES, "xy"):
        rows[:, column(f"{side}.thumb_{axis}")] -= rows[:, column(f"{side}.{axis}")]
    return np.rint(rows * list(units.values())).astype(np.int32)


def rope_row(string: String, row: int, yoyo: int) -> tuple[int, ...]:
    """`row` counts the Commands so far."""
    return row, yoyo, *[round(place * ROPE_PLACE) for point in string.rope[::2] for place in point]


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
