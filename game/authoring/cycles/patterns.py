"""Writes the pattern of a cycle from several performances. The pattern asks for every landing, and for the pace."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, floor
from statistics import mode
from typing import NamedTuple

from components.command import TICK_RATE, ticks
from components.definitions.elements import MOST_VIA, PatternStep
from components.events import EventKind
from components.string import is_mount
from game.authoring.parameters import Steps
from game.authoring.pattern_writing import HOLD_SECONDS, Step, Viewing, places_of
from game.performer.hands.cycles import SLOWEST

MOST_CONTACTS = 4  # in one pass
FEWEST_PASSES = 4  # in a cycle
BOUNCE = ticks(0.04)  # Two landings that are closer than this are one.
LOWEST_PEAK = 0.08  # string lengths above the hands; a pattern asks for half the height of any higher flight
SPARE_SECONDS = 0.2  # on the way in and the way out, which vary more than the cycle does


class Run(NamedTuple):
    """A Run is a stretch of a performance in which the same few landings repeat. Each repeat is a pass."""

    first: int
    contacts: int  # in each pass
    passes: int


def repeated_mounts(pattern: Sequence[PatternStep]) -> dict[str, int]:
    """Return how often a written-out pattern asks for each mount, leaving out those of its way in and its way out."""
    counts = Counter(step.at for step in pattern[1:-1] if step.at and is_mount(step.at))
    return {path: count for path, count in counts.items() if count >= FEWEST_PASSES}


def without_bounces(times: Sequence[int]) -> list[int]:
    """Return the ticks of landings, keeping only the last of any that come close together."""
    return [*(tick for tick, later in pairwise(times) if later - tick >= BOUNCE), *times[-1:]]


def _landings(viewing: Viewing) -> list[int]:
    """Return the index of the last event of each tick in which the yo-yo lands."""
    times = [event.tick for event in viewing if event.kind == EventKind.MOUNTED and is_mount(event.path)]
    last_of = {event.tick: at for at, event in enumerate(viewing)}
    return [last_of[tick] for tick in without_bounces(times)]


def _passes(paths: Sequence[str], first: int, one_pass: Sequence[str]) -> int:
    count = 0
    while paths[first + count * len(one_pass) :][: len(one_pass)] == one_pass:
        count += 1
    return count


def longest_run(paths: Sequence[str]) -> Run:
    """Return the run that takes in the most of these landings, with as few contacts to a pass as will do."""
    runs = (
        Run(first, contacts, _passes(paths, first, paths[first : first + contacts]))
        for contacts in range(1, MOST_CONTACTS + 1)
        for first in range(len(paths) - contacts + 1)
    )
    repeating = (run for run in runs if run.passes >= FEWEST_PASSES)
    return max(repeating, key=lambda run: run.contacts * run.passes, default=Run(0, 1, 0))


def _paths_in(stretches: Sequence[Viewing]) -> set[str]:
    return {event.path for stretch in stretches for event in stretch if event.kind == EventKind.LACED}


def _is_always_met(steps: Steps, stretches: Sequence[Viewing]) -> bool:
    return all(len(places_of(steps, stretch)) == len(steps) for stretch in stretches)


def _on_the_way(before: str, path: str, stretches: Sequence[Viewing]) -> Steps:
    """Return what always comes between two landings: a flight's peak, and another path if both are in one mount."""
    others: list[Steps] = [[{"at": other}] for other in sorted(_paths_in(stretches) - {path}) if before == path]
    steps = next((each for each in others if _is_always_met(each, stretches)), [])
    peak = min(max((one.value for one in each if one.kind == EventKind.PEAKED), default=0.0) for each in stretches)
    flight: Step = {"event": "peaked", "least": floor(50 * peak) / 100}
    ways = ([*steps, flight], [flight, *steps]) if peak >= LOWEST_PEAK else ()
    return next((each for each in ways if _is_always_met(each, stretches)), steps)


def _allowing(steps: Steps, stretches: Sequence[Viewing], usual: set[str], spare: float = 0.0) -> Steps:
    """Give the steps the paths that they may go by, and the time that the slowest tempo needs."""
    longest = max(stretch[-1].tick - stretch[0].tick for stretch in stretches) / TICK_RATE
    allowed: Step = {"within": ceil(20 * (longest * SLOWEST + spare)) / 20}
    allowed |= {"drop": True} if any(one.kind == EventKind.DROPPED for each in stretches for one in each) else {}
    paths = usual | _paths_in(stretches)
    vias = (sorted(paths - {step.get("at")}) for step in steps)
    return [
        step | allowed | {"via": via if len(via) <= MOST_VIA else ["*"]} for step, via in zip(steps, vias, strict=True)
    ]


def _leg(stretches: Sequence[Viewing], usual: set[str]) -> Steps:
    """Return the steps from one landing to the next, given each time that this was seen."""
    before, path = stretches[0][0].path, stretches[0][-1].path
    return _allowing([*_on_the_way(before, path, stretches), {"at": path}], stretches, usual)


def _cut(viewing: Viewing) -> tuple[Run, list[Viewing]]:
    """Return a viewing's run, and its stretches: up to the run, from each landing to the next, and after the last."""
    landings = _landings(viewing)
    run = longest_run([viewing[at].path for at in landings])
    changes = [at for at, event in enumerate(viewing) if event.kind == EventKind.LACED] or [0]
    marks = landings[run.first :] or [0]
    edges = [min(changes[0], marks[0]), *marks, max(changes[-1], marks[-1])]
    return run, [viewing[since : to + 1] for since, to in pairwise(edges)]


def cycle_pattern(start: str, viewings: Sequence[Viewing]) -> Steps:
    """Return a pattern that the commonest kind of viewing meets, or none if its landings do not repeat.

    It commits only after two passes, so that a slower trick which begins alike is not taken for a miss of it.
    """
    cuts = [_cut(viewing) for viewing in viewings]
    kinds = [tuple(stretch[-1].path for stretch in stretches) for _, stretches in cuts]
    paths = mode(kinds)
    _, contacts, passes = cuts[kinds.index(paths)][0]
    if not passes:
        return []
    alike = [stretches for (_, stretches), kind in zip(cuts, kinds, strict=True) if kind == paths]
    ways_in, *between, ways_out = zip(*alike, strict=True)
    repeated, rest = between[: contacts * (passes - 1)], between[contacts * (passes - 1) :]
    usual = _paths_in([stretch for stretches in between for stretch in stretches])
    legs = ([one for each in repeated[number::contacts] for one in each] for number in range(contacts))
    *most, last = one_pass = [step for stretches in legs for step in _leg(stretches, usual)]
    leaving = [step for step in _on_the_way(start, paths[0], ways_in) if "at" in step]
    return [
        {"at": start},
        *_allowing([*leaving, {"at": paths[0]}], ways_in, usual, SPARE_SECONDS),
        *one_pass,
        *most,
        last | {"commit": True, "repeat": {"steps": len(one_pass), "times": passes - 2}},
        *(step for stretches in rest for step in _leg(stretches, usual) if "at" in step),
        *_allowing([{"at": paths[-1], "hold": HOLD_SECONDS}], ways_out, usual, SPARE_SECONDS),
    ]
