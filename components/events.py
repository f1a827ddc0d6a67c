"""What happened in a tick. Systems append these to the stage's list, and later systems read them."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

Penalty = Literal["stop", "discard", "detach", "disqualification"]
RESETS = ("rewound", "changed", "fetched")  # kinds of Happened; the last is of a yo-yo that was dead or lost already


class Happened(NamedTuple):
    """A physical fact about one yo-yo. docs/elements.md lists the kinds and what `value` measures."""

    kind: str
    yoyo: int  # entity
    value: float = 0.0
    sense: int = 0  # +1 anticlockwise or rightwards for a right-handed player, -1 the other way


class Landed(NamedTuple):
    element: str  # an element's id, or the path of a mount that has no name
    name: str
    division: str | None  # None fits every division
    clicks: int  # before any repeat rule
    tick: int  # when it touched down, a moment before the judges could be sure of it
    roughness: float  # 0 for the middle of the gap, 1 for its edge or a blow to a finger
    size: float  # m across the yo-yo's flight
    place: float  # m from the centre of the stage
    spin: float  # rad/s
    unmet: Annotated[tuple[str, ...], Meta(max_length=16)]  # the conditions of competitive yo-yoing that did not hold
    yoyo: int  # entity


class Missed(NamedTuple):
    element: str  # the one that came nearest
    name: str
    clicks: int
    tick: int
    reason: str
    yoyo: int  # entity


class Credited(NamedTuple):
    """What the rules make of a landing, before each judge's own eye."""

    landing: Landed
    worth: float
    note: str  # why it is worth less than its clicks, if it is


class Clicked(NamedTuple):
    seat: int
    clicks: int  # negative for a miss


class Deducted(NamedTuple):
    penalty: Penalty
    tick: int
    reason: str


Event = Happened | Landed | Missed | Credited | Clicked | Deducted
