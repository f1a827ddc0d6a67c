"""This module keeps the garbage collector's long searches out of play, where one would stall a frame for 25 ms."""

import gc

_usual: list[tuple[int, int, int]] = []  # the collector's thresholds, while it is being held back


def collect_only_new_garbage() -> None:
    """Search only the objects made since the last call, and stop all other searches. Call this in every frame."""
    if not _usual:
        _usual.append(gc.get_threshold())
        gc.set_threshold(0)
    gc.collect(0)


def collect_as_usual() -> None:
    if _usual:
        gc.set_threshold(*_usual.pop())
