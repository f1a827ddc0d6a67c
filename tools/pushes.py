"""Finds how hard each element of the base pack can be pushed, and writes it in: `python -m tools.pushes [ID...]`.

A push is kept if it lands in every trial, and its smallest flight is clearly larger than the largest without it.
"""

import re
import sys
from concurrent.futures import ProcessPoolExecutor

from msgspec.structs import replace

from game.choices import Choices
from game.packs.loading import BASE, load
from game.performer.planner import Pick
from game.performer.trials import staged
from game.routines.stepping import play_step

CONTENT = load().content
PUSHES = (1.5, 1.3, 1.15)
TRIALS, VARY = 16, 0.15
CLEARLY = 1.03


def sizes(name: str, pushes: tuple[float, ...], seed: int) -> list[float]:
    """Of its flight at each push, in m. It is 0 where it does not land."""
    pilot, _, way, power = staged(CONTENT, [name], Choices(), VARY, seed)
    for step in way[:-1]:
        pilot = play_step(pilot, Pick(step), power).after
    found = []
    for push in pushes:
        pilot.routes.elements[name] = replace(CONTENT.elements[name], push=push)
        landing = play_step(pilot, Pick(name, is_pushed=True), power).seen
        found.append(landing.size if landing else 0.0)
    return found


def best_push(name: str) -> tuple[float, float] | None:
    """With the size from which it counts as big."""
    largest_plain, smallest = 0.0, dict.fromkeys(PUSHES, 99.0)
    for seed in range(TRIALS):
        plain, *pushed = sizes(name, (0.0, *smallest), seed)
        largest_plain = max(largest_plain, plain)
        smallest = {push: min(smallest[push], size) for push, size in zip(smallest, pushed, strict=True)}
        smallest = {push: size for push, size in smallest.items() if size > CLEARLY * largest_plain}
        if not smallest:
            return None
    push = max(smallest, key=smallest.__getitem__)
    return push, round((largest_plain + smallest[push]) / 2, 3)


def write(name: str, push: float, big_from: float) -> None:
    file = BASE / "elements" / f"{name}.toml"
    text = re.sub(r"(?m)^(push|big_from) = .*\n", "", file.read_text(encoding="utf-8"))
    file.write_text(
        text.replace("\nlands_after", f"\npush = {push}\nbig_from = {big_from}\nlands_after", 1), encoding="utf-8"
    )


if __name__ == "__main__":
    names = sys.argv[1:] or [name for name, each in CONTENT.elements.items() if each.clicks and not each.parts]
    with ProcessPoolExecutor() as pool:
        for name, found in zip(names, pool.map(best_push, names), strict=True):
            if found is not None:
                print(name, *found, flush=True)
                write(name, *found)
