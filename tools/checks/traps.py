"""Looks for perfect play that goes wrong: `python -m tools.checks.traps [ELEMENT...]`.

Each element is followed by every element that can follow it, in Guided control with every note played on time.
"""

from concurrent.futures import ProcessPoolExecutor

from components.command import ticks
from components.definitions.content import Content
from tools.base_pack import CONTENT, chosen_elements
from tools.checks.home import at_end_of, mishaps, played

VERDICT = ticks(0.3)  # how long the judges keep watching after the hands have finished


def traps(content: Content, name: str) -> dict[str, list[str]]:
    """Return what goes wrong in each element that can follow this one. A list is empty if nothing does."""
    guided, found = at_end_of(content, [name]), {}
    for following in guided.pilot.choices():
        twin = guided.twin(guided.pilot.simulation.fork())
        twin.choose(following)
        events = played(twin, VERDICT)
        found[following] = mishaps(twin, events) + ["the hands failed"] * (twin.pilot.failures > guided.pilot.failures)
    return found


def _rows(name: str) -> list[str]:
    return [f"{name}, {then}: {', '.join(each)}\n" * bool(each) for then, each in traps(CONTENT, name).items()]


if __name__ == "__main__":
    names = chosen_elements(__doc__, (name for name, each in CONTENT.elements.items() if each.script))
    with ProcessPoolExecutor() as pool:
        rows = [row for each in pool.map(_rows, names) for row in each]
    print(*rows, f"{rows.count('')} of {len(rows)} pairs of elements go right", sep="")
