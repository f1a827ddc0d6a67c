"""Plays the lessons for Assisted and Free hands as a person would: `python -m tools.hand_lessons [LESSON...]`.

The person sees only the keys that the lesson shows and the place of its ring on the screen, and works the window's
own keys and pointer. For each lesson it prints how many seeds finish it, and how many tries land.
"""

import argparse
import os
import tempfile
from math import exp
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from game.controls.bindings import bound
from game.packs.loading import load
from game.play.lessons.by_hand import hand_lessons
from game.screens.shell.opening import open_window

if TYPE_CHECKING:
    from game.screens.shell.app import App
    from game.screens.stage.by_hand.lesson import HandLessonPlay

FRAME = 1 / 60
REACTION, TIMING_ERROR = 0.25, 0.038  # s, for each key and each move of the pointer
AIMING_ERROR, TREMOR = 10.0, 1.5  # pixels of a 720-line screen on each axis: for each aim, and in each frame
POINTER_LAG = 0.1  # s
TAPS, TAP_AGAIN = ("bind", "reset"), 1.0  # A key that is tapped is tapped again if it is still shown after so many s.
MOST_TRIES, MOST_SECONDS = 12, 240


class Outcome(NamedTuple):
    is_done: bool
    landed: int
    tries: int
    advice: tuple[str, ...]  # as it was shown after each failure
    seconds: float


class Person:
    """A person holds the keys that are shown, and points at the ring, late and imprecisely."""

    def __init__(self, app: "App", screen: "HandLessonPlay", seed: int) -> None:
        self.app, self.screen, self.chance = app, screen, Random(seed)
        self.inputs = bound("manual", "key", app.router.changes)
        self.lens = screen.picture.frame(screen.scene()).lens  # A lesson's camera never moves.
        self.now, self.pointer = 0.0, (640.0, 600.0)
        self._aim = self.pointer
        self._keys: tuple[str, ...] = ()
        self._ring: tuple[float, float] | None = None
        self._seen_at = 0.0
        self._presses: list[tuple[float, str, bool]] = []
        self._aims: list[tuple[float, tuple[float, float]]] = []

    def play_frame(self) -> None:
        self._look()
        self.now += FRAME
        while self._presses and self._presses[0][0] <= self.now:
            _, action, is_down = self._presses.pop(0)
            self.send(self.inputs[action], is_down)
        while self._aims and self._aims[0][0] <= self.now:
            self._aim = self._aims.pop(0)[1]
        share = 1 - exp(-FRAME / POINTER_LAG)
        x, y = (now + (aim - now) * share for now, aim in zip(self.pointer, self._aim, strict=True))
        self.pointer = (x, y)
        self.point(x + self.chance.gauss(0, TREMOR), y + self.chance.gauss(0, TREMOR))
        self.app.update(FRAME)

    def send(self, name: str, is_down: bool) -> None:
        self.app.press(name) if is_down else self.app.router.release(name)

    def point(self, x: float, y: float) -> None:
        self.screen.on_point(x, y)

    def _soon(self) -> float:
        return self.now + self.chance.gauss(REACTION, TIMING_ERROR)

    def _look(self) -> None:
        _, keys, place = self.screen.run.prompt()
        ring = place and self.screen.on_screen(self.lens, place)
        if ring and ring != self._ring:
            x, y = (each + self.chance.gauss(0, AIMING_ERROR) for each in ring)
            self._aims.append((self._soon(), (x, y)))
        for action in sorted(set(keys) ^ set(self._keys)):
            after = [when for when, other, _ in self._presses if other == action]
            self._presses.append((max([self._soon(), *(when + 1e-6 for when in after)]), action, action in keys))
        if keys != self._keys:
            self._seen_at = self.now
        elif self.now - self._seen_at > TAP_AGAIN:
            self._seen_at = self.now
            self._presses += [(self._soon(), action, True) for action in keys if action in TAPS]
        self._presses.sort()
        self._keys, self._ring = keys, ring


def take_lesson(app: "App", name: str, seed: int, kind: type[Person] = Person) -> Outcome:
    """Follow a lesson until it is done, or until the person has run out of tries."""
    from game.screens.stage.by_hand.lesson import HandLessonPlay

    app.push(screen := HandLessonPlay(app, name))
    app.canvas.begin(1280, 720)
    screen.fit_camera()
    person, run, advice = kind(app, screen, seed), screen.run, []
    while not run.is_done and run.tries < MOST_TRIES and person.now < MOST_SECONDS:
        tries, (landed, _) = run.tries, run.landings
        person.play_frame()
        if run.tries > tries and run.landings[0] <= landed:
            advice.append(screen.advice())
    app.pop()
    return Outcome(run.is_done, run.tries - len(advice), run.tries, tuple(advice), person.now)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--left-handed", action="store_true")
    parser.add_argument("--advice", action="store_true", help="print the advice after each failure")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"]:
        app = open_window(load(), offscreen=True).app
        app.set(left_handed=asked.left_handed)
        if unknown := set(asked.lessons) - set(hand_lessons(app.content)):
            parser.error(f"no lesson with moves is called {', '.join(sorted(unknown))}")
        for name in asked.lessons or hand_lessons(app.content):
            runs = [take_lesson(app, name, asked.first_seed + seed) for seed in range(asked.seeds)]
            advice = [words for run in runs for words in run.advice]
            print(
                f"{app.content.lessons[name].name}: finished by {sum(run.is_done for run in runs)} of {len(runs)}, "
                f"{sum(run.landed for run in runs)} of {sum(run.tries for run in runs)} tries landed, "
                f"advice after {sum(map(bool, advice))} of {len(advice)} failures, "
                f"{sum(run.seconds for run in runs) / len(runs):.0f} s each",
                *(advice if asked.advice else ()),
                sep="\n    ",
                flush=True,
            )


if __name__ == "__main__":
    main()
