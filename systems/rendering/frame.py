"""Every rendering system is handed a Frame, which says where to draw and holds plain data on what to draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from components.board import Board, Chase
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import Canvas
from systems.rendering.lens import Lens
from systems.rendering.rig.mood import Mood, mood_of
from systems.rendering.rig.posture import Posture, posture_of
from systems.rendering.scene import Look, Scene
from systems.rendering.streak import heat_of, signature_of
from systems.rendering.view import StageView

COLUMN, SIDE, MARGIN = 264, 216, 16  # units: the widths of the left and right panels, and their gap from the edge
ENLARGED = 1.6  # times life size, at which a yo-yo on its string is drawn for the steady camera, which is far away


class Standing(NamedTuple):
    """A standing holds the figures that the gauges show about a routine."""

    title: str
    seconds_left: float | None
    seconds: float
    clickers: Sequence[tuple[int, int]]
    deducted: float
    climb_spin: float
    rubbing_lean: float
    footnote: str = ""
    board: Board = Board()
    minds_lean: bool = True  # If not, the hands see to the lean, and it is shown only once the yo-yo rubs.
    score: float | None = None  # so far, against par, in a round that is being played
    chase: Chase | None = None
    has_clock: bool = True  # If not, the panel with the time and the score is left out.


class Cues(NamedTuple):
    """Cues hold what a player at the controls needs to be told."""

    tick: float  # at which the notes are drawn
    charge: float | None  # 0 to 1, while a throw is being wound up
    advice: str
    banner: str
    since_perfect: float = inf  # s since the last note, if it was perfect


@dataclass
class Frame:
    canvas: Canvas
    view: StageView
    camera: Camera
    scene: Scene
    look: Look
    standing: Standing | None = None
    cues: Cues | None = None
    figure: int = 0  # which performer this is, where a picture has several

    @property
    def still(self) -> bool:
        return self.look.reduced_motion

    @cached_property
    def mood(self) -> Mood:
        return mood_of(self.scene, self.still)

    @cached_property
    def posture(self) -> Posture:
        if self.camera.name == "first-person":  # A view from a dancing head would make the player seasick.
            return posture_of(self.scene, self.view.turn, mood_of(self.scene, True), True)
        return posture_of(self.scene, self.view.turn, self.mood, self.still)

    @cached_property
    def lens(self) -> Lens:
        eyes = self.posture.eyes if self.camera.name == "first-person" else (0.0, 0.0, 0.0)
        return self.camera.lens(self.scene, self.view.turn, eyes, self.still)

    @cached_property
    def heat(self) -> float:
        return heat_of(self.scene)

    @cached_property
    def signature(self) -> tuple[float, str] | None:
        return signature_of(self.scene)

    def enlargement(self, number: int) -> float:
        """Return how many times life size a yo-yo is drawn. It shrinks as it winds home, so that it fits the hand."""
        return 1 + (ENLARGED - 1) * self.camera.holds_still * (1 - self.scene.pose.yoyos[number].wound ** 4)

    @cached_property
    def yoyo(self) -> tuple[tuple[float, float], float]:
        """Return the middle and the radius of the first yo-yo, on the canvas."""
        place = self.posture.yoyos[0]
        return self.lens.project(*place), self.scene.gear.radius * self.enlargement(0) * self.lens.zoom_at(place)
