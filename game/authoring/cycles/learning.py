"""Looks for a cycle that meets a pattern. A search over numbers alone cannot change the run that a step aims at."""

from collections.abc import Callable, Sequence
from random import Random

from components.definitions.content import Content
from game.authoring.cycles.drafts import changed, drafted, lenders_from
from game.authoring.cycles.patterns import repeated_mounts
from game.authoring.parameters import Steps
from game.authoring.search import script_of
from game.authoring.trials.grading import FAILURE
from game.authoring.trials.rollouts import Rollouts
from game.authoring.trials.start_states import StartState

TRIES, KEPT = 500, 6
FRESH = 0.4  # the share of tries that are new drafts, and not changes to an earlier try
MOST_PASSES = 12  # A script has no room for more.


def learn_cycle(
    content: Content, name: str, starts: Sequence[StartState], chance: Random, has_time: Callable[[], bool]
) -> Steps:
    """Return the draft that comes nearest to the element's pattern, from one of the start states."""
    path, start = content.elements[name].start, chance.choice(starts)
    passes = min([MOST_PASSES, *repeated_mounts(content.elements[name].pattern).values()])
    lenders, best = lenders_from(content, path), list[tuple[float, Steps]]()
    for _ in range(TRIES):
        if best and (best[0][0] < FAILURE or not has_time()):
            break
        is_fresh = not best or chance.random() < FRESH
        steps = drafted(start.hands, lenders, chance) if is_fresh else changed(chance.choice(best)[1], path, chance)
        for step in (step for step in steps if is_fresh and "repeat" in step):
            step["repeat"]["times"] = passes + chance.choice((-1, 0, 0, 1))
        cost = Rollouts(content, name, script_of(content, name, steps)).grade(start).cost
        best = sorted([*best, (cost, steps)], key=lambda each: each[0])[:KEPT]
    return best[0][1]
