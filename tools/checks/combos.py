"""Plays the base pack's combos from a fresh throw: `python -m tools.checks.combos [--error MS] [--tries N] [ID ...]`.

Each try has another track, level and seed. With perfect presses, the exit code is 1 if any combo fails to land.
"""

from argparse import ArgumentParser
from statistics import fmean, median

from components.definitions.combos import Combo
from game.choices import Choices, complete
from game.performer.timing.cues import LEVELS
from game.routines.combos.trying import Trial, Verdict
from tools.base_pack import CONTENT

TRACKS = sorted(CONTENT.music, key=lambda name: abs(CONTENT.music[name].bpm - 120))


def try_combo(combo: Combo, seed: int, error: float = 0.0) -> Verdict:
    """Play the combo on the seed's track and level. `error` is the deviation of the presses, in seconds."""
    choices = Choices(round="prelim", division=combo.division, music=TRACKS[seed % len(TRACKS)], seed=seed)
    return Trial(CONTENT, complete(CONTENT, choices), combo, LEVELS[seed % len(LEVELS)], error).verdict()


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", default=list(CONTENT.combos))
    parser.add_argument("--error", type=float, default=0.0, help="the deviation of the presses, in ms")
    parser.add_argument("--tries", type=int, default=len(TRACKS))
    arguments, failures = parser.parse_args(), 0
    for name in arguments.ids:
        combo = CONTENT.combos[name]
        tries = [try_combo(combo, seed, arguments.error / 1000) for seed in range(arguments.tries)]
        landed, faults = [each for each in tries if not each.fault], {each.fault for each in tries} - {""}
        failures += len(tries) - len(landed)
        print(f"{combo.division} {name}: {len(landed)} of {len(tries)}", end="")
        if landed:
            clicks, seconds = fmean(each.clicks for each in landed), median(each.seconds for each in landed)
            print(f", {clicks:.1f} clicks in {seconds:.1f} s", end="")
        print("".join(f"; {fault}" for fault in sorted(faults)), flush=True)
    return int(failures > 0 and not arguments.error)


if __name__ == "__main__":
    raise SystemExit(main())
