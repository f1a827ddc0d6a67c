"""From a new process to something to see."""

import subprocess
import sys

from tools.benchmarks.timing import Results, best_of

TO_TITLE = """
import os
from game.screens.app import App
App.draw = lambda app, *size, draw=App.draw: (draw(app, *size), app.canvas.context.finish(), os._exit(0))
from game.cli.main import main
main(["play"])
"""


def measure() -> Results:
    def seconds(*words: str) -> str:
        return f"{best_of(5, lambda: subprocess.run([sys.executable, *words], check=True, capture_output=True)):.2f} s"

    yield "Start to the title screen", seconds("-c", TO_TITLE)
    yield "yoyo list elements", seconds("-m", "game", "list", "elements")
