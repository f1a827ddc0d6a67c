"""Records a round in each division, and verifies them with each compiler, optimisation level and Python.

python -m tools.checks.portability [PYTHON...]   where each PYTHON has the game's dependencies installed
"""

import json
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import get_args

from components.definitions.elements import Division
from tools.checks.scratch import ROOT, compile_kernel, copy_to, pythons_in


def recorded(folder: Path, division: str) -> Path:
    """Have a bot play a Prelim with the checkout's own kernel, and return its replay."""
    file = folder / f"{division}.yoyo"
    words = ["run", "--round", "prelim", "--bot", "pro", "--division", division, "--save", str(file)]
    subprocess.run([sys.executable, "-m", "game", *words], cwd=ROOT, capture_output=True, check=True)
    return file


def main(pythons: list[str]) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = copy_to(Path(scratch))
        replays = [recorded(folder, division) for division in get_args(Division)]
        for compiler, optimisation in product(("gcc", "clang"), ("-O0", "-O2")):
            compile_kernel(folder, compiler, optimisation)
            for python, replay in product(pythons, replays):
                command = [python, "-m", "game", "verify", str(replay), "--json"]
                printed = subprocess.run(command, cwd=folder, capture_output=True)
                result = json.loads(printed.stdout or '{"status": "crashed", "hash": null}')
                version = subprocess.check_output([python, "--version"], text=True).strip()
                print(f"{compiler:6}{optimisation}  {version:15}{replay.name:10}{result['hash']}  {result['status']}")
                failures += result["status"] != "verified"
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(pythons_in(sys.argv[1:])))
