"""This screen plays a replay. It shows the stored track, so seeking needs no simulation."""

from functools import partial
from math import floor, inf
from typing import get_args

from components.command import TICK_RATE, ticks
from components.definitions.looks import CameraName
from components.events import Missed
from game.audio.stage_sounds import StageSounds
from game.play.looks import first_camera
from game.replay.exporting.highlights import Span, best_landings, clips, speed_at
from game.replay.model import Replay
from game.replay.playback import Playback
from game.replay.running_score import score_at
from game.scoring.scores import shown_score
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.stage.pause import Pause
from game.screens.viewer.menu import entries
from game.screens.viewer.mod_check import ModCheck
from game.screens.viewer.overlays import (
    Scrubber,
    draw_graphs,
    draw_heading,
    draw_inputs,
    draw_modded,
    draw_other_version,
    standing_at,
)
from game.screens.widgets.legend import draw_buttons, lay_out_buttons
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import Rect
from systems.rendering.frame import COLUMN, MARGIN, SIDE, Standing
from systems.rendering.schedule import JUDGED, STAGE, render

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
SCRUB_SPEED = 8.0
DRAG, ORBIT_SPEED = 200.0, 1.8  # units of the canvas in a radian; rad/s
RUN_UP = ticks(1.5)  # A jump to a miss stops this long before it.
SCORE_REFRESH_TICKS = 12
BUTTONS = (
    ("play", "Pause"), ("rewind", "Back"), ("forward", "Ahead"), ("frame_back", "Frame"), ("frame_on", "Frame"),
    ("slower", "Slower"), ("faster", "Faster"), ("next_miss", "Miss"), ("mark", "Loop"), ("camera", "Camera"),
    ("overlays", "Data"), ("menu", "More"), ("leave", "Leave"),
)  # fmt: skip


