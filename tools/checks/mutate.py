"""Breaks the product one edit at a time, and checks that the tests notice each.

The mutants of tools/checks/mutants.toml were chosen, each for a behaviour that must stay tested. With --draw, a random
sample of operator swaps is run instead, which is the fair measure of the tests.

The released samples, the committed hashes and the medals' scores are left out of the tests that it runs: they notice
any change at all, and so prove nothing about whether the behaviour is tested.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue
from time import monotonic

from tools.checks.mutants_drawn import AREAS, Mutant, drawn, drawn_from
from tools.checks.scratch import KERNEL, ROOT, compile_kernel, copy_to

PATIENCE = 4  # A mutant has hung the tests, and so is noticed, if they take this many times as long as with none.
SHORTEST_RUN = 20  # s; a quicker run is timed too roughly to set a limit by
KERNEL_TESTS = ["tests/kernel", "tests/game/simulation/test_bench.py"]
OTHER_TESTS = ["tests/systems", "tests/game", "tests/sheets", "tests/content"]
LEFT_OUT = (
    "test_everywhere", "test_contracts", "in_turn_match_a_new_process", "medals_are_what_their_runs_score",
    "a_medals_replay_verifies",
)  # fmt: skip


def chosen() -> list[Mutant]:
    """Return the mutants of mutants.toml. One whose text is no longer in its file has an `at` of -1."""
    table = tomllib.loads((ROOT / "tools" / "checks" / "mutants.toml").read_text(encoding="utf-8"))
    return [
        Mutant(file, (ROOT / file).read_bytes().find(old.encode()), old, new)
        for file, edits in table.items()
        for old, new in edits
    ]


def run_tests(
    folder: Path, kernel_first: bool, only: Sequence[str], timeout: float | None = None
) -> subprocess.CompletedProcess[str]:
    """Run the tests in a copy of the product until one fails."""
    tests = only or (KERNEL_TESTS + OTHER_TESTS if kernel_first else OTHER_TESTS + KERNEL_TESTS)
    wanted = " and ".join(f"not {word}" for word in LEFT_OUT)
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider", "-k", wanted, *tests]
    return subprocess.run(command, cwd=folder, capture_output=True, timeout=timeout, text=True, errors="replace")


def is_caught(mutant: Mutant, folder: Path, only: Sequence[str], timeout: float) -> bool:
    path, kernel = folder / mutant.file, folder / KERNEL
    source, built, is_c = path.read_bytes(), kernel.read_bytes(), path.suffix != ".py"
    try:
        path.write_bytes(source[: mutant.at] + mutant.new.encode() + source[mutant.at + len(mutant.old.encode()) :])
        if is_c:
            compile_kernel(folder, "cc", "-O1")
        return run_tests(folder, is_c, only, timeout).returncode != 0
    except subprocess.TimeoutExpired:
        return True
    finally:
        path.write_bytes(source)
        kernel.write_bytes(built)


def main(mutants: list[Mutant], only: Sequence[str] = ()) -> int:
    if stale := [mutant for mutant in mutants if mutant.at < 0]:
        sys.exit(f"mutants.toml quotes text that is not in {stale[0].file}: {stale[0].old}")
    names = {mutant: mutant.describe() for mutant in mutants}
    free: Queue[Path] = Queue()

    def run(mutant: Mutant) -> bool:
        folder = free.get()
        try:
            caught = is_caught(mutant, folder, only, timeout)
        finally:
            free.put(folder)
        print(f"{'caught ' if caught else 'ESCAPED'} {names[mutant]}", flush=True)
        return caught

    workers = os.cpu_count() or 1
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(workers) as pool:
        folders = [copy_to(Path(scratch, str(number))) for number in range(workers)]
        began = monotonic()
        if (unbroken := run_tests(folders[0], True, only)).returncode:
            sys.exit(f"{unbroken.stdout}The tests fail with no mutant at all, so a run would prove nothing.")
        timeout = PATIENCE * max(SHORTEST_RUN, monotonic() - began)
        for folder in folders:
            free.put(folder)
        caught = sum(pool.map(run, mutants))
    print(f"{caught} of {len(mutants)} mutants were caught.")
    return caught < len(mutants)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the mutants whose description has one of these")
    parser.add_argument("--draw", type=int, metavar="COUNT")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--area", choices=AREAS, help="draw from this alone, and run only its own tests")
    options = parser.parse_args()
    if options.area:
        sys.exit(main(drawn_from(AREAS[options.area], options.draw or 10, options.seed), AREAS[options.area].tests))
    every = drawn(options.draw, options.seed) if options.draw else chosen()
    sys.exit(main([each for each in every if any(word in each.describe() for word in options.words or [""])]))
