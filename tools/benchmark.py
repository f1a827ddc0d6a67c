"""Measures the game beside its peers, in one run: `python -m tools.benchmark [PART...]`.

The parts are peers, simulation, contest, start and frames.
It needs `pip install mujoco`, and a display for the last two.
"""

import os
import platform
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

PARTS = ("peers", "simulation", "contest", "start", "frames")


def report(part: str) -> None:
    for what, result in import_module(f"tools.benchmarks.{part}").measure():
        print(f"{what:62}{result}", flush=True)


if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game sets it
    # Each part has a process to itself, so that no peer's memory is counted as the game's.
    with (
        tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"],
        ProcessPoolExecutor(1, max_tasks_per_child=1) as pool,
    ):
        list(pool.map(report, sys.argv[1:] or PARTS))
