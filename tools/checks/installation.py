"""Installs the committed game outside the checkout, from a wheel and from a git URL, and plays it there.

python -m tools.checks.installation [PYTHON...]
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from tools.checks.scratch import ROOT, pythons_in

ROUND = ("run", "--round", "prelim", "--bot", "pro", "--seed", "7")
CLEAN = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(folder: Path, *command: str | Path) -> str:
    return subprocess.check_output(command, cwd=folder, env=CLEAN | {"YOYO_HOME": str(folder)}, text=True)


def try_out(folder: Path, python: str, *what: str | Path) -> str:
    """Install the game into a new environment, try its commands, and return the hash of a round."""
    run(folder, python, "-m", "venv", "--clear", "environment")
    programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
    run(folder, programs / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *what)

    def yoyo(*words: str | Path) -> Any:
        return json.loads(run(folder, programs / "yoyo", *words, "--json"))

    samples = [yoyo("export", sample, "sample.csv") for sample in sorted((ROOT / "tests" / "samples").glob("*.yoyo"))]
    first, second = yoyo(*ROUND, "--save", "round.yoyo"), yoyo(*ROUND)
    yoyo("verify", "round.yoyo")
    yoyo("export", "round.yoyo", "round.png")
    scoring = [each["id"] for each in first["elements"] if each["landed"] and each["clicks"]]
    print(f"  {len(samples)} samples exported; {len(scoring)} elements of {len(set(scoring))} kinds; {first['hash']}")
    if first != second:
        sys.exit("The same round came out differently twice.")
    return str(first["hash"])


def main(pythons: list[str]) -> None:
    hashes, url = set(), f"git+{ROOT.as_uri()}"
    with tempfile.TemporaryDirectory(suffix=" à côté") as scratch:
        folder = Path(scratch)
        run(folder, sys.executable, "-m", "venv", "builder")
        run(folder, next((folder / "builder").glob("*/pip")), "wheel", "--quiet", "--no-deps", url)
        (wheel,) = folder.glob("*.whl")
        for python in pythons:
            print(f"{wheel.name}, with binaries only, on {run(folder, python, '--version').strip()}")
            hashes.add(try_out(folder, python, "--only-binary", ":all:", wheel))
        print("The git URL")
        hashes.add(try_out(folder, pythons[0], url))
    if len(hashes) > 1:
        sys.exit("The installations disagree.")


if __name__ == "__main__":
    main(pythons_in(sys.argv[1:]))
