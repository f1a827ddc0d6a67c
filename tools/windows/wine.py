"""Runs the game for Windows under Wine, in a clean prefix: `python -m tools.windows.wine [WORD...]`.

The words are those of the `yoyo` command. The single word `test` runs the test suite there, with any words after it.
The remedies in this file are for gaps in Wine 8, so the game itself has none of them.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tools.checks.display import virtual_display
from tools.checks.scratch import copy_to
from tools.run import ROOT, libraries
from tools.windows import bundle

Environment = dict[str, str]

DESKTOP = "1280x800"  # which has room for the window and its title bar
# numpy needs Microsoft's own C runtime, which the bundle has. Wine's newest XInput lacks a function that pyglet asks
# for, so an older one is used. The rest stop Wine from opening dialogs.
OVERRIDES = "ucrtbase=n,b;xinput1_4=d;winedbg.exe=d;winemenubuilder.exe=d;mscoree,mshtml="
# Libraries that are written in Rust take their random numbers from this function, which Wine 8 lacks.
RANDOM_NUMBERS = """
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *into, unsigned long size) { return (char)SystemFunction036(into, size); }
"""


@contextmanager
def clean_prefix(display: str) -> Iterator[Environment]:
    """Make a Windows 10 with nothing installed, and yield the environment in which `wine` uses it."""
    folder = Path(tempfile.mkdtemp())
    (folder / "silence.conf").write_text("pcm.default { type null }\n", encoding="utf-8")
    (folder / "random.c").write_text(RANDOM_NUMBERS, encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "YOYO_HOME"))}
    environment |= {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": OVERRIDES, "DISPLAY": display}
    environment |= {"ALSA_CONFIG_PATH": str(folder / "silence.conf"), "LC_ALL": "C.UTF-8"}
    try:
        # Wine's services outlive the command that starts them, so they are given no pipe to hold open.
        quiet = subprocess.DEVNULL
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=environment, stdout=quiet, stderr=quiet, check=True)
        library = "drive_c/windows/system32/bcryptprimitives.dll"
        subprocess.run(
            [*bundle.COMPILER, "-O2", "-shared", "random.c", "-ladvapi32", "-o", library], cwd=folder, check=True
        )
        yield environment
    finally:
        subprocess.run(["wineserver", "--kill"], env=environment, check=False)  # only this prefix's
        shutil.rmtree(folder, ignore_errors=True)


def with_tests(python: Path, folder: Path) -> Path:
    """Give the bundled Python the tests' libraries, and a copy of the checkout to use in place of its own game."""
    installed = python / "Lib" / "site-packages"
    # One of them is published only as source, and pip takes nothing but wheels for another platform.
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, "odfpy"], check=True)
    bundle.add_libraries(python, ["--find-links", str(folder), "colorama", *libraries("test")])
    checkout = copy_to(folder / "checkout")
    shutil.copy(ROOT / "README.md", checkout)
    for package in bundle.PACKAGES:
        shutil.copytree(installed / package, checkout / package, dirs_exist_ok=True)
        shutil.rmtree(installed / package)
    with (python / "python._pth").open("a", encoding="utf-8") as paths:
        paths.write(f"Z:{checkout}\n")
    return checkout


def main(words: list[str]) -> int:
    with tempfile.TemporaryDirectory() as scratch, virtual_display(DESKTOP) as spare:
        python = bundle.build(Path(scratch, "game")) / "python"
        with clean_prefix(os.environ.get("DISPLAY", spare)) as environment:
            command = ["wine", str(python / "python.exe"), "-m"]
            if words[:1] != ["test"]:
                return subprocess.call([*command, "game", *words], env=environment)
            checkout = with_tests(python, Path(scratch))
            return subprocess.call([*command, "pytest", *words[1:]], env=environment, cwd=checkout)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