class Viewer(Screen):
    theme = ""
    context = "viewer"
    fold = 680

    def __init__(self, app: App, replay: Replay, audible: bool = True) -> None:
        super().__init__(app)
        self.playback = playback = Playback(replay)
        self.tick = float(min(playback.last, max(playback.first, -TICK_RATE // 2)))
        self.speed, self.is_playing, self.shows_data = 1.0, True, False
        self.marks: list[int] = []  # the start and the end of a passage
        self.camera, self.scrubber = Camera(first_camera(app.settings)), Scrubber(playback)
        look = app.look_for(playback.setup.round, replay.header.player)
        self.picture = StagePicture(app.canvas, app.view, look, self.camera)
        self.best = best_landings(playback)
        self.reel: list[Span] = []  # The highlight clips that are still to be shown.
        self._dragged_from: tuple[float, float] | None = None
        self.sounds = StageSounds(app.speakers, playback.content, playback.setup, app.notify) if audible else None
        self.mods = ModCheck(replay)
        self._scrubbing = False
        self._score: tuple[object, float | None] = (None, None)  # with the state that it was worked out for

    def seek(self, tick: float) -> None:
        self.tick = max(self.playback.first, min(self.playback.last, tick))

    def on_press(self, action: str) -> None:
        match action:
            case "play":
                self.is_playing = not self.is_playing
                self.seek(self.playback.first if self.tick == self.playback.last else self.tick)
            case "frame_back" | "frame_on":
                self.is_playing = False
                self.seek(round(self.tick) + (1 if action == "frame_on" else -1))
            case "slower" | "faster":
                index = SPEEDS.index(self.speed) + (1 if action == "faster" else -1)
                self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, index))]
            case "next_miss":
                self._go_to_next_miss()
            case "mark":
                self.marks = [] if len(self.marks) == 2 else sorted({*self.marks, round(self.tick)})
            case "camera":
                self.camera.cycle(get_args(CameraName))
            case "overlays":
                self.shows_data = not self.shows_data
            case "menu":
                offered = entries(self.app, self.playback, round(self.tick), self.marks, Viewer)
                offered += [("Watch the highlights", self._show_highlights)] * bool(self.best)
                self.app.push(Pause(self.app, self, lambda: offered))
            case "leave":
                self.back()

    def _show_highlights(self) -> None:
        self.app.pop()
        self.reel = clips(self.best, (self.playback.first, self.playback.last))
        self.camera.name, self.marks, self.is_playing = "broadcast", [], True
        self.seek(self.reel[0][0])

    def _follow_reel(self) -> None:
        """Go on to the next highlight when one ends. Seeking anywhere else cancels the highlights."""
        if self.reel and self.reel[0][1] <= self.tick < self.reel[0][1] + TICK_RATE:
            self.reel = self.reel[1:]
            self.seek(self.reel[0][0] if self.reel else self.tick)
            self.is_playing = bool(self.reel)
        elif self.reel and not self.reel[0][0] <= self.tick <= self.reel[0][1]:
            self.reel = []

    def _go_to_next_miss(self) -> None:
        first = self.playback.first
        misses = (each.tick for each in self.playback.moments if isinstance(each.event, Missed))
        starts = [max(first, tick - RUN_UP) for tick in misses if tick >= first]
        if starts:
            self.seek(next((start for start in starts if start > self.tick + 1), starts[0]))
        else:
            self.app.notify("Nothing was missed.")

    def leave(self) -> None:
        self.mods.stop()

    def interrupt(self) -> None:
        self.is_playing = False

    def _timeline_rect(self) -> Rect:
        return Rect(MARGIN, self.widgets()[0].rect.y - 36, self.canvas.width - 2 * MARGIN, 30)

    def widgets(self) -> list[Widget]:
        buttons = lay_out_buttons(self.canvas, BUTTONS, partial(self.app.router.prompt, self.context))
        return buttons if self.is_playing else [buttons[0]._replace(label="Play"), *buttons[1:]]

    def on_click(self, x: float, y: float) -> bool:
        self._scrubbing = self._timeline_rect().contains(x, y)
        self.on_point(x, y)
        if self._scrubbing or super().on_click(x, y):
            return True
        self._dragged_from = (x, y)
        return False

    def on_point(self, x: float, y: float) -> None:
        if self._scrubbing:
            self.seek(self.scrubber.tick_at(self._timeline_rect(), x))
        elif self._dragged_from is not None:
            self.camera.turn((self._dragged_from[0] - x) / DRAG, (y - self._dragged_from[1]) / DRAG)
            self._dragged_from = (x, y)

    def on_unclick(self) -> None:
        self._scrubbing, self._dragged_from = False, None

    def on_scroll(self, steps: int) -> None:
        if self.camera.name == "orbit":
            self.camera.turn(0.0, 0.0, 0.12 * steps)
        else:
            self.seek(self.tick - steps * TICK_RATE / 4)

    def _orbit(self, seconds: float) -> None:
        router = self.app.router
        (across, up), nearer = router.sticks["right"], router.axis("further", "nearer")
        across, up = across + router.axis("orbit_left", "orbit_right"), up + router.axis("orbit_down", "orbit_up")
        if across or up or nearer:
            self.camera.turn(ORBIT_SPEED * across * seconds, ORBIT_SPEED * up * seconds / 2, nearer * seconds)

    def follow(self, seconds: float, speed: float = 1.0) -> None:
        tick = floor(self.tick)
        self.picture.follow(self.playback.pose(tick - 1), self.playback.pose(tick), seconds, speed)

    def update(self, seconds: float) -> None:
        self.mods.update()
        scrub, before = self.app.router.axis("rewind", "forward"), self.tick
        speed = scrub * SCRUB_SPEED if scrub else self.speed * (self.is_playing and not self._scrubbing)
        speed *= speed_at(self.tick, self.best) if self.camera.name == "broadcast" and not scrub else 1.0
        self.seek(self.tick + speed * min(seconds, 0.25) * TICK_RATE)
        moments = self.playback.between(before, self.tick) if 0 < speed <= 2 else []
        if len(self.marks) == 2 and not scrub and speed and self.tick >= self.marks[1]:
            self.seek(self.marks[0])
        self._follow_reel()
        self.is_playing = self.is_playing and self.tick < self.playback.last
        pose = self.playback.pose(floor(self.tick))
        if self.sounds is not None:
            heard = self.tick / TICK_RATE if speed == 1 and self.sounds.is_ready(self.tick / TICK_RATE) else None
            self.sounds.play(moments, heard, pose.yoyos[0].spin * bool(speed))
        self._orbit(seconds)
        self.follow(seconds, abs(speed))

    def standing(self) -> Standing:
        footnote = self._result_in_words() + f", {self.speed:g}×" * (self.speed != 1)
        return standing_at(self.playback, self.tick)._replace(footnote=footnote, score=self._score_so_far())

    def _score_so_far(self) -> float | None:
        """Return the running score. It changes only with an event, except in a round that has counts of its own."""
        playback = self.playback
        clock = self.tick // SCORE_REFRESH_TICKS if playback.round and playback.round.counts() else 0
        seen = (len(playback.between(-inf, self.tick)), clock, self.tick >= playback.last)
        if self._score[0] != seen:
            self._score = (seen, score_at(playback, self.tick))
        return self._score[1]

    def _result_in_words(self) -> str:
        """Return what the whole round scored. Against a field of rivals, that is the contest's points."""
        verdict = self.playback.replay.body.verdict
        if verdict is None:
            return "replay"
        figure = shown_score(verdict.points.final)
        return f"replay: {figure} pts" if verdict.field else f"replay: scored {figure}"

    def draw_picture(self, has_hud: bool = True, foot: float = 0.0) -> None:
        """Draw the stage and the instruments without the viewer's controls. An export shows this picture too."""
        canvas, scene = self.canvas, self.playback.scene(self.tick)
        frame, is_upright = self.picture.frame(scene), canvas.height > canvas.width
        frame.standing = self.standing()
        self.camera.fill(canvas.width, canvas.height, SIDE if has_hud and not is_upright else MARGIN, foot)
        render(frame, JUDGED if has_hud else STAGE)
        if not has_hud:
            return
        draw_heading(canvas, Rect(MARGIN, MARGIN, COLUMN, 106), self.playback, scene, self.tick)
        draw_modded(canvas, self.mods.entries, self.mods.share)
        if self.playback.replay.proof is None:
            draw_other_version(canvas, self.playback.replay.header.simulation)

    def draw(self) -> None:
        canvas, router = self.canvas, self.app.router
        timeline = self._timeline_rect()
        self.draw_picture(foot=canvas.height - timeline.y)
        if self.shows_data:
            draw_inputs(canvas, Rect(MARGIN, 130, COLUMN, 190), self.playback, floor(self.tick))
            draw_graphs(canvas, Rect(MARGIN, 328, COLUMN, 220), self.playback, floor(self.tick))
        self.scrubber.draw(canvas, timeline, self.tick, self.marks)
        draw_buttons(canvas, self.widgets(), partial(router.prompt, self.context), router.is_held)
