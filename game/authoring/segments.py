"""Learns a long trick as a player would: from one mount to the next, keeping what works.

A search over a whole script spoils its start whenever it varies its end. Here only the newest segment is varied.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import fsum
from random import Random

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import LONGEST_SCRIPT, PatternStep
from components.string import is_mount
from game.authoring.guessing.borrowing import guesses_for
from game.authoring.parameters import Steps, adjusted
from game.authoring.search import PULL, Variants
from game.authoring.trials.grading import FAILURE
from game.authoring.trials.start_states import StartState

Segment = tuple[PatternStep, ...]
GUESSES = 4  # the most that are tried for each segment
PATIENCE, POLISH = 220, 50  # tries in a row without a gain that end a climb, before and after the segment lands
VARIED = 0.35  # the share of a segment's parameters that each try moves
BEHIND = 0.4  # A try is abandoned once its cost over the start states so far is this much above the best's.


def stops_of(content: Content, name: str) -> list[int]:
    """Return the indices of the pattern's first and last steps, and of each at which the yo-yo could hang."""
    pattern, held = content.elements[name].pattern, {each.path for each in content.formations.values()}

    def is_stop(step: PatternStep, after: PatternStep) -> bool:
        is_popped = after.at is not None and not is_mount(after.at)
        return is_mount(step.at or "") and step.at != after.at and (step.at in held or is_popped)

    return [0, *(at for at, pair in enumerate(pairwise(pattern)) if at and is_stop(*pair)), len(pattern) - 1]


def learn_by_segments(
    content: Content, name: str, starts: Sequence[StartState], chance: Random, has_time: Callable[[], bool]
) -> Steps | None:
    """Return a script that was learnt one segment at a time, or None if some segment never lands."""
    pattern, steps = content.elements[name].pattern, Steps()
    learnt: dict[tuple[object, ...], Steps] = {}  # a segment that comes again is first tried the same way
    for start, end in pairwise(stops_of(content, name)):
        segment = (PatternStep(at=pattern[start].at), *pattern[start + 1 : end + 1])
        key = tuple((step.at, step.event, step.sense) for step in segment)
        so_far = _with_pattern(content, name, pattern[: end + 1])
        guesses = guesses_for(_with_pattern(content, name, segment), name)
        scripts = [steps + guess for guess in guesses if len(steps + guess) <= LONGEST_SCRIPT]
        candidates = [Variants(so_far, name, script, starts, len(steps)) for script in scripts]
        candidates[1:] = sorted(
            candidates[1:], key=lambda each: each.cost([0.0] * len(each.parameters), 0) + chance.random()
        )
        if key in learnt:
            candidates.insert(0, Variants(so_far, name, steps + learnt[key], starts, len(steps)))
        results = []
        for candidate in candidates[:GUESSES]:
            results.append(_climb(candidate, chance, has_time))
            if max(results[-1][0]) < FAILURE:
                break
        costs, longer = min(results, key=lambda each: fsum(each[0]), default=([FAILURE], steps))
        if min(costs) >= FAILURE:
            return None
        learnt[key], steps = longer[len(steps) :], longer
    return steps


def _with_pattern(content: Content, name: str, pattern: Segment) -> Content:
    return replace(content, elements=content.elements | {name: replace(content.elements[name], pattern=pattern)})


def _climb(variants: Variants, chance: Random, has_time: Callable[[], bool]) -> tuple[list[float], Steps]:
    """Improve the script by hill climbing. Return its cost from each start state, and its steps."""
    best, everywhere = [0.0] * len(variants.parameters), range(len(variants.starts))
    costs, stale = [variants.cost(best, at) for at in everywhere], 0
    while stale < (POLISH if max(costs) < FAILURE else PATIENCE) and has_time():
        spread = chance.choice((0.5, 1.0, 2.0, 4.0))
        offsets = [offset + chance.gauss(0, spread) * (chance.random() < VARIED) for offset in best]
        found: list[float] = []
        while len(found) < len(costs) and fsum(found) <= fsum(costs[: len(found)]) + BEHIND:
            found.append(variants.cost(offsets, len(found)))
        straying = PULL / 4 * len(costs) * (fsum(x * x for x in offsets) - fsum(x * x for x in best))
        gain = fsum(costs) - fsum(found) - straying if len(found) == len(costs) else -1.0
        stale = 0 if gain > 0.12 else stale + 1
        if gain >= 0:
            best, costs = offsets, found
    return costs, adjusted(variants.steps, variants.parameters, best)
