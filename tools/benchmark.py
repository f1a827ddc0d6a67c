"""Measures the game beside its peers, in one run: `python -m tools.benchmark [PART...]`.

The parts are peers, simulation, start and frames. It needs `pip install mujoco`, and a display for the last two.
"""

import os
import platform
import sys
import tempfile
from importlib import import_module

PARTS = ("peers", "simulation", "start", "frames")

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"]:
        for part in sys.argv[1:] or PARTS:
            for what, result in import_module(f"tools.benchmarks.{part}").measure():
                print(f"{what:62}{result}", flush=True)
