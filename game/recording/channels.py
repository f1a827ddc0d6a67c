"""These functions convert Commands and poses to rows of numbers, and back again."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, islice, repeat
from struct import calcsize, iter_unpack
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.command import Command, HandCommand
from components.pose import PLACE, FigurePose, HandPose, Pose, Rope, Stored, YoyoPose, stored_in
from components.string import Contacts
from components.vector import Vec
from systems.physics.kernel import channels_of

SIDES = ("right", "left")
COMMAND_NAMES = (*(f"{side}.{field}" for side in SIDES for field in HandCommand._fields), "step", "reset")
HAND_CHANNELS, YOYO_CHANNELS, FIGURE_CHANNELS = stored_in(HandPose), stored_in(YoyoPose), stored_in(FigurePose)
# Flying slack has a table of its own, with a row only for a rope that is flying. It keeps every second point.
ROPE_PLACE, KEPT_POINTS = 500, 25
ROPE_DEPTH_NAMES, NO_DEPTHS = tuple(f"z{point}" for point in range(KEPT_POINTS)), (0,) * KEPT_POINTS
ROPE_NAMES = ("row", "yoyo", *(f"{axis}{point}" for point in range(KEPT_POINTS) for axis in "xy"), *ROPE_DEPTH_NAMES)


def commands_from(table: NDArray[np.int32]) -> Iterator[Command]:
    """Yield a Command for each row, clipped to 16 bits. Calling the constructors would slow verifying by 10%."""
    shorts, width, made = table.clip(-(2**15), 2**15 - 1).astype(np.int16), len(HandCommand._fields), tuple.__new__
    rows = (iter_unpack(f"{width}h", shorts[:, at : at + width].tobytes()) for at in (0, width))
    hands = zip(*(map(made, repeat(HandCommand), each) for each in rows), strict=True)
    return map(made, repeat(Command), zip(hands, *shorts[:, -2:].T.tolist(), strict=True))


class TrackColumn(NamedTuple):
    """A TrackColumn says where one number of a track's row comes from, and how it is scaled."""

    units: int  # in one SI unit
    offset: int  # within the bytes of the kernel's channels
    code: str  # the `struct` code of its type in the kernel


def _columns_of(
    pose: type[HandPose | YoyoPose | FigurePose], number: int, owner: str
) -> Iterator[tuple[str, TrackColumn]]:
    places = channels_of(pose, number)
    for name, (kind, stored) in stored_in(pose).items():
        _, offset, code = places[name]
        names = [stored.prefix + axis for axis in Vec._fields] if kind is Vec else [name]
        for at, each in enumerate(names):
            yield f"{owner}.{each}", TrackColumn(stored.units, offset + at * calcsize(code[at]), code[at])


@cache
def _columns(yoyos: int) -> dict[str, TrackColumn]:
    hands = [_columns_of(HandPose, number, side) for number, side in enumerate(SIDES)]
    others = [_columns_of(YoyoPose, number, f"yoyo{number}") for number in range(yoyos)]
    return {"stance": TrackColumn(PLACE, 0, "d"), **dict(chain(*hands, *others, _columns_of(FigurePose, 0, "figure")))}


def track_units(yoyos: int) -> dict[str, int]:
    """Return each column's name, and how many of its whole units make one SI unit. The lacings come last."""
    lacings = {f"yoyo{number}.lacing": 1 for number in range(yoyos)}
    return {name: column.units for name, column in _columns(yoyos).items()} | lacings


def track_of(channels: bytes, lacings: NDArray[np.int32]) -> NDArray[np.int32]:
    """Make a track's rows from the kernel's channels, tick after tick. `lacings` has a column for each yo-yo."""
    rows, yoyos = lacings.shape
    columns = _columns(yoyos).values()
    track = np.empty((len(columns) + yoyos, rows), np.int32)
    for at, (units, offset, code) in enumerate(columns):  # One at a time, since all as floats would triple the memory.
        track[at] = np.rint(np.ndarray(rows, code, channels, offset, len(channels) // rows) * float(units))
    track[len(columns) :] = lacings.T
    return track.T


def rope_row(rope: Rope, depths: Sequence[float], row: int, yoyo: int) -> tuple[int, ...]:
    """Return a row of the table of ropes. `row` is the number of Commands played so far."""
    kept_depths = [round(depth * ROPE_PLACE) for depth in depths[::2]] or NO_DEPTHS
    return row, yoyo, *[round(place * ROPE_PLACE) for point in rope[::2] for place in point], *kept_depths


def with_rope(yoyo: YoyoPose, row: Sequence[int]) -> YoyoPose:
    """Return the pose with the rope that a row of the table of ropes holds."""
    places, depths = row[2:-KEPT_POINTS], row[-KEPT_POINTS:]
    rope = tuple(Vec(x, y) / ROPE_PLACE for x, y in zip(places[::2], places[1::2], strict=True))
    return yoyo._replace(rope=rope, rope_depths=tuple(depth / ROPE_PLACE for depth in depths) if any(depths) else ())


def _read(channels: dict[str, tuple[type, Stored]], values: Iterator[float]) -> dict[str, Any]:
    return {
        name: Vec(*islice(values, len(Vec._fields))) if kind is Vec else kind(next(values))
        for name, (kind, _) in channels.items()
    }


def pose_from(row: Sequence[float], lacings: Sequence[Contacts], yoyos: int) -> Pose:
    """Make a pose, without any ropes, from a track's row in SI units."""
    values = iter(row[1:])
    hands = tuple(HandPose(**_read(HAND_CHANNELS, values)) for _ in SIDES)
    laced = [lacings[int(number)] for number in row[-yoyos:]]
    poses = tuple(
        YoyoPose(**_read(YOYO_CHANNELS, values), contacts=each, rope=(), slot=slot) for slot, each in enumerate(laced)
    )
    return Pose(row[0], hands, poses, FigurePose(**_read(FIGURE_CHANNELS, values)))
