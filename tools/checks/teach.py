"""Counts the named tricks that `teach` finds from their patterns alone: `python -m tools.checks.teach [ID...]`.

The trick's own script is taken away, but it may borrow from every other element, as an author's could.
"""

from argparse import ArgumentParser
from random import Random
from time import monotonic

from msgspec.structs import replace

from game.authoring.guessing.borrowing import guesses_for
from game.authoring.teacher import ACCEPTABLE, Task, teach
from game.background.workers import cores
from tools.base_pack import CONTENT

NAMED = [name for name, each in CONTENT.elements.items() if each.named and each.clicks and not each.parts]


def is_found(name: str, seconds: float) -> bool:
    untaught = replace(CONTENT, elements=CONTENT.elements | {name: replace(CONTENT.elements[name], script=())})
    began = monotonic()
    taught = teach(Task(untaught, name, guesses_for(untaught, name), seconds), 0, lambda *_: None, cores())
    last = len(CONTENT.elements[name].pattern) - 1
    reached = "" if taught.landed >= ACCEPTABLE else f"stuck at step {taught.diagnosis.furthest} of {last}"
    print(f"{name:26}{taught.landed:3} of {taught.trials}{monotonic() - began:6.0f} s  {reached}", flush=True)
    return taught.landed >= ACCEPTABLE


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("elements", nargs="*", help="left out, twenty are drawn at random")
    parser.add_argument("--seconds", type=float, default=150)
    parser.add_argument("--seed", type=int, default=0, help="of the draw")
    options = parser.parse_args()
    names = options.elements or Random(options.seed).sample(NAMED, 20)
    print(f"Found {sum(is_found(name, options.seconds) for name in names)} of {len(names)}")
