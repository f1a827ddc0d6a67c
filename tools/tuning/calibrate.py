"""Fits each of the two calibrated coefficients to its one target, on the kernel, and writes it into the base pack."""

from argparse import ArgumentParser
from collections.abc import Callable
from math import sqrt

import tomlkit
from msgspec.structs import replace

from game.bench.axle import sleep
from game.bench.rig import rig_for
from game.packs.loading import BASE
from tools.base_pack import CONTENT

BEARING_SLEEP, FIXED_AXLE_SLEEP = 150.0, 15.0  # s


def fit(measure: Callable[[float], float], target: float, low: float, high: float) -> float:
    """Find the friction whose measure is the target, by bisecting its logarithm. More friction gives less."""
    if not measure(high) < target < measure(low):
        raise SystemExit(f"no value from {low:g} to {high:g} gives {target:g}")
    while high / low > 1.00001:
        middle = sqrt(low * high)
        low, high = (middle, high) if measure(middle) > target else (low, middle)
    return float(f"{low:.5g}")


def calibrate(yoyo: str, key: str, seconds: float, low: float, high: float) -> None:
    """Set the yo-yo's `key` to the value between `low` and `high` at which it sleeps for this long."""

    def sleep_time(value: float) -> float:
        return float(sleep(rig_for(CONTENT.physics, replace(CONTENT.yoyos[yoyo], **{key: value}), {})).data()["time"])

    file = BASE / "yoyos" / f"{yoyo}.toml"
    document = tomlkit.parse(file.read_text(encoding="utf-8"))
    document[key] = value = fit(sleep_time, seconds, low, high)
    file.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\n")
    print(f"yoyos/{file.name}: {key} = {value}")


if __name__ == "__main__":
    ArgumentParser(description=__doc__).parse_args()  # so that --help rewrites no files
    calibrate("abyss", "rolling_drag", BEARING_SLEEP, 1e-4, 0.1)
    calibrate("imperial", "loop_friction", FIXED_AXLE_SLEEP, 0.01, 1)
