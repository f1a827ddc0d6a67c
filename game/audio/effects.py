"""Synthesises the sounds of the stage, and says which event makes which."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np

from components.events import Clicked, Credited, Deducted, Event, EventKind, Missed, PhysicsEvent
from game.audio.instruments import Samples, bell, hertz_of, noise, shaped, sine, times

WHINE_HERTZ = 400  # at WHINE_SPIN; a whole number, so that one second of it loops without a seam
WHINE_SPIN = 450.0  # rad/s
PHYSICAL = {
    EventKind.THROWN: "throw",
    EventKind.UNWOUND: "thud",
    EventKind.MOUNTED: "twang",
    EventKind.WRAPPED: "tick",
    EventKind.BOUND: "snap",
    EventKind.TUGGED: "snap",
    EventKind.RETURNED: "slap",
    EventKind.GROUNDED: "knock",
    EventKind.BONKED: "knock",
    EventKind.SLIPPED: "zip",
    EventKind.DETACHED: "snap",
    EventKind.ESCAPED: "knock",
    EventKind.WHIPPED: "swish",
    EventKind.SPEARED: "tick",
    EventKind.HOOKED: "tick",
    EventKind.KNOTTED: "zip",
    EventKind.REJECTED: "snap",
    EventKind.PERCHED: "slap",
}


def _knock(hertz: float, decay: float, rattle: float, low: float, high: float) -> Samples:
    t = times(6 * decay)
    return shaped((sine(hertz * t) + rattle * noise(6 * decay, low, high)) * np.exp(-t / decay) / (1 + rattle), 0.001)


def _glide(start: float, end: float, seconds: float) -> Samples:
    t = times(seconds)
    cycles = start * t + (end - start) * t * t / (2 * seconds)
    return shaped((0.8 * sine(cycles) + 0.2 * sine(3 * cycles)) * np.exp(-2 * t / seconds), release=0.03)


def _applause() -> Samples:
    """Make applause from hundreds of short claps at random moments."""
    generator, clap = np.random.default_rng(5), _knock(900, 0.006, 5, 700, 4000)
    crowd = 0.1 * noise(1.7, 300, 1600)
    for start in generator.integers(0, len(crowd) - len(clap), 260):
        crowd[start : start + len(clap)] += generator.uniform(0.15, 0.6) * clap
    return shaped(crowd / np.abs(crowd).max(), 0.2, 1.0)


def _hit(hertz: float, grace: float, decay: float) -> Samples:
    """Ring a note. Unless `grace` is 1, a quick note of that many times its pitch comes first."""
    t = times(5 * decay)
    note = shaped((0.7 * sine(hertz * t) + 0.3 * sine(2 * hertz * t)) * np.exp(-t / decay), 0.001, 0.05)
    return note if grace == 1 else np.concatenate([_knock(grace * hertz, 0.007, 0.0, 1000, 4000), note])


def _groan() -> Samples:
    """Make a groan from many voices that slide down together."""
    t, generator = times(0.9), np.random.default_rng(3)
    voices = np.sum([sine(hertz * (t - 0.16 * t * t)) for hertz in generator.uniform(170, 340, 24)], axis=0)
    return shaped(0.7 * voices / np.abs(voices).max() + 0.3 * noise(0.9, 250, 700), 0.12, 0.55)


RECIPES: dict[str, tuple[float, Callable[[], Samples]]] = {
    "throw": (0.16, lambda: shaped(noise(0.28, 700, 3000), 0.06, 0.2)),
    "swish": (0.18, lambda: shaped(noise(0.13, 2200, 7500), 0.015, 0.1)),
    "thud": (0.2, lambda: _knock(110, 0.03, 0.4, 200, 1500)),
    "twang": (0.22, lambda: _knock(392, 0.05, 0.6, 1500, 5000)),
    "tick": (0.07, lambda: _knock(700, 0.01, 1.5, 2000, 6000)),
    "snap": (0.24, lambda: _knock(1300, 0.018, 2.5, 1800, 9000)),
    "slap": (0.24, lambda: _knock(190, 0.025, 1.5, 500, 3500)),
    "knock": (0.2, lambda: _knock(520, 0.018, 0.5, 800, 3000)),
    "zip": (0.12, lambda: _glide(900, 350, 0.16)),
    "clicker": (0.12, lambda: _knock(2400, 0.005, 1.2, 2500, 8000)),
    "miss": (0.16, lambda: _glide(260, 150, 0.3)),
    "penalty": (0.18, lambda: _glide(140, 110, 0.5)),
    "applause": (0.15, _applause),
    "groan": (0.12, _groan),
    "pickup-0": (0.2, lambda: _knock(1050, 0.012, 0.6, 1500, 5000)),  # A wood block announces each hand's notes.
    "pickup-1": (0.2, lambda: _knock(1500, 0.01, 0.6, 2000, 7000)),
    "mistimed": (0.16, lambda: _knock(150, 0.04, 1.0, 200, 900)),
    "count": (0.25, lambda: bell(880, 0.0)),
    "move": (0.08, lambda: _knock(1100, 0.012, 0.1, 1000, 4000)),
    "choose": (0.12, lambda: _glide(600, 1000, 0.09)),
}
# A hit is a note of the song. It falls from the octave above if it was early, and rises from below if it was late.
HITS = {"perfect": (84, 1.0, 0.09), "good-early": (72, 2.0, 0.06), "good-late": (72, 0.5, 0.06)}
HITS |= {"rough-early": (60, 2.0, 0.035), "rough-late": (60, 0.5, 0.035)}  # the MIDI note of C, `grace` and `decay`
RECIPES |= {
    f"{name}-{pitch}": (0.2, partial(_hit, hertz_of(c + pitch), grace, decay))
    for name, (c, grace, decay) in HITS.items()
    for pitch in range(12)
}


@cache
def effect(name: str) -> Samples:
    level, recipe = RECIPES[name]
    return np.float32(level) * recipe()


def whine() -> Samples:
    t = times(1.0)
    hum = sine(WHINE_HERTZ * t) + 0.45 * sine(2 * WHINE_HERTZ * t) + 0.25 * sine(5 * WHINE_HERTZ * t)
    return np.asarray(0.03 * (hum * (1 + 0.3 * sine(70 * t)) + 0.5 * noise(1.0, 1500, 3500)), dtype=np.float32)


def crowd() -> Samples:
    """Make a loop of chatter. Noise that is made through its spectrum has no seam, and the swells fit the loop."""
    t = times(4.0)
    low = noise(4.0, 280, 900, 1) * (1 + 0.3 * sine(1.25 * t))
    high = 0.5 * noise(4.0, 900, 2400, 2) * (1 + 0.5 * sine(2.75 * t))
    return np.asarray(0.06 * (low + high), dtype=np.float32)


def sound_of_grade(grade: str, error: float | None, pitch: int) -> str:
    """Name the sound of a graded note. `pitch` is in semitones above C."""
    side = "late" if (error or 0) > 0 else "early"
    return {"miss": "mistimed", "perfect": f"perfect-{pitch}"}.get(grade, f"{grade}-{side}-{pitch}")


def sound_of(event: Event) -> str | None:
    match event:
        case PhysicsEvent():
            return PHYSICAL.get(event.kind)
        case Clicked():
            return "clicker"
        case Credited() if event.worth >= 2:
            return "applause"
        case Missed():
            return "miss"
        case Deducted():
            return "penalty"
    return None
