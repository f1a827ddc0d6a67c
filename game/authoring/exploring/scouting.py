"""Tries random scripts, and keeps the best of each kind for each mount. Most new tries are mutations of those."""

from collections.abc import Sequence
from itertools import count
from random import Random
from time import monotonic

import msgspec
from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import Element, PatternStep, Script
from components.string import IN_HAND, is_mount
from game.authoring.exploring.drafts import StartingPose, draft, mutated
from game.authoring.exploring.finds import FoundMove, Start, described
from game.authoring.guessing.borrowing import steps_of
from game.authoring.parameters import Steps
from game.authoring.trials.grading import FAILURE
from game.authoring.trials.move_kinds import move_of
from game.authoring.trials.rollouts import Rollouts
from game.authoring.trials.start_states import StartState, start_states
from game.background.worker import report
from game.choices import style_of
from game.staging import formation_at

START_STATES = 6
FEWEST_TRIES = 300  # A scout makes this many tries even if its time is up.
FRESH = 0.4  # the share of tries that are new drafts, and not changes to an earlier try
MOST_CONTACTS = 6  # A mount with more contacts looks like a tangle.
LONGEST_LENDER = 9  # steps; a longer script is more than one move
PROBE = "scouted move"  # the id of the element that is tried. It has a space, so no file can have it.


class Scout:
    POLISHING_SECONDS = 4.0  # the time that each find needs afterwards, to be tuned and tested

    def __init__(self, content: Content, start: Start, seed: int) -> None:
        pattern = (PatternStep(at=start.path), PatternStep(event="grounded"))  # only its start matters
        probe = Element(name=PROBE, division=start.division, plane=start.plane, pattern=pattern)
        self.content, self.start = replace(content, elements=content.elements | {PROBE: probe}), start
        self.starts = list(start_states(self.content, PROBE, seed, START_STATES))
        self._pose, self._chance = _starting_pose(content, start, self.starts[0]), Random(seed)
        lenders = (each for each in content.elements.values() if _can_lend(each, start, self._pose.has_weight))
        self._lenders = list(map(steps_of, lenders))
        self.best: dict[tuple[str, str], FoundMove] = {}  # by the path that each ends in, and its verb
        self._parents: dict[tuple[str, str], Steps] = {}

    def try_one(self) -> None:
        chance = self._chance
        if not self._parents or chance.random() < FRESH:
            steps = draft(self._pose, self._lenders, chance)
        else:
            steps = mutated(chance.choice([*self._parents.values()]), chance)
        rollouts = Rollouts(self.content, PROBE, msgspec.convert(steps, Script))
        path, cost, features = rollouts.discover(self.starts[0])
        if path is None or not self.is_wanted(path):
            return
        move = move_of(features, is_mount(self.start.path))
        # A 5A move that never lets go of the weight is really a 1A move.
        is_in_division = bool(features.grabs) == self._pose.has_weight
        if is_in_division and is_mount(path) and (path != self.start.path or move.sign):
            self._consider(FoundMove(path, move, steps, cost), rollouts)
        else:
            self._parents[path, move.verb] = steps  # a near miss may yet lead to something

    def is_wanted(self, path: str) -> bool:
        """Say whether an audience could read the path, and no end of the string is left loose."""
        is_plain = len(path.split()) <= MOST_CONTACTS and not any(odd in path for odd in ("++", "--", "0", "W", "E"))
        return is_plain and path.count("Y") <= 2

    def _consider(self, find: FoundMove, rollouts: Rollouts) -> None:
        """Keep the find if it is the best of its kind. Stop trying it as soon as it cannot be."""
        kind, total = (find.path, find.move.verb), find.cost
        to_beat = self.best[kind].cost * len(self.starts) if kind in self.best else float("inf")
        for start_state in self.starts[1:]:
            if total >= to_beat:
                return
            path, cost, features = rollouts.discover(start_state)
            total += cost if (path, move_of(features, is_mount(self.start.path)).verb) == kind else FAILURE
        if total < to_beat:
            self.best[kind] = find._replace(cost=total / len(self.starts))
            self._parents[kind] = find.steps


def _can_lend(element: Element, start: Start, has_weight: bool) -> bool:
    is_alike = is_mount(element.start) == is_mount(start.path) and element.start != IN_HAND and is_mount(element.end)
    divisions = (start.division,) if has_weight else (start.division, "1A")
    return is_alike and element.division in divisions and 2 < len(element.script) <= LONGEST_LENDER


def _starting_pose(content: Content, start: Start, start_state: StartState) -> StartingPose:
    hands, state = start_state.hands, start_state.simulation.round_state
    pose = formation_at(content, start.path, start.plane)
    manner = (start.is_mirrored, style_of(state.rules, start.division).strings == ("counterweight",))
    if pose is None:
        return StartingPose(start.path, hands.goals[0], hands.goals[1], hands.fingers, *manner)
    return StartingPose(start.path, pose.throw_hand, pose.free_hand, pose.fingers, *manner)


def scout(kind: type[Scout], content: Content, start: Start, seconds: float, seed: int) -> Sequence[FoundMove]:
    began, scouter = monotonic(), kind(content, start, seed)
    for tries in count(1):
        scouter.try_one()
        if tries % 50 == 0:
            spent = monotonic() - began
            report(min(1.0, spent / max(seconds, 1e-9)), f"{len(scouter.best)} moves found")
            if spent >= seconds and tries >= FEWEST_TRIES:
                break
    return [seen for find in scouter.best.values() if (seen := described(find, PROBE, scouter.starts))]
