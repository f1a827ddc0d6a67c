"""These types make up a replay. Every later game can show its body, but only the same version reads its proof."""

from typing import Annotated

from msgspec import Meta, Struct

from components.bodies import BODIES
from components.command import ticks
from components.definitions.base import Name
from components.definitions.content import Content
from components.events import Clicked, Credited, Deducted, Missed, PhysicsEvent
from game.choices import Setup
from game.replay.columns import Columns
from game.scoring.scores import Card, Score

# Raise this with the first change, after a release, to what a Command does or to the base pack. A test says when.
SIMULATION_VERSION = 3
# The release that can verify each earlier version.
VERIFIED_BY = {1: "release 1 (commit b828ab0) or release 2 (commit 96b97e7)", 2: "release 2 (commit 96b97e7)"}
MOST_MINUTES = 30
MOST_TICKS = ticks(MOST_MINUTES * 60)
MOST_NOTES = 200_000
BOT = "bot"  # a header's `control`, when a bot played

Contact = tuple[Annotated[int, Meta(ge=0, lt=len(BODIES))], Annotated[int, Meta(ge=-1000, le=1000)]]
ByName = Annotated[dict[str, float], Meta(max_length=400)]
Lacing = Annotated[tuple[Contact, ...], Meta(max_length=32)]


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A Record is stored as a map in the file."""


class Header(Record, frozen=True, kw_only=True):
    """A Header holds enough to list a replay without opening the rest of it."""

    simulation: Annotated[int, Meta(ge=1)]
    date: Name  # ISO 8601
    player: Annotated[str, Meta(max_length=60)]
    control: Name
    title: Annotated[str, Meta(max_length=200)]
    seconds: Annotated[float, Meta(ge=0, le=MOST_TICKS)]
    final: float | None


class Note(Record, frozen=True, kw_only=True):
    """A Note is a stored Moment. Exactly one of its event fields is set."""

    tick: Annotated[int, Meta(ge=-MOST_TICKS)]
    at: tuple[float, float]
    happened: PhysicsEvent | None = None
    credited: Credited | None = None
    missed: Missed | None = None
    clicked: Clicked | None = None
    deducted: Deducted | None = None


class Points(Record, frozen=True, kw_only=True):
    """Points hold a card's score as it was first worked out, so that no later scoring rule can change it."""

    best: ByName  # the net clicks that would have earned each judge's full marks
    by_judge: ByName
    technical: float
    marks: ByName
    evaluation: float
    deductions: float
    final: float
    place: int
    earned: float

    @staticmethod
    def of(score: Score) -> "Points":
        return Points(**{name: getattr(score, name) for name in Points.__struct_fields__})


class Verdict(Record, frozen=True, kw_only=True):
    card: Card
    field: Annotated[tuple[Card, ...], Meta(max_length=100)]  # the others that it was normalised against
    points: Points
    statistics: Annotated[tuple[tuple[str, float, str], ...], Meta(max_length=100)]
    rungs: Annotated[tuple[bool | None, ...], Meta(max_length=100)]


class Body(Record, frozen=True, kw_only=True):
    """A Body holds everything that is needed to show a replay."""

    content: Content  # Only what playback and the score sheet read. It cannot be simulated.
    setup: Setup
    first_tick: Annotated[int, Meta(ge=-MOST_TICKS, le=0)]
    commands: Columns
    hash: Annotated[str, Meta(max_length=64)]
    yoyos: Annotated[int, Meta(ge=1, le=4)]
    track_from: Annotated[int, Meta(ge=0)]  # Commands before the track's first row
    track: Columns
    lacings: Annotated[tuple[Lacing, ...], Meta(max_length=MOST_TICKS)]
    notes: Annotated[tuple[Note, ...], Meta(max_length=MOST_NOTES)]
    verdict: Verdict | None
    ropes: Columns | None = None


class Proof(Struct, frozen=True):
    """A Proof holds all that is needed, besides the body's setup and Commands, to play the run again and check it."""

    content: Content
    checkpoints: tuple[str, ...]


class Replay(Struct, frozen=True):
    header: Header
    body: Body
    proof: Proof | None  # None if another version of the game made it


def other_version(header: Header) -> str:
    """Say which game made a replay that has no proof here, and which can verify it."""
    made, ours = header.simulation, SIMULATION_VERSION
    if made == ours:
        return f"It was made by a build of version {ours} with another base pack, and only that build can verify it."
    remedy = f"It can be verified by {VERIFIED_BY[made]}." if made in VERIFIED_BY else "Update the game to verify it."
    return f"It was made with simulation version {made}, and this is version {ours}. {remedy}"
