"""Counts the gyroscopic flops that one throw allows: `python -m tools.tuning.flops`."""

from components.definitions.content import Content
from components.events import EventKind, PhysicsEvent
from game.choices import Choices, complete
from game.performer.pilot import Pilot
from game.staging import build
from tools.base_pack import CONTENT

MOST_FLOPS = 100


def count_flops(content: Content) -> int:
    """Repeat the first flop of the repertoire on the hardest throw, while there is the spin to bind the yo-yo home."""
    name = next(key for key, each in content.elements.items() if any(step.event == "flopped" for step in each.pattern))
    pilot, flops = Pilot(build(content, complete(content, Choices()))), 0
    pilot.follow([*pilot.routes.itinerary([name]).way, *[name] * MOST_FLOPS], 1.0)
    while pilot.planner.is_busy:
        events = pilot.simulation.step(pilot.command())
        if any(isinstance(event, PhysicsEvent) and event.kind == EventKind.FLOPPED for event in events):
            if abs(pilot.yoyo.spin) < pilot.yoyo.climb_spin:
                break
            flops += 1
    return flops


if __name__ == "__main__":
    print(count_flops(CONTENT))
