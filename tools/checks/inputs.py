"""Shows that each scoring element needs its timed inputs: `python -m tools.checks.inputs [ELEMENT...]`.

It lists those that do not land when played on time, or that earn anything with the buttons left alone, held or mashed.
"""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

from components.command import ticks
from components.definitions.content import Content
from components.definitions.players import Level
from components.events import Landed
from game.choices import Choices
from game.performer.guided import Guided
from game.performer.timing.cues import LEVELS
from game.performer.trials import AFTERMATH, LONGEST_ELEMENT, staged
from tools.base_pack import CONTENT, chosen_elements

MASH = ticks(1 / 8)  # between presses
Way = Callable[[Guided, int], None]  # works the buttons, so many ticks after the element was chosen


def on_time(guided: Guided, _: int) -> None:
    if (due := guided.timing.next) and guided.pilot.round_state.tick >= due.tick:
        guided.timing.play(due)


def mashed(guided: Guided, since: int) -> None:
    """Drum on a button that serves for either hand, which is more than a player has."""
    if since % MASH == 0:
        guided.timing.press(None)
    elif since % MASH == MASH // 2:
        guided.timing.release(None)


CHEATS: dict[str, Way] = {
    "left out": lambda *_: None,
    "held": lambda guided, since: None if since else guided.timing.press(None),
    "mashed": mashed,
}


def earned(content: Content, name: str, way: Way, seed: int = 0, level: Level = "normal") -> list[str]:
    """Play to the element's start without error, then work the buttons in this way, and return what scores."""
    pilot, _, plan, power = staged(content, [name], Choices(), 0.1, seed)
    pilot.follow(plan[:-1], power)
    while pilot.planner.is_busy:
        pilot.simulation.step(pilot.command())
    guided, chosen_at, seen, idle = Guided(pilot.simulation, pilot=pilot, level=level), pilot.round_state.tick, [], 0
    guided.choose(name)
    for since in range(LONGEST_ELEMENT):
        way(guided, since)
        events = pilot.simulation.step(guided.command())
        seen += [each for each in events if isinstance(each, Landed) and each.tick > chosen_at + 1]
        if (idle := 0 if pilot.planner.is_busy else idle + 1) == AFTERMATH:
            break
    return [each.element for each in seen if each.element == name or (each.clicks and each.element not in plan[:-1])]


def faults(content: Content, name: str) -> list[str]:
    tries = (
        (f"{label} on {level}", earned(content, name, way, 0, level))
        for label, way in CHEATS.items()
        for level in LEVELS
    )
    found = [f"{label}: {', '.join(paid)}" for label, paid in tries if paid]
    lost = [level for level in LEVELS if name not in earned(content, name, on_time, 0, level)]
    return found + [f"does not land on time on {level}" for level in lost]


def _row(name: str) -> str:
    return "".join(f"{name}, {fault}\n" for fault in faults(CONTENT, name))


if __name__ == "__main__":
    names = chosen_elements(__doc__, (name for name, each in CONTENT.elements.items() if each.clicks and each.script))
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(_row, names))
    print(*rows, f"{rows.count('')} of {len(rows)} need their inputs, and land with them", sep="")
