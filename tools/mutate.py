"""Breaks the kernel and the systems one edit at a time, and checks that the tests notice each.

python -m tools.mutate [WORD...]   runs the mutants of tools/mutants.toml whose file or text has one of the words

The committed replays and hashes are left out of the tests that it runs: they notice any change at
all, and so prove nothing about whether the behaviour is tested.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue
from typing import NamedTuple

from tools.scratch import ROOT, compile_kernel, copy_to

PATIENCE = 300  # s; a mutant that hangs the tests has been noticed
KERNEL_TESTS = ["tests/kernel/test_bare_string.py", "tests/kernel/test_laced_string.py", "tests/game/test_bench.py"]
SYSTEM_TESTS = ["tests/systems", "tests/game/test_guided.py", "tests/game/test_divisions.py"]


class Mutant(NamedTuple):
    file: str
    old: str
    new: str


def mutants() -> list[Mutant]:
    table = tomllib.loads((ROOT / "tools" / "mutants.toml").read_text(encoding="utf-8"))
    return [Mutant(file, old, new) for file, edits in table.items() for old, new in edits]


def tests_pass(folder: Path, kernel_first: bool) -> bool:
    tests = KERNEL_TESTS + SYSTEM_TESTS if kernel_first else SYSTEM_TESTS + KERNEL_TESTS
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=no", "-p", "no:cacheprovider", *tests]
    try:
        return not subprocess.run(command, cwd=folder, capture_output=True, timeout=PATIENCE).returncode
    except subprocess.TimeoutExpired:
        return False


def is_caught(mutant: Mutant, folder: Path) -> bool:
    path, kernel = folder / mutant.file, folder / "systems" / "physics" / "_kernel.abi3.so"
    text, built, is_c = path.read_text(encoding="utf-8"), kernel.read_bytes(), path.suffix != ".py"
    try:
        path.write_text(text.replace(mutant.old, mutant.new, 1), encoding="utf-8")
        if is_c:
            compile_kernel(folder, "cc", "-O1")
        return not tests_pass(folder, is_c)
    finally:
        path.write_text(text, encoding="utf-8")
        kernel.write_bytes(built)


def main(words: list[str]) -> int:
    chosen = [mutant for mutant in mutants() if not words or any(word in " ".join(mutant) for word in words)]
    free: Queue[Path] = Queue()

    def run(mutant: Mutant) -> bool:
        folder = free.get()
        caught = is_caught(mutant, folder)
        free.put(folder)
        print(f"{'caught ' if caught else 'ESCAPED'} {mutant.file}: {mutant.old[:60]!r}", flush=True)
        return caught

    workers = os.cpu_count() or 1
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(workers) as pool:
        folders = [copy_to(Path(scratch, str(number))) for number in range(workers)]
        if not tests_pass(folders[0], kernel_first=True):
            sys.exit("The tests fail with no mutant at all, so a run would prove nothing.")
        for folder in folders:
            free.put(folder)
        caught = sum(pool.map(run, chosen))
    print(f"{caught} of {len(chosen)} mutants were caught.")
    return caught < len(chosen)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
