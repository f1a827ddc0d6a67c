"""Events say what happened in a tick. Systems append them to the RoundState's list, and later systems read them."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from components.string import in_plain_words

Penalty = Literal["stop", "discard", "detach", "disqualification"]
REPEAT, ALIKE, OVERUSED = "repeat", "similar move", "overused family"  # the notes on a credit that is not fresh


class EventKind(StrEnum):
    """These are the things that can happen to a yo-yo. A unit in a comment is that of the event's `value`.

    Lengths are in string lengths and angles in degrees, as a right-handed player has them. Replays store the names in
    lower case.
    """

    # The player causes these.
    REWOUND = auto()
    CHANGED = auto()
    FETCHED = auto()  # a loose yo-yo was replaced, or a stalled one was rewound
    # The kernel reports these.
    THROWN = auto()  # m/s
    UNWOUND = auto()  # its angle from the hand at the string's end
    WRAPPED = auto()  # the side of the hand that took the string
    DROPPED = auto()  # a finger left a wrap
    MOUNTED = auto()  # roughness, 0 to 1
    BONKED = auto()  # m/s against a finger or the body
    SNAGGED = auto()  # the string jammed, and was unlaced
    BOUND = auto()  # rad/s
    TUGGED = auto()  # rad/s
    SLIPPED = auto()  # rad/s at which the response did not bite
    JERKED = auto()  # rad/s after the slack ran out
    RETURNED = auto()  # rad/s
    STALLED = auto()
    GROUNDED = auto()  # m/s
    DETACHED = auto()
    ESCAPED = auto()  # it reached the floor with nothing holding it
    WHIPPED = auto()  # m across the loop that flew into the gap
    SPEARED = auto()  # m across the flying loop that a finger went into
    HOOKED = auto()
    KNOTTED = auto()
    REJECTED = auto()  # the gap threw a strand out
    PERCHED = auto()  # m/s onto a hand or an arm
    SCRAPED = auto()  # roughness, 0 to 1, of a jerk of the string against one half; 1 is a fumble
    LACED = auto()  # the path changed
    # The watcher finds these in the yo-yo's motion.
    PEAKED = auto()  # lengths above the higher hand
    SWUNG = auto()  # lengths since it last turned
    CROSSED = auto()  # m/s as it passed under its finger
    NEARED = auto()  # its angle from its finger
    ORBITED = auto()  # the turn's height in lengths
    REGENERATED = auto()  # lengths from the hand
    WALKED = auto()  # m/s
    FLOPPED = auto()  # its axis precessed a whole turn
    WHIRLED = auto()  # a free counterweight completed a lap
    GRABBED = auto()  # the counterweight was caught
    SPUN = auto()  # m from the axis to the fingertip that it is spinning on
    HUNG = auto()  # the same, to the thumb that its rim is hanging on
    SPIRALLED = auto()  # turns in the helix of a rope that has whirled once round above it
    THREADED = auto()  # lengths below a lifted thigh, as it passed beneath
    CIRCLED = auto()  # lengths from a lifted thigh, as it completed a lap round it
    # The watcher reports these only if some element asks for them.
    UNDERPASSED = auto()  # lengths by which the finger was below it
    RODE = auto()  # m from the fingertip
    SLACKENED = auto()
    PINCHED = auto()


RESETS = (EventKind.REWOUND, EventKind.CHANGED, EventKind.FETCHED)
LOST_THROW = (*RESETS, EventKind.DETACHED, EventKind.ESCAPED, EventKind.STALLED)
# These are so frequent that neither the judging log nor a replay keeps them, unless the round counts them.
FLEETING = frozenset({
    EventKind.LACED, EventKind.PEAKED, EventKind.SWUNG, EventKind.CROSSED, EventKind.NEARED, EventKind.JERKED,
    EventKind.ORBITED, EventKind.WALKED, EventKind.WHIRLED, EventKind.DROPPED, EventKind.UNDERPASSED, EventKind.RODE,
    EventKind.SLACKENED, EventKind.PINCHED, EventKind.SPUN, EventKind.HUNG, EventKind.SPIRALLED,
    EventKind.THREADED, EventKind.CIRCLED,
})  # fmt: skip


class PhysicsEvent(NamedTuple):
    """A physics event is something that happened to one yo-yo."""

    kind: EventKind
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

    @property
    def title(self) -> str:
        """Return the name to show a player. An unnamed mount is put into words, as only authors can read paths."""
        return self.name if self.division is not None else in_plain_words(self.element)


class Missed(NamedTuple):
    element: str  # the element that came nearest to landing
    name: str
    clicks: int
    tick: int
    reason: str
    yoyo: int  # entity


class Credited(NamedTuple):
    """A credit is what the rules award for a landing, before each judge's generosity is applied."""

    landing: Landed
    worth: float
    note: str  # why it is worth more or less than its clicks, if it is

    @property
    def yoyo(self) -> int:
        return self.landing.yoyo

    @property
    def is_weighed(self) -> bool:
        """Return whether the landing counts as part of the routine. A repeat does, even when it earns nothing."""
        return bool(self.worth) or self.note == REPEAT


class Clicked(NamedTuple):
    seat: int
    clicks: int  # negative for a miss


class Deducted(NamedTuple):
    penalty: Penalty
    tick: int
    reason: str


Event = PhysicsEvent | Landed | Missed | Credited | Clicked | Deducted
