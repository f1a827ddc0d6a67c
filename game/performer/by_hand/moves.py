"""A MoveGuide follows a player through a lesson's moves, and says what the hands should be doing now.

The same guide prompts the player and drives the ghost, so the ghost does nothing that a player's controls cannot.
"""

from collections import deque
from copy import copy
from typing import NamedTuple

from components.command import TICK_RATE, ticks
from components.definitions.lessons import HandMove
from components.events import Event, Landed
from components.pose import Pose
from components.vector import Vec
from components.yoyo import HELD
from game.performer.by_hand.manual import Manual
from game.performer.hands.script import Point

STEERING = {"hand_left": (-1, 0), "hand_right": (1, 0), "hand_up": (0, 1), "hand_down": (0, -1)}
GHOST_POWER = 0.96
REACTION = ticks(0.25)  # The ghost reacts to each prompt as slowly as a person.
POINTING = 0.08  # the share of the way to its place that the ghost's free hand goes in each tick
SHOWING, LINGERING = ticks(5.0), ticks(0.9)  # the longest that the ghost tries for, and how long it stays afterwards


class Hold(NamedTuple):
    """A hold is the state of the controls that a move asks for, as a right-handed player has them."""

    keys: tuple[str, ...]
    free_hand: Point


def steering_of(keys: tuple[str, ...]) -> Point:
    ways = [STEERING[key] for key in keys if key in STEERING]
    return sum(x for x, _ in ways), sum(y for _, y in ways)


def throw_place_for(manual: Manual, keys: tuple[str, ...]) -> Point:
    (x, y), (across, up) = manual.homes[0], steering_of(keys)
    return x + manual.aids.reach * across, y + manual.aids.reach * up


def take_up(manual: Manual, hold: Hold) -> None:
    """Set the controls as a player would who did exactly what is asked."""
    keys = hold.keys
    manual.throw_place, manual.free_place = throw_place_for(manual, keys), hold.free_hand
    manual.throw_finger, manual.free_finger = "throw_finger" in keys, "free_finger" in keys
    manual.catch_run = 1 if "catch_first" in keys else -("catch" in keys)
    manual.spreading, manual.casting, manual.slipping = "spread" in keys, "cast" in keys, "slip" in keys
    manual.aim(*steering_of(keys))


class MoveGuide:
    """The first move is the throw. Each later one lasts until its element has landed and its seconds have passed."""

    def __init__(self, moves: tuple[HandMove, ...]) -> None:
        self.moves, self.index = moves, 0
        self._ends_at: int | None = None

    @property
    def move(self) -> HandMove:
        return self.moves[self.index]

    @property
    def is_settling(self) -> bool:
        return self._ends_at is not None

    def hold(self, manual: Manual) -> Hold:
        places = (move.free_hand for move in reversed(self.moves[: self.index + 1]))
        return Hold(self.move.keys, next(filter(None, places), manual.homes[1]))

    def follow(self, manual: Manual, events: list[Event]) -> None:
        pilot, move = manual.pilot, self.move
        tick = pilot.round_state.tick
        if self.index == 0:
            self.index += pilot.planner.is_busy and pilot.yoyo.state == HELD
        elif self._ends_at is not None:
            if tick >= self._ends_at:
                self.index, self._ends_at = self.index + 1, None
        elif move.landed and self.index + 1 < len(self.moves) and has_landed(manual, events, move.landed):
            self._ends_at = tick + ticks(move.seconds)


def has_landed(manual: Manual, events: list[Event], element: str) -> bool:
    content = manual.pilot.content
    return any(isinstance(event, Landed) and content.counts_as(event.element, element) for event in events)


class Demonstration:
    """Ghost hands make the rest of the moves, in a rehearsal that starts from where the player is."""

    def __init__(self, player: Manual, guide: MoveGuide, element: str) -> None:
        self.hands, self.guide, self.element = player.twin(player.pilot.simulation.rehearsal()), copy(guide), element
        self.has_landed, self._seen = False, deque[Hold](maxlen=REACTION)
        self._left, self._owed = SHOWING * (len(guide.moves) - max(1, guide.index)), 0.0
        if guide.index == 0:
            take_up(self.hands, guide.hold(player))
            self.hands.buttons.throw(GHOST_POWER)

    @property
    def is_over(self) -> bool:
        return self._left <= 0

    def advance(self, seconds: float) -> None:
        hands = self.hands
        self._owed += seconds * TICK_RATE
        while self._owed >= 1 and not self.is_over:
            self._owed, self._left = self._owed - 1, self._left - 1
            self._seen.append(self.guide.hold(hands))
            keys, place = self._seen[0]
            take_up(hands, Hold(keys, Vec(*hands.free_place).towards(Vec(*place), POINTING)))
            events = hands.pilot.simulation.step(hands.command())
            self.guide.follow(hands, events)
            if not self.has_landed and has_landed(hands, events, self.element):
                self.has_landed, self._left = True, LINGERING

    def pose(self) -> Pose:
        return self.hands.pilot.simulation.pose()
