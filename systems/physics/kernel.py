"""The binding of the compiled kernel. csrc/kernel.h describes what is in a world."""

from collections.abc import Iterator, Sequence
from struct import Struct, calcsize
from typing import Any, Self

from msgspec.structs import asdict

from components.command import HandCommand
from components.definitions.gear import Constants
from components.events import Fact
from components.yoyo import Gear
from systems.physics._kernel import ffi, lib

SUBSTEPS: int = lib.YY_SUBSTEPS
EVENT_KINDS = {number: Fact[name.removeprefix("YY_")] for number, name in ffi.typeof("YyEventType").elements.items()}


def _leaves(kind: Any, prefix: str = "", start: int = 0) -> Iterator[tuple[str, int, str]]:
    """The name, offset and `struct` code of each number in a C struct. A vector's are NAME_x and NAME_y."""
    for name, field in kind.fields:
        if field.type.kind == "struct":
            yield from _leaves(field.type, f"{prefix}{name}_", start + field.offset)
        else:
            yield prefix + name, start + field.offset, {"double": "d", "int": "i"}[field.type.cname]


def _layout(name: str, fields: Sequence[str]) -> Struct:
    """cffi converts field by field. What crosses every tick goes as packed bytes, which is four times as fast."""
    leaves, codes = list(_leaves(ffi.typeof(name))), "="
    if [leaf for leaf, _, _ in leaves] != list(fields):
        raise ImportError(f"the compiled kernel's {name} is not the one that this game expects")
    for _, offset, code in leaves:
        codes += "x" * (offset - calcsize(codes)) + code
    return Struct(codes + "x" * (ffi.sizeof(name) - calcsize(codes)))


SUMMARISED = (
    "position_x", "position_y", "velocity_x", "velocity_y", "pivot_x", "pivot_y", "start_x", "start_y",
    "start_velocity_x", "start_velocity_y", "hook_x", "hook_y", "spin", "lean", "yaw", "wound", "slack", "sweep",
    "up_arm", "tension", "state", "stalled", "on_floor", "on_arm", "knots", "gap", "pinches", "flying", "revision",
)  # fmt: skip
COMMAND, SUMMARY = _layout("YyHandCommand", HandCommand._fields), _layout("YySummary", SUMMARISED)
FINGERTIPS = Struct(f"{2 * lib.YY_PEGS}d")
ROPE_POINTS: int = lib.YY_POINTS
ROPE_PLACES = Struct(f"{2 * ROPE_POINTS}f")  # a YyRope starts with every x, and then every y
COMMANDS_AT, FINGERTIPS_AT, SUMMARIES_AT = (
    ffi.offsetof("YyWorld", name) for name in ("commands", "fingertips", "summaries")
)


Point = tuple[float, float]


class KernelError(ArithmeticError):
    """The state stopped being finite."""


class Kernel:
    """A component that owns one YyWorld. `copy.copy` gives an independent snapshot of it."""

    __slots__ = ("_bytes", "world")

    def __init__(self, constants: Constants | None = None) -> None:
        self.world: Any = ffi.new("YyWorld *", {"constants": asdict(constants)} if constants else None)
        self._bytes = memoryview(ffi.buffer(self.world))

    def __copy__(self) -> Self:
        twin = type(self)()
        twin.world[0] = self.world[0]
        return twin

    def place_hand(self, side: int, x: float, y: float) -> None:
        lib.yy_place_hand(self.world, side, x, y)

    def add_yoyo(self, gear: Gear, hand: int, length: float, rig: int = 0) -> int:
        """Returns its slot."""
        slot: int = self.world.yoyo_count
        self.world.yoyos[slot].gear = gear._asdict()
        self.world.strings[slot].rig = rig
        self.world.strings[slot].hand = hand
        self.world.strings[slot].length = length
        self.world.yoyo_count += 1
        self.rewind(slot)
        return slot

    def rewind(self, slot: int) -> None:
        lib.yy_rewind(self.world, slot)
        lib.yy_summarise(self.world)

    def restring(self, slot: int) -> None:
        self.world.strings[slot].knots = 0

    def throw(self, slot: int, speed: float, angle: float) -> None:
        lib.yy_throw(self.world, slot, speed, angle)

    def engage(self, slot: int) -> bool:
        return bool(lib.yy_engage(self.world, slot))

    def command(self, side: int, command: HandCommand) -> None:
        COMMAND.pack_into(self._bytes, COMMANDS_AT + side * COMMAND.size, *command)

    def fingertips(self) -> tuple[float, ...]:
        """x and y of each finger in turn, and then of each wrist."""
        return FINGERTIPS.unpack_from(self._bytes, FINGERTIPS_AT)

    def summary(self, slot: int) -> tuple[Any, ...]:
        """A YySummary, in the order of SUMMARISED."""
        return SUMMARY.unpack_from(self._bytes, SUMMARIES_AT + slot * SUMMARY.size)

    def rope(self, slot: int) -> tuple[Point, ...]:
        return _points(self._bytes, ffi.offsetof("YyWorld", "strings", slot, "rope"))

    def step(self) -> None:
        if lib.yy_step(self.world):
            raise KernelError("the physics produced a number that is not finite")


def _points(memory: memoryview, offset: int) -> tuple[Point, ...]:
    places = ROPE_PLACES.unpack_from(memory, offset)
    return tuple(zip(places[:ROPE_POINTS], places[ROPE_POINTS:], strict=True))


class Rope:
    """One that touches nothing, for pictures and for the bench."""

    def __init__(self, constants: Constants, points: Sequence[Point], velocities: Sequence[Point] = ()) -> None:
        """There are ROPE_POINTS of each."""
        self._constants = ffi.new("YyConstants *", asdict(constants))
        steps = [(x / (SUBSTEPS * lib.YY_TICK_RATE), y / (SUBSTEPS * lib.YY_TICK_RATE)) for x, y in velocities]
        self._rope = ffi.new("YyRope *", [*zip(*points, strict=True), *zip(*steps, strict=True)])

    def step(self, length: float, *ends: Point) -> None:
        """One tick, in which its start and its end go to these places, as far as they are given."""
        start, end, *_ = (*ends, (0.0, 0.0), (0.0, 0.0))
        lib.yy_drape(self._rope, self._constants, length, len(ends), start, end)

    def points(self) -> tuple[Point, ...]:
        return _points(memoryview(ffi.buffer(self._rope)), 0)


def angle_of(x: float, y: float) -> float:
    """atan2, with the same bits on every machine."""
    angle: float = lib.yy_atan2(y, x)
    return angle


def direction(angle: float) -> tuple[float, float]:
    """(cos, sin), with the same bits on every machine."""
    unit = lib.yy_direction(angle)
    return unit.x, unit.y
