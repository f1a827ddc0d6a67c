"""Each import contract holds, and is broken by the kind of import that it is there to stop."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support import ROOT

BREACHES = {
    "Layers": ("systems/rendering/flat/palette.py", "import game.errors"),
    "Layers inside game": ("game/scoring/scores.py", "import game.bench.findings"),
    "Layers inside the screens": ("game/screens/probe.py", "import game.screens.launching"),
    "No cycles": (
        "game/performer/hands/script.py",
        "def later():\n    from game.performer.hands.adapting import variations",
    ),
    "Components are plain data": ("components/music.py", "import esper"),
    "Only the bindings touch the compiled kernel": ("game/screens/probe.py", "from systems.physics.library import lib"),
    "Only rendering, screens, controls and audio touch the window library": ("game/play/probe.py", "import arcade"),
}


def report_on(folder):
    script = "from importlinter.cli import lint_imports; lint_imports(no_cache=True)"
    wide = os.environ | {"COLUMNS": "300"}  # so that no line of the report is wrapped
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=wide, text=True)


def test_they_hold_and_each_is_tried_here():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"][
        "contracts"
    ]
    assert [contract["name"] for contract in contracts] == list(BREACHES)
    assert f"Contracts: {len(BREACHES)} kept, 0 broken." in report_on(ROOT)


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """Return what each contract says of a copy of the source that has all the breaches in it."""
    folder = tmp_path_factory.mktemp("breached")
    for part in ("game", "systems", "components"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    for file, line in BREACHES.values():
        with (folder / file).open("a") as source:
            source.write(f"\n{line}\n")
    _, *parts = re.split(r"(?m)^(.+)\n-{3,}\n", report_on(folder))
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("name", BREACHES)
def test_each_can_fail(complaints, name):
    """The contract must name its own breach, so that one meant for another contract cannot pass for it."""
    file, line = BREACHES[name]
    importer, imported = Path(file).stem, re.search(r"(?:from|import) (\S+)", line)[1].rpartition(".")[2]
    assert re.search(rf"\.{importer} -> [\w.]*\b{imported} ", complaints[name])


def test_every_dependency_has_a_lower_bound_and_a_test_that_tries_it():
    from tools.checks.lower_bounds import USED_BY, oldest, untried
    from tools.run import ROOT, libraries

    assert all("==" in oldest(each) for each in libraries("test"))
    assert untried() == set()
    for file, words in (entry for entries in USED_BY.values() for entry in entries):
        assert all(word in (ROOT / "tests" / file).read_text(encoding="utf-8") for word in ["def test", *words.split()])
