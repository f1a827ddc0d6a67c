"""Verifies the committed replays with each compiler, optimisation level and Python.

python -m tools.portability [PYTHON...]   where each PYTHON has the game's dependencies installed
"""

import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from tools.scratch import compile_kernel, copy_to


def main(pythons: list[str]) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = copy_to(Path(scratch))
        for compiler, optimisation in product(("gcc", "clang"), ("-O0", "-O2")):
            compile_kernel(folder, compiler, optimisation)
            for python, replay in product(pythons, sorted(folder.glob("tests/samples/*.yoyo"))):
                printed = subprocess.run(
                    [python, "-m", "game", "verify", replay, "--json"], cwd=folder, capture_output=True
                )
                result = json.loads(printed.stdout or '{"status": "crashed", "hash": null}')
                version = subprocess.check_output([python, "--version"], text=True).strip()
                print(f"{compiler:6}{optimisation}  {version:15}{replay.name:28}{result['hash']}  {result['status']}")
                failures += result["status"] not in ("verified", "other-version")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main([sys.executable, *sys.argv[1:]]))
