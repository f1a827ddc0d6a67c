"""This screen lets the player scrub through an attempt at an element, edit its script, and see it tried again."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from components.command import TICK_RATE
from game.authoring.editing import Editing, film
from game.authoring.parameters import Parameter, parameters_of
from game.packs.toml_writing import inline_item
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice, column, slider
from game.session import TRAIL_TICKS, scene_of
from systems.physics.slack_animation import SlackAnimator
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOOD, INK, LINE, NIGHT, RAISED, ZEST
from systems.rendering.past import PAST_TICKS, Past, trace_of

MOST_PARAMETERS = 13
RETRY_DELAY = 0.2  # The seconds between a change and its trial, so that a held key is not slowed down.
AXIS_NAMES = {
    "pace": ("speed", "reach"),
    "swing": ("height", "reach"),
    "balance": ("place", "gain"),
    "orbit": ("radius", "lead"),
    "lift": ("slant", "depth"),
}


def label_of(parameter: Parameter) -> str:
    axis = "" if parameter.place is None else AXIS_NAMES.get(parameter.key.rpartition("_")[2], "xy")[parameter.place]
    return f"{parameter.key} {axis}".strip()


class ScriptEditor(Screen):
    lies_on_a_stage = True
    fold, column_moves = 680, ((1020, -536, 668),)

    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.editing, self.picture = Editing(app.library, name), StagePicture(app.canvas, app.view, app.look_for())
        self.title = app.content.elements[name].name
        self.step, self.throw, self.tick, self.is_playing = 0, 0, 0.0, True
        self._stale: float | None = None  # seconds since a change that has not been tried
        self._is_warned = False
        self._retry()

    def _retry(self) -> None:
        content = self.editing.content
        self.filmed, self._stale = film(self.editing, self.throw), None
        self._slack = SlackAnimator(content.physics.kernel)
        self.step = min(self.step, len(self.editing.steps) - 1)
        self.tick = min(self.tick, len(self.filmed.poses) - 1)

    def _change(self, edit: Callable[..., None], *arguments: object) -> None:
        edit(*arguments)
        self.step, self._stale, self._is_warned = min(self.step, len(self.editing.steps) - 1), 0.0, False

    def _scrub(self, tick: float) -> None:
        self.tick, self.is_playing = min(tick, len(self.filmed.poses) - 1), False
        self.step = min(self.filmed.steps[int(self.tick)], len(self.editing.steps) - 1)

    def _go_to_step(self, step: int) -> None:
        """Select a step and go to its last tick, where a change to the step shows most."""
        ticks = [tick for tick, each in enumerate(self.filmed.steps) if each == step]
        self.step, self.is_playing, self.tick = step, False, ticks[-1] if ticks else self.tick

    def _throw_again(self) -> None:
        self.throw, self.tick, self.is_playing = self.throw + 1, 0.0, True
        self._retry()

    def _save(self) -> None:
        self._retry()
        element, landed_at = self.app.content.elements[self.editing.name], self.filmed.landed_at
        hold = element.pattern[-1].hold if landed_at is not None else 0.0
        self.editing.save(
            element.lands_after if landed_at is None else round(max(0.0, landed_at / TICK_RATE - hold), 2)
        )
        self.app.library = self.app.packs_on_disk()
        self.app.notify(f"Saved in {self.editing.file}")

    def unsaved(self) -> str:
        return "" if self.editing.is_saved else f"The script of {self.title} has changes that are not saved."

    def back(self) -> None:
        if self.editing.is_saved or self._is_warned:
            self.app.pop()
        else:
            self._is_warned = True
            self.app.notify("The script is not saved. Go back again to leave it as it was.")

    def widgets(self) -> list[Widget]:
        editing, row = self.editing, column(*self.either((60, 92, 360, 32), (40, 692, 430, 36)), gap=3)
        button = column(*self.at(1020, 330, 236, 36), gap=5)
        steps = [(index, f"{index + 1} of {len(editing.steps)}") for index in range(len(editing.steps))]
        parameters = [parameter for parameter in parameters_of(editing.steps) if parameter.step == self.step]
        scale, time = (0, max(1, len(self.filmed.poses) - 1), 2), f"{self.tick / TICK_RATE:.2f} s"
        toggle_playing = partial(setattr, self, "is_playing", not self.is_playing)
        return [
            choice(row(), "Step", steps, self.step, self._go_to_step),
            *(self._slider(row(), parameter) for parameter in parameters[:MOST_PARAMETERS]),
            slider(self.either((60, 630, 940, 36), (40, 644, 680, 36)), "Time", self.tick, scale, time, self._scrub),
            Widget(button(), "Hold" if self.is_playing else "Play", toggle_playing),
            Widget(button(), "Another throw", self._throw_again, hint="Varies the string and the power."),
            Widget(button(), "Add a step before", partial(self._change, editing.repeat, self.step)),
            Widget(button(), "Remove this step", partial(self._change, editing.remove, self.step)),
            Widget(button(), "Undo", partial(self._change, editing.undo)),
            Widget(button(), "Saved" if editing.is_saved else "Save", None if editing.is_saved else self._save),
        ]

    def _slider(self, rect: Rect, parameter: Parameter) -> Widget:
        value, (low, high, nudge) = self.editing.value(parameter), parameter.range
        scale = (min(low, value), max(high, value), 5.0 if nudge > 1 else 0.1 if nudge > 0.1 else 0.01)
        change = partial(self._change, self.editing.set, parameter)
        return slider(rect, label_of(parameter), value, scale, f"{value:g}", change)

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)
        if self._stale is not None:
            self._stale += seconds
            if self._stale > RETRY_DELAY:
                self._retry()
        if self.is_playing:
            self.tick = (self.tick + seconds * TICK_RATE / 2) % len(self.filmed.poses)
        poses, tick = self.filmed.poses, int(self.tick)
        self.picture.follow(poses[max(0, tick - 1)], poses[tick], seconds, self.is_playing / 2)

    def draw(self) -> None:
        setup, simulation, poses, *_ = self.filmed
        tick, content = int(self.tick), simulation.round_state.content
        trail, gear = poses[max(0, tick - TRAIL_TICKS) : tick + 1], simulation.yoyos[0].gear
        slack = self._slack.at(tick, lambda at: poses[max(0, at)])
        past = Past(tick, [trace_of(each) for each in poses[max(0, tick - PAST_TICKS) : tick + 1]])
        scene = scene_of(content, setup, gear, simulation.music, tick, poses[tick], trail, (), slack, past)
        self.picture.draw_within(self.either((430, 30, 580, 560), (40, 90, 680, 510)), scene._replace(energy=0.0))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, filmed, rect = self.canvas, self.filmed, self.at(1020, 24, 236, 296)
        canvas.panel(rect)
        colour = DIM if self._stale is not None else BAD if filmed.landed_at is None else GOOD
        y = canvas.paragraph(filmed.verdict, rect.x + 14, rect.y + 24, rect.width - 28, 15, colour, most=6)
        path = filmed.poses[int(self.tick)].yoyos[0].path or "open"
        canvas.text(f"Now: {path}", rect.x + 14, y + 8, 15, CYAN, "bold", room=rect.width - 28)
        turned = {parameter.key for parameter in parameters_of(self.editing.steps)}
        rest = ", ".join(
            f"{key} = {inline_item(value).as_string()}"
            for key, value in self.editing.steps[self.step].items()
            if key not in turned
        )
        canvas.paragraph(rest, rect.x + 14, y + 36, rect.width - 28, 14, INK, most=6)
        self._draw_steps(self.either((60, 598, 940, 26), (40, 612, 680, 26)))

    def _draw_steps(self, rect: Rect) -> None:
        """Draw a box for each step of the script, with a width in proportion to how long the step lasted."""
        canvas, steps, began = self.canvas, self.filmed.steps, 0
        scale = rect.width / len(steps)
        canvas.panel(Rect(rect.x - 4, rect.y - 4, rect.width + 6, rect.height + 8), NIGHT, 6, 0)
        for step, ticks in groupby(steps):
            width = len(list(ticks))
            box = Rect(rect.x + began * scale, rect.y, max(1.0, width * scale - 2), rect.height)
            canvas.box(box, LINE if step == self.step else RAISED, 4)
            if box.width > 15:
                canvas.text(str(step + 1), box.centre_x, box.centre_y, 13, INK, "bold", "centre", box.width)
            began += width
        canvas.line((rect.x + self.tick * scale, rect.y - 4), (rect.x + self.tick * scale, rect.bottom + 2), 2.5, ZEST)
