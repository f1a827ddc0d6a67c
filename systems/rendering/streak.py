"""This module reads from a scene's moments how long the streak is, and which landing gets a splash."""

from components.events import Credited, Deducted, Missed
from systems.rendering.scene import Scene
from systems.rendering.vectors import smooth_step

FULL_STREAK = 12  # landings in a row at which the stage's effects are at their strongest
RISING, FALLING, REMEMBERED, FADING = 0.6, 0.8, 30.0, 8.0  # s
SIGNATURE_CLICKS, SPLASH_SECONDS = 3, 1.6


def heat_of(scene: Scene) -> float:
    """Return a share from 0 to 1 that grows with each landing that earns something, and drains away after a miss."""
    landings, kept = 0.0, 1.0
    for age, (_, _, _, event) in scene.recent(REMEMBERED, (Credited, Missed, Deducted)):
        if isinstance(event, Credited) and event.worth:
            landings += kept * smooth_step(age / RISING) * smooth_step((REMEMBERED - age) / FADING)
        elif isinstance(event, Missed | Deducted):
            kept *= 1 - smooth_step(age / FALLING)
        if not kept or landings >= FULL_STREAK:
            break
    return min(1.0, landings / FULL_STREAK)


def signature_of(scene: Scene) -> tuple[float, str] | None:
    """Return the age and the name of a signature trick that has just landed: a named element of many clicks."""
    for age, (*_, event) in scene.recent(SPLASH_SECONDS, Credited):
        if isinstance(event, Credited) and event.worth and event.landing.clicks >= SIGNATURE_CLICKS:
            element = scene.elements.get(event.landing.element)
            if element is not None and element.named:
                return age, event.landing.name
    return None
