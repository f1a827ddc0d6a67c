"""This module defines short interactive lessons."""

from typing import Annotated, Literal

from msgspec import Meta

from components.definitions.base import Definition, Entry, Id
from components.definitions.combos import KIT_SIZE
from components.definitions.elements import Division, Point
from components.definitions.players import ControlStyle, Level

InputName = Literal["catch", "tug", "cast", "grab", "hold", "release", "pass", "balance", "launch", "finger", "stroke"]
HeldKey = Literal[
    "hand_left", "hand_right", "hand_up", "hand_down", "throw_finger", "free_finger", "catch", "catch_first", "spread",
    "cast", "slip",
]  # fmt: skip
Radians = Annotated[float, Meta(ge=0, le=2)]


class LessonStep(Definition, frozen=True):
    """A step is a task to do `times` times. It is a landing unless `slot`, `input`, `lean` or `clicks` is given."""

    say: Annotated[str, Meta(max_length=160)]  # {action} stands for the key or button of that action
    landed: Id | None = None  # left out, anything that scores
    times: Annotated[int, Meta(ge=1, le=20)] = 1
    in_a_row: bool = False
    on_beat: bool = False
    grade: Literal["perfect", "good", "rough"] = "rough"  # the worst that any of its inputs may get
    pushed: bool = False
    steered: Annotated[float, Meta(ge=0, le=2)] = 0.0  # string lengths that the player must move a hand through
    slot: Annotated[int, Meta(ge=1, le=KIT_SIZE)] | None = None  # the combo in this slot of the lesson's kit is landed
    input: InputName | None = None  # one of this kind is met, and `landed` only says where to find one
    lean: tuple[Radians, Radians] | None = None  # the yo-yo is tilted, or righted, to between these
    clicks: Annotated[int, Meta(ge=0, le=100)] = 0  # to earn in one throw that then comes home
    keys: Annotated[tuple[Id, ...], Meta(max_length=4)] = ()  # actions to show; left out, those of the next element
    speed: Annotated[float, Meta(ge=0.1, le=1)] = 1.0
    waits: bool = False  # time stops at each cue until it is met
    prompted: bool = False  # the hands go to `landed` by themselves, and leave the player only its notes


class HandMove(Definition, frozen=True):
    """A move is one state of the Assisted or Free controls, written for a right-handed player."""

    say: Annotated[str, Meta(max_length=100)]
    keys: Annotated[tuple[HeldKey, ...], Meta(max_length=6)] = ()  # to hold
    free_hand: Point | None = None  # left out, it stays where it was
    landed: Id | None = None  # the element that ends a move between the throw and the last
    seconds: Annotated[float, Meta(ge=0, le=5)] = 0.0  # for which the move goes on after that


class Lesson(Entry, frozen=True, kw_only=True):
    """A lesson is a series of steps that the player completes in order."""

    order: Annotated[int, Meta(ge=0, le=1000)] = 1000
    division: Division = "1A"
    control: ControlStyle = "guided"
    level: Level | None = None  # left out, the player's, or higher if a step needs that
    routine: Id | None = None  # the routine that chooses the elements
    kit: Annotated[tuple[Id, ...], Meta(max_length=KIT_SIZE)] = ()  # combos, by slot; left out, the usual kit
    mends: Annotated[tuple[Id, ...], Meta(max_length=16)] = ()  # the costs on a score sheet that it is practice for
    camera: Literal["play", "wide"] = "play"  # of a lesson with moves
    moves: Annotated[tuple[HandMove, ...], Meta(max_length=4)] = ()  # of the trick, starting with the throw
    steps: Annotated[tuple[LessonStep, ...], Meta(min_length=1, max_length=20)]
