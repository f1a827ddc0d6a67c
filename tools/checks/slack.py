"""Shows how many 1A moves keep the string taut while mounted: `python -m tools.checks.slack [ELEMENT...]`.

Slack tricks and binds are loose on purpose, so they are left out, as are moves that are never in a mount. Each figure
is the median, over several ways in on varied gear, of the most string that was loose at once.
"""

from statistics import median

from components.definitions.elements import Element
from components.string import is_mount
from game.authoring.trials.rollouts import Rollouts
from game.authoring.trials.start_states import start_states
from tools.base_pack import CONTENT, chosen_elements

TAUT = 0.10  # m
STARTS, SEED = 5, 900_000
LOOSE_ON_PURPOSE = {"slack", "whip", "bind"}


def should_be_taut(element: Element) -> bool:
    is_mounted = any(is_mount(step.at or "") for step in element.pattern)
    is_plain = not LOOSE_ON_PURPOSE & {*element.tags, element.family}
    return element.division == "1A" and is_mounted and is_plain and bool(element.script) and not element.parts


def worst_slack(name: str) -> float:
    rollouts = Rollouts(CONTENT, name, CONTENT.elements[name].script)
    starts = start_states(CONTENT, name, SEED, STARTS)
    return float(median(trial.untidiness.loosest for trial in map(rollouts.roll_out, starts)))


if __name__ == "__main__":
    names = chosen_elements(__doc__, (name for name, each in CONTENT.elements.items() if should_be_taut(each)))
    slack = {name: worst_slack(name) for name in names}
    loose = sorted((name for name in names if slack[name] >= TAUT), key=slack.__getitem__, reverse=True)
    for name in loose:
        print(f"{100 * slack[name]:3.0f} cm  {name}")
    taut = len(names) - len(loose)
    print(f"{taut} of {len(names)} ({taut / len(names):.0%}) stay under {100 * TAUT:.0f} cm of slack while mounted")
