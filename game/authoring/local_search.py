"""Makes small random changes to a script that nearly always lands, and tries each in the real simulation.

Rollouts ignore other elements and a second string, so a search that uses them can leave a few failures behind.
Each change is tried first from the start states where the script fails, so most are rejected after two trials.
"""

from collections.abc import Callable, Sequence
from random import Random

from components.definitions.content import Content
from game.authoring.parameters import Steps, adjusted, parameters_of
from game.authoring.search import script_of
from game.authoring.trials.script_runs import grade
from game.authoring.trials.start_states import StartState

VARIED = 0.3  # the share of the parameters that each change moves
PATIENCE = 150  # The search stops after this many changes in a row that fix no failure.


def locally_improved(
    content: Content, name: str, steps: Steps, starts: Sequence[StartState], seed: int, has_time: Callable[[], bool]
) -> Steps:
    chance, parameters = Random(seed), list(parameters_of(steps))
    script = script_of(content, name, steps)
    failing, stale = [at for at, each in enumerate(starts) if not grade(content, name, script, each).landed], 0
    while failing and stale < PATIENCE and has_time():
        offsets = [chance.gauss(0, chance.choice((0.5, 1))) * (chance.random() < VARIED) for _ in parameters]
        changed, stale = adjusted(steps, parameters, offsets), stale + 1
        order = chance.sample(failing, len(failing)) + [at for at in range(len(starts)) if at not in failing]
        script, failures = script_of(content, name, changed), list[int]()
        for tried, at in enumerate(order, 1):
            failures += [] if grade(content, name, script, starts[at]).landed else [at]
            if len(failures) == len(failing) or len(failures) == tried == 2:
                break
        else:
            steps, failing, stale = changed, failures, 0
    return steps
