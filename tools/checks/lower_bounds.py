"""Installs the oldest version that pyproject.toml allows of every dependency, and uses each of them.

python -m tools.checks.lower_bounds [FOLDER]

Run it with the oldest supported Python. The environment is kept in FOLDER if one is given, to be used again.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from tools.checks.scratch import KERNEL, ROOT, copy_to
from tools.run import libraries

BOUND = re.compile(r"([\w.-]+)(?:[>~=]=([\d.]+))?")
BUILD_WITH_ZIG = f"""
from pathlib import Path
from csrc.build_kernel import ZIG, compile_library
compile_library(Path({str(KERNEL)!r}), ZIG)
"""
# Each entry is a file under tests, with a word from the names of the tests to run, or "" for all of them.
SHEETS = ("sheets/test_workbooks.py", "")
PICTURES = ("screens/journeys/test_journeys.py", "export_needs")
SAVES = ("game/storage/test_storage.py", "")
TOML = ("game/packs/test_toml.py", "")
ROUND = ("game/replay/test_replays.py", "reads_back packing bad_file")
PACKS = ("game/packs/test_packs.py", "")
USED_BY = {
    "arcade pyglet pillow": [PICTURES],
    "esper numpy cffi msgspec": [ROUND, ("released/test_saves.py", "stored_value"), PACKS],
    "av": [PICTURES, ("game/music/test_own_music.py", "kind_of_file vbr surround junk too_long mangled")],
    "fonttools": [("systems/test_fonts.py", "")],
    "platformdirs filelock python-rapidjson boltons": [SAVES],
    "webencodings": [("sheets/test_text.py", "")],
    "rich": [("game/cli/test_terminal.py", "")],
    "cma": [("game/authoring/test_searching.py", "stacked_hands")],
    "tomlkit tomli hypothesis": [TOML],
    "openpyxl odfdo xlsxwriter odfpy": [SHEETS],
    "pytest pytest-xdist pytest-timeout": [SAVES],
    "scipy": [("game/simulation/test_bench.py", "quadrature riga")],
    "jsonschema": [PACKS],
    "python-xlib": [("screens/test_real_window.py", "dropped")],
    "import-linter": [("game/test_contracts.py", "")],
}


def oldest(requirement: str) -> str:
    """Pin a requirement to its lower bound. One with no bound, such as a package of type stubs, is left as it is."""
    if not (found := BOUND.fullmatch(requirement)):
        sys.exit(f"The lower bound of {requirement!r} cannot be read.")
    return f"{found[1]}=={found[2]}" if found[2] else requirement


def untried() -> set[str]:
    """Return the game's and the tests' dependencies that USED_BY does not name."""
    return {oldest(each).partition("==")[0] for each in libraries("test")} - set(" ".join(USED_BY).split())


def chosen_tests() -> list[str]:
    """Return pytest's arguments for every test in USED_BY."""
    entries = dict.fromkeys(entry for entries in USED_BY.values() for entry in entries)
    clauses = [f"({Path(file).name} and ({' or '.join(words.split() or ['test'])}))" for file, words in entries]
    return [*dict.fromkeys(f"tests/{file}" for file, _ in entries), "-k", " or ".join(clauses)]


def check(folder: Path) -> None:
    if missing := untried():
        sys.exit(f"USED_BY names no test for {', '.join(sorted(missing))}.")
    python = folder / "environment" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"CI": "true"}
    shutil.rmtree(folder / "checkout", ignore_errors=True)
    checkout = copy_to(folder / "checkout")

    def run(*command: str | Path) -> None:
        if subprocess.call(command, cwd=checkout, env=environment):
            sys.exit(f"With the oldest dependencies, this failed: {' '.join(map(str, command))[:200]}")

    builders = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["build-system"]["requires"]
    pins = sorted({oldest(each) for each in (*builders, *libraries("test", "dev"))})
    venv.create(folder / "environment", symlinks=os.name != "nt")
    install = (sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--disable-pip-version-check")
    run(*install, "--no-compile", "--prefer-binary", *pins)
    run(*install, "--no-build-isolation", "--no-deps", "--editable", ".")
    run(python, "-c", BUILD_WITH_ZIG)
    run(python, "-m", "ruff", "check", "--quiet", "components")
    run(python, "-m", "mypy", "components/vector.py")
    run(python, "-m", "pytest", "-q", "--tb=short", "-n", "1", *chosen_tests())
    print(f"These all work: {' '.join(pins)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(sys.argv[1] if sys.argv[1:] else scratch).resolve())
