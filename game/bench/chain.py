"""Solves the textbook problem of bodies on a slope, roped in a line to one that hangs over its top."""

from collections.abc import Sequence
from math import asin, atan2, cos, degrees, hypot, radians, sin

import numpy as np

from components.command import TICK_RATE
from components.definitions.content import Content
from game.bench.findings import Figure, Findings, Plot, Series
from game.choices import Choices, complete
from game.errors import UserError
from game.performer.pilot import Pilot
from game.performer.trials import perform
from game.staging import build


def solve(
    masses: Sequence[float], frictions: Sequence[float], angle: float, gravity: float, grip: float
) -> list[float]:
    """Return the acceleration downhill, then the tensions. `grip` is 1 with all friction uphill, and -1 downhill.

    For body i: m a + T[i] - T[i - 1] = its own pull, which for the last is minus its weight.
    """
    count = len(masses)
    system = np.column_stack([masses, np.eye(count, count - 1) - np.eye(count, count - 1, -1)])
    pulls = [m * gravity * (sin(angle) - grip * mu * cos(angle)) for m, mu in zip(masses, frictions, strict=False)]
    return [float(value) for value in np.linalg.solve(system, [*pulls, -masses[-1] * gravity])]


def motion(
    masses: Sequence[float], frictions: Sequence[float], angle: float, gravity: float
) -> tuple[str, list[float]]:
    down, back = (solve(masses, frictions, angle, gravity, grip) for grip in (1, -1))
    if down[0] > 0:
        return "slides down", down
    if back[0] < 0:
        return "slides back", back
    grip = (back[0] + down[0]) / (back[0] - down[0]) if back[0] != down[0] else 0.0
    return "rests", [0.0, *solve(masses, frictions, angle, gravity, grip)[1:]]


def balance_angle(masses: Sequence[float], frictions: Sequence[float]) -> float | None:
    """Return the slope in degrees from which the chain slides down: sum m sin - sum mu m cos = the hanging mass."""
    sliding, rubbing = sum(masses[:-1]), sum(m * mu for m, mu in zip(masses, frictions, strict=False))
    if masses[-1] > sliding:
        return None
    return degrees(atan2(rubbing, sliding) + asin(masses[-1] / hypot(sliding, rubbing)))


def mount_tensions(content: Content) -> list[Plot]:
    """Perform the easiest mount, and plot the tension in each of its runs from the landing on."""
    simulation = build(content, complete(content, Choices()))
    pilot = Pilot(simulation)
    way = pilot.routes.way_to_a_mount()
    if not way:
        return []
    path = content.elements[way[-1]].end
    string, rows = simulation.kernel.world.strings[0], []

    def measure(_: Pilot) -> None:
        if pilot.string.path == path:
            rows.append([node.tension for node in string.nodes[0 : string.node_count - 1]])

    perform(pilot, way, content.feel.usual_power, measure)
    times = [tick / TICK_RATE for tick in range(len(rows))]
    series = [Series(f"run {number + 1}", times, run) for number, run in enumerate(zip(*rows, strict=True))]
    return [Plot(f"Tension in the mount {path}, N", "s", series)] if rows else []


def chain(
    masses: Sequence[float], frictions: Sequence[float], angle_deg: float, gravity: float, beside: list[Plot]
) -> Findings:
    if len(masses) < 2 or len(frictions) != len(masses) - 1:
        counts = f"{len(masses)} and {len(frictions)}"
        raise UserError(f"masses needs two or more values, and frictions one fewer; they have {counts}")
    state, (acceleration, *tensions) = motion(masses, frictions, radians(angle_deg), gravity)
    note = f"It {state}."
    if state == "rests":
        note += " Static friction leaves the tensions open; these are with each body using the same share of its own."
    elif state == "slides back":
        note += " Friction is reversed, so the sliding-down equations do not hold."
    if min(tensions) < 0:
        note += " A negative tension means that a rope would go slack there; these figures are for rigid links."
    figures = [
        Figure("acceleration", "m/s²", acceleration),
        Figure("balance_angle_deg", "°", balance_angle(masses, frictions)),
    ]
    figures += [Figure(f"tension_{number + 1}", "N", tension) for number, tension in enumerate(tensions)]
    angles = list(range(91))
    real = [motion(masses, frictions, radians(angle), gravity)[1][0] for angle in angles]
    sliding = [solve(masses, frictions, radians(angle), gravity, 1)[0] for angle in angles]
    series = [Series("it moves at", angles, real), Series("if sliding down", angles, sliding, True)]
    plots = [Plot("Acceleration, m/s²", "slope, °", series), *beside]
    note += " The chain is a linear system, not a kernel run."
    return Findings(figures, plots, note, {"tensions": tensions, "motion": state})
