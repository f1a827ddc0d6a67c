"""This module defines the notes that a player presses, and the levels that say how many of them there are."""

from enum import StrEnum, auto
from typing import NamedTuple, get_args

from components.definitions.players import Level

LEVELS: tuple[Level, ...] = get_args(Level)
WIDENING: dict[Level, float] = {"easy": 1.5, "normal": 1.25, "hard": 1.0}  # of every window


class CueKind(StrEnum):
    CATCH = auto()  # The string meets the gap.
    TUG = auto()  # The hand tugs, on each pass of a loop.
    GRAB = auto()  # A flying counterweight is taken.
    PASS = auto()  # A move with no catch comes to its end.
    HOLD = auto()  # The hands take up a roll or a swing, and the button stays down.
    RELEASE = auto()  # The button is let go, and the roll lands.
    BALANCE = auto()  # A grind or a flop is nudged upright.
    CAST = auto()  # Slack or a counterweight is thrown.
    LAUNCH = auto()  # A hand throws, pops or swings the yo-yo on its way.
    FINGER = auto()  # A finger goes into the string.
    STROKE = auto()  # A hand makes any other large move, such as a bind.


class Act(NamedTuple):
    """An Act is something that a hand does, with the tick at which it really happens."""

    kind: CueKind
    tick: int
    side: int


class Cue(NamedTuple):
    """A Cue is one note for the player to press. It is always on a beat or a half-beat of the music."""

    kind: CueKind
    tick: int  # at which it is perfect
    half_window: int  # ticks
    side: int  # of the hand that acts: RIGHT or LEFT, which is the performer's own
    is_vital: bool  # Missing a vital note loses the trick. Missing any other only jerks the string.
    element: str

    @property
    def closes(self) -> int:
        """Return the last tick at which the note can be pressed."""
        return self.tick + self.half_window


class Difficulty(NamedTuple):
    """A Difficulty holds the player's settings that decide which cues an element has, and how wide they are."""

    level: Level = "normal"
    leniency: float = 1.0  # multiplies every window
    notice: int = 0  # the fewest ticks from choosing an element to its first cue, wherever the yo-yo can wait

    @property
    def widening(self) -> float:
        return self.leniency * WIDENING[self.level]
