"""Builds the download for Windows, and tries it under Wine in a clean prefix: `python -m tools.windows.check [FOLDER]`.

Rounds and a contest must come out exactly as on Linux. Then the program that a player double-clicks plays a round in
its window, and Linux verifies the replay. FOLDER is an extracted download, to try in place of a new one.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL
from time import monotonic, sleep
from typing import Any

from game.replay.container import read
from tools.checks.display import virtual_display
from tools.run import ROOT
from tools.windows import bundle
from tools.windows.wine import DESKTOP, Environment, clean_prefix

SCENARIO = Path(__file__).with_name("scenario.py")
PATIENCE = 120  # s for any one step
PACK = {
    "pack.toml": 'id = "brief"\nformat = 1\n',
    "rules/brief.toml": 'extends = "iyyf-2026"\nranking.rivals = 2\nrounds.wildcard = false\nrounds.prelim.seconds = 8',
}


def printed(command: list[str | Path], environment: Environment, home: Path) -> Any:
    """Run a program, and return the JSON that it prints. Under Wine, Python cannot write to a plain file."""
    variables = environment | {"YOYO_HOME": str(home)}
    result = subprocess.run(command, env=variables, stdin=DEVNULL, capture_output=True, timeout=PATIENCE)
    if result.returncode:
        sys.exit(f"{command} failed:\n{result.stderr.decode(errors='replace')}")
    return json.loads(result.stdout)


def play_in_the_window(game: Path, pack: Path, wine: Environment, home: Path) -> Path:
    """Start the program, press keys in a round until the game saves its replay, and return that replay."""
    command = ["wine", str(game / f"{bundle.NAME}.exe"), "--rules", "brief", "--round", "prelim", "--pack", str(pack)]
    program = subprocess.Popen(
        command, env=wine | {"YOYO_HOME": str(home)}, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL
    )
    focus = ["xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{bundle.NAME}$", "windowfocus", "--sync"]
    subprocess.run(focus, env=wine, check=True, timeout=PATIENCE)
    deadline = monotonic() + PATIENCE
    while not (replays := list(home.glob("replays/*.yoyo"))):
        if program.poll() is not None or monotonic() > deadline:
            sys.exit("The round in the window never finished.")
        subprocess.run(["xdotool", "key", "space"], env=wine, check=True)
        sleep(0.7)
    return replays[0]


def check(game: Path, folder: Path, wine: Environment) -> None:
    pack, linux = folder / "pack", os.environ | {"PYTHONPATH": str(ROOT)}
    for name, text in PACK.items():
        (pack / name).parent.mkdir(parents=True, exist_ok=True)
        (pack / name).write_text(text, encoding="utf-8")
    here = printed([sys.executable, "-P", SCENARIO, pack], linux, folder / "linux")
    there = printed(["wine", game / "python" / "python.exe", SCENARIO, pack], wine, folder / "windows")
    if here != there or not there["read back"] or [verified for *_, verified in there["rivals"]] != [True, True]:
        sys.exit(f"The rounds or the contest went wrong.\nLinux:   {here}\nWindows: {there}")
    print(f"Windows and Linux agree: {there}")
    replay = play_in_the_window(game, pack, wine, folder / "window")
    verdict = printed(
        [sys.executable, "-m", "game", "verify", replay, "--pack", pack, "--json"], linux, folder / "linux"
    )
    if not any(note.credited for note in read(replay).body.notes):
        sys.exit("The keys that were pressed in the window landed nothing.")
    print(f"The round that was played in the window is {verdict['status']} on Linux.")


def main(built: str | None = None) -> None:
    # The folder's name has a space and accents, as many a player's does.
    with tempfile.TemporaryDirectory(suffix=" à côté") as scratch, virtual_display(DESKTOP) as display:
        game = Path(built).resolve() if built else bundle.build(Path(scratch, bundle.NAME))
        with clean_prefix(display) as wine:
            check(game, Path(scratch), wine)


if __name__ == "__main__":
    main(*sys.argv[1:])
