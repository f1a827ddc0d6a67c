"""This module binds the compiled kernel. csrc/kernel.h describes what is in a world."""

from collections.abc import Iterable, Sequence
from struct import Struct
from typing import Any, Self

from msgspec.structs import asdict

from components.bodies import BODIES
from components.command import HandCommand
from components.definitions.gear import Constants
from components.events import EventKind
from components.hand import Hand
from components.pose import AT_REST, FigurePose, HandPose, Place, Pose, YoyoPose, stored_in
from components.string import String
from components.vector import Vec, new_vec
from components.yoyo import Gear, Yoyo
from systems.physics.library import ffi, lib
from systems.physics.structs import Field, copier, fields_of, layout_of, members_of, reader

SUBSTEPS: int = lib.YY_SUBSTEPS
EVENT_KINDS = {number: EventKind(word) for word, number in members_of("YyEventType").items() if word in set(EventKind)}
COMMAND = layout_of(fields_of("YyHandCommand"))
ROPE_POINTS: int = lib.YY_POINTS
ROPE_PLACES = Struct(f"{2 * ROPE_POINTS}f")  # a YyRope starts with every x, and then every y
ROPE_DEPTHS = Struct(f"{ROPE_PLACES.size}x{ROPE_POINTS}f")  # and then every z

# These are offsets into the bytes of a world.
COMMANDS_AT, CHANNELS_AT = ffi.offsetof("YyWorld", "commands"), ffi.offsetof("YyWorld", "channels")
COMMAND_SPANS = [slice(at, at + COMMAND.size) for at in (COMMANDS_AT, COMMANDS_AT + COMMAND.size)]
FIGURE_AT = ffi.offsetof("YyWorld", "channels", "figure")
HANDS_AT = [ffi.offsetof("YyWorld", "channels", "hands", side) for side in range(lib.YY_HANDS)]
YOYOS_AT = [ffi.offsetof("YyWorld", "channels", "yoyos", slot) for slot in range(lib.YY_MAX_YOYOS + 1)]

COPY_HAND = copier("YyHandChannels", Hand.__slots__)
COPY_YOYO, COPY_STRING = copier("YyYoyoChannels", Yoyo.__slots__), copier("YyYoyoChannels", String.__slots__)
READ_HAND_POSE = reader("YyHandChannels", HandPose, stored_in(HandPose))
READ_FIGURE_POSE = reader("YyFigureChannels", FigurePose, stored_in(FigurePose))
READ_YOYO_POSE = reader("YyYoyoChannels", YoyoPose, stored_in(YoyoPose))


def _check_compiled_kernel() -> None:
    """Check the copies of two kernel tables that components keep, since they may not import the kernel."""
    bodies = map(lib.yy_body_row, range(lib.YY_BODIES))
    rows = [(row.kind, row.owner, ffi.string(row.letters).decode()) for row in bodies]
    if rows != list(BODIES) or tuple(field.name for field in fields_of("YyHandCommand")) != HandCommand._fields:
        raise ImportError("the compiled kernel's bodies or commands are not those that this game expects")


_check_compiled_kernel()


def channels_of(pose: type[HandPose | YoyoPose | FigurePose], number: int) -> dict[str, Field]:
    """Return where each channel of a hand, a yo-yo or the figure is, within the bytes that `Kernel.channels` gives."""
    c_type = f"Yy{pose.__name__.removesuffix('Pose')}Channels"
    starts = HANDS_AT if pose is HandPose else YOYOS_AT if pose is YoyoPose else [FIGURE_AT]
    return {each.name: each._replace(offset=starts[number] - CHANNELS_AT + each.offset) for each in fields_of(c_type)}


Point = Sequence[float]  # x and y, and z unless it is 0


def direction(angle: float) -> tuple[float, float]:
    """Return an angle's cosine and sine, as the kernel works them out."""
    unit = lib.yy_direction(angle)
    return unit.x, unit.y


class KernelError(ArithmeticError):
    """The kernel's state has a number that is not finite."""


