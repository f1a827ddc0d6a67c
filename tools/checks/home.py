"""Shows that the bind button gets home from the end of every element: `python -m tools.checks.home [ELEMENT...]`.

It is pressed once in Guided control, after each of several waits. Any note on the way is played on time, and must
have been shown for long enough to react to.
"""

from concurrent.futures import ProcessPoolExecutor

from components.command import TICK_RATE, ticks
from components.definitions.content import Content
from components.events import Deducted, Event, Missed
from components.yoyo import HELD
from game.choices import Choices
from game.performer.guided import Guided
from game.performer.trials import AFTERMATH, LONGEST_ELEMENT, staged
from tools.base_pack import CONTENT, chosen_elements
from tools.checks.inputs import on_time

WAITS = (0.0, 0.3, 1.0)  # s
REACTION = ticks(0.6)  # A note on the way home must be shown for this long.


def played(guided: Guided, then: int = 0) -> list[Event]:
    """Play every note on time until the queue is empty, and for `then` ticks more."""
    events: list[Event] = []
    for _ in range(3 * LONGEST_ELEMENT):
        if not guided.pilot.planner.is_busy and (then := then - 1) < 0:
            break
        on_time(guided, 0)
        events += guided.pilot.simulation.step(guided.command())
    return events


def at_end_of(content: Content, names: list[str], seed: int = 0) -> Guided:
    pilot, _, plan, power = staged(content, names, Choices(), 0.1, seed)
    guided = Guided(pilot.simulation, pilot=pilot.follow(plan, power))
    played(guided)
    return guided


def mishaps(guided: Guided, events: list[Event]) -> list[str]:
    found = [f"missed {each.element} ({each.reason})" for each in events if isinstance(each, Missed)]
    found += [each.penalty for each in events if isinstance(each, Deducted)]
    return found + ["a knot"] * guided.pilot.is_knotted()


def _going_home(guided: Guided, wait: float) -> list[str]:
    simulation, marks = guided.pilot.simulation, len(guided.timing.marks)
    events = played(guided, ticks(wait))
    pressed = simulation.round_state.tick
    guided.pilot.go_home()
    found = mishaps(guided, events + played(guided, AFTERMATH))
    notices = [mark.cue.tick - pressed for mark in guided.timing.marks[marks:]]
    found += [f"a note after {each / TICK_RATE:.2f} s" for each in notices if each < REACTION]
    return found + ["not home"] * any(yoyo.state != HELD for yoyo in simulation.yoyos)


def faults(content: Content, name: str, seed: int = 0) -> list[str]:
    guided = at_end_of(content, [name], seed)
    tries = {wait: _going_home(guided.twin(guided.pilot.simulation.fork()), wait) for wait in WAITS}
    return [f"after {wait} s: {', '.join(found)}" for wait, found in tries.items() if found]


def _row(name: str) -> str:
    return "".join(f"{name}, {fault}\n" for fault in faults(CONTENT, name))


if __name__ == "__main__":
    names = chosen_elements(__doc__, (name for name, each in CONTENT.elements.items() if each.script))
    with ProcessPoolExecutor() as pool:
        rows = list(pool.map(_row, names))
    print(*rows, f"The bind button gets home from {rows.count('')} of {len(rows)}", sep="")