class Kernel:
    """This component owns one YyWorld. `copy.copy` gives an independent snapshot of it."""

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

    def add_yoyo(self, gear: Gear, hand: int, length: float, rig: int = 0, sense: int = 1) -> int:
        """Add a wound yo-yo to the world, and return its slot."""
        slot: int = self.world.yoyo_count
        self.world.yoyos[slot].gear = gear._asdict()
        string = self.world.strings[slot]
        string.rig, string.hand, string.sense, string.length = rig, hand, sense, length
        self.world.yoyo_count += 1
        self.rewind(slot)
        return slot

    def rewind(self, slot: int) -> None:
        lib.yy_rewind(self.world, slot)
        lib.yy_fill_channels(self.world)

    def restring(self, slot: int) -> None:
        self.world.strings[slot].knots = 0

    def throw(self, slot: int, speed: float, angle: float) -> None:
        lib.yy_throw(self.world, slot, speed, angle)

    def engage(self, slot: int) -> bool:
        return bool(lib.yy_engage(self.world, slot))

    def command(self, side: int, command: HandCommand) -> None:
        self._bytes[COMMAND_SPANS[side]] = COMMAND.pack(*command)

    def channels(self, yoyo_count: int) -> memoryview:
        """Return the bytes of the stance, the figure, the hands and the yo-yos. Each step overwrites them."""
        return self._bytes[CHANNELS_AT : YOYOS_AT[yoyo_count]]

    def read_hands(self, hands: Iterable[tuple[int, Hand]]) -> None:
        for _, hand in hands:
            COPY_HAND(self._bytes, HANDS_AT[hand.side], hand)

    def read_yoyo(self, yoyo: Yoyo, string: String) -> None:
        revision, memory, at = string.revision, self._bytes, YOYOS_AT[yoyo.slot]
        COPY_YOYO(memory, at, yoyo)
        COPY_STRING(memory, at, string)
        if string.revision != revision:
            laced = self.world.strings[yoyo.slot]
            string.contacts = tuple((node.body, node.turns) for node in laced.nodes[1 : laced.node_count - 1])
            string.path = ffi.string(self.world.paths[yoyo.slot].text).decode()

    def pose(self, strings: Sequence[String]) -> Pose:
        """Return the present pose. `strings` must be in the order of their slots."""
        hands = tuple(READ_HAND_POSE(self._bytes, at) for at in HANDS_AT)
        yoyos = tuple(map(self._yoyo_pose, range(len(strings)), strings))
        figure = READ_FIGURE_POSE(self._bytes, FIGURE_AT) if self.world.figure.is_posed else AT_REST
        return Pose(self.world.channels.stance, hands, yoyos, figure)

    def _yoyo_pose(self, slot: int, string: String) -> YoyoPose:
        rope, depths = (self.rope(slot), self.rope_depths(slot)) if string.flying else ((), ())
        return READ_YOYO_POSE(
            self._bytes, YOYOS_AT[slot], slot=slot, contacts=string.contacts, rope=rope, rope_depths=depths
        )

    def rope(self, slot: int) -> tuple[Vec, ...]:
        places = ROPE_PLACES.unpack_from(self._bytes, ffi.offsetof("YyWorld", "strings", slot, "rope"))
        return tuple(map(new_vec, zip(places[:ROPE_POINTS], places[ROPE_POINTS:], strict=True)))

    def rope_depths(self, slot: int) -> tuple[float, ...]:
        """Return the depth of each of a rope's points, or none if they all lie in the plane."""
        rope = self.world.strings[slot].rope
        return ROPE_DEPTHS.unpack_from(ffi.buffer(ffi.addressof(rope))) if rope.has_depth else ()

    def step(self) -> None:
        if lib.yy_step(self.world):
            raise KernelError("the physics produced a number that is not finite")


class Rope:
    """This rope touches nothing. It is used for pictures and for the bench."""

    def __init__(self, constants: Constants, points: Sequence[Point]) -> None:
        """Make a rope that is at rest from ROPE_POINTS points."""
        self._constants = ffi.new("YyConstants *", asdict(constants))
        self._rope = ffi.new("YyRope *", {"at": list(zip(*points, strict=True))})
        self._rope.has_depth = any(ROPE_DEPTHS.unpack_from(ffi.buffer(self._rope)))

    def step(self, length: float, *ends: Point) -> None:
        """Advance one tick, moving the rope's start and then its end to whichever of those places are given."""
        # cffi does not clear a struct that is passed by value, so a z that was left out would be anything.
        start, end, *_ = ((*each, 0.0)[:3] for each in (*ends, (0.0, 0.0), (0.0, 0.0)))
        lib.yy_drape(self._rope, self._constants, length, len(ends), start, end)

    def points(self) -> tuple[Place, ...]:
        memory = ffi.buffer(self._rope)
        places = ROPE_PLACES.unpack_from(memory)
        return tuple(zip(places[:ROPE_POINTS], places[ROPE_POINTS:], ROPE_DEPTHS.unpack_from(memory), strict=True))
