"""This screen plays a lesson. The next key to press is shown large, so the player need not read the text."""

from collections.abc import Callable
from math import sin

from components.string import IN_HAND
from game.controls.bindings import SLOTS
from game.play.lessons.guided import LessonRun, lesson_after
from game.screens.shell.app import App
from game.screens.stage.choosers.numbered import draw_wheel_point
from game.screens.stage.guided_panel import NOTE_BUTTONS, THROW_BUTTONS
from game.screens.stage.layout import UNDER_THE_CORNERS
from game.screens.stage.parts import parts_of_lesson
from game.screens.stage.play import Play
from game.screens.widgets.progress import draw_dots
from game.screens.widgets.widgets import Entry, draw_key, key_width
from game.screens.widgets.wording import with_keys
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import DIM, GOOD, INK, ZEST
from systems.rendering.frame import Standing

APPLAUSE_SECONDS = 1.8
TIMED = (*THROW_BUTTONS, *NOTE_BUTTONS)
# These words go beside a key that the lesson needs now but that its step does not mention.
DETOURS = {"action": "Hold, and let go", "bind": "Bring it home", "reset": "Wind it again"}
LEANS = {"lean_left": "note_left", "lean_right": "note_right"}  # A pad has no buttons to spare, so these lean too.


class LessonPlay(Play):
    head = 92.0

    def __init__(
        self, app: App, name: str, is_drill: bool = False, goes_on: bool = True, then: Callable[[], None] | None = None
    ) -> None:
        """Once the lesson is finished or skipped, call `then`. Without that, start the next lesson if it `goes_on`."""
        self.run = LessonRun(app.profile, app.content, name, is_drill)
        super().__init__(app, self.run)
        self._clock = self._done_for = 0.0
        self._goes_on, self._then = goes_on, then
        self._follow_step()

    def _follow_step(self) -> None:
        """Show the list for a step that asks for one element, unless the throw and bind buttons do that element."""
        step = self.run.step
        element = self.run.content.elements.get(step.landed or "")
        is_listed = element is not None and (element.clicks > 0 or element.end not in ("", IN_HAND))
        self.panel.lesson_shows_list = is_listed and not step.prompted if step.landed or step.slot else None
        if self.context == "guided":
            self.panel.parts = parts_of_lesson(self.run)
        self.panel.lean_buttons = [tuple(LEANS), *[NOTE_BUTTONS] * (step.lean is not None)]

    def _prompt(self, action: str) -> str:
        router = self.app.router
        return router.prompt(self.context, action) or router.prompt(self.context, LEANS.get(action, ""))

    def pause_entries(self) -> list[Entry]:
        return [("Skip this lesson", lambda: self._go_on(2))]

    def _go_on(self, screens: int) -> None:
        """Go to the next lesson, or else back to the list."""
        self.app.pop(screens)
        if self._then is not None:
            with self.app.showing_errors():
                self._then()
        elif self._goes_on and (later := lesson_after(self.app.content, self.run.name)):
            self.app.push(LessonPlay(self.app, later))

    def on_press(self, action: str) -> None:
        if action not in TIMED or not self.run.is_press_too_soon():
            super().on_press(action)

    def on_release(self, action: str) -> None:
        """Ignore a release that is too soon. The lesson then asks for it again, as a tap."""
        if action not in TIMED or not self.run.is_press_too_soon():
            super().on_release(action)

    def update(self, seconds: float) -> None:
        run, step = self.run, self.run.index
        super().update(seconds)
        if run.index != step:
            self._follow_step()
            self.app.speakers.play("applause" if run.is_done else "count")
        self._clock += seconds
        self._done_for += seconds * run.is_done
        if self._done_for > APPLAUSE_SECONDS:
            self._go_on(1)
        elif run.needs_another_go and run.name is not None:
            self.app.swap(LessonPlay(self.app, run.name, goes_on=self._goes_on, then=self._then))

    def next_actions(self) -> tuple[str, ...]:
        return self.run.next_actions(self.panel)

    def advice(self) -> str:
        return super().advice() if self.hands.pilot.why_failed else self.run.remark

    def standing(self) -> Standing:
        return super().standing()._replace(title="Lesson", footnote=self.run.lesson.name)

    def draw(self) -> None:
        super().draw()
        canvas, prompt = self.canvas, self._prompt
        rect = Rect(canvas.width / 2 - 350, UNDER_THE_CORNERS if canvas.is_upright else 6, 700, 84)
        canvas.panel(rect)
        instruction = with_keys(self.run.step.say, prompt)
        words, colour = ("Well done!", GOOD) if self.run.is_done else (instruction, INK)
        canvas.text(words, rect.centre_x, rect.y + 21, 19, colour, "bold", "centre", rect.width - 24)
        right = rect.right - 14 - canvas.text("Pause or skip", rect.right - 14, rect.y + 62, 13, DIM, align="right")
        right -= 6 + 0.85 * key_width(prompt("pause"))
        draw_key(canvas, prompt("pause"), right, rect.y + 62, scale=0.85)
        draw_dots(canvas, Rect(rect.x + 16, rect.y + 54, 170, 12), *self.run.landings)
        actions = self.next_actions()
        x = rect.centre_x - (140 if len(actions) > 1 else 50)  # Two keys start further left, to leave room for words.
        y = rect.y + 59 + 2 * sin(6 * self._clock) * (not self.app.settings.reduced_motion)
        for number, action in enumerate(actions):
            x += canvas.text("+ ", x, y, 30, DIM, "bold") if number else 0
            if action.startswith("slot") and not prompt(action):
                draw_wheel_point(canvas, (x + 30, y), (int(action.removeprefix("slot")) - 1) % SLOTS, 1.7)
                canvas.text("R", x + 58, y, 22, ZEST, "bold")
            else:
                x += draw_key(canvas, prompt(action), x, y, lit=True, scale=1.7) + 8
        if actions and actions[-1].startswith("flick") and self.app.router.device == "pad":
            canvas.text("Flick the right stick", x + 2, rect.y + 60, 16, ZEST, "bold", room=right - x - 12)
        elif actions and f"{{{actions[-1]}}}" not in self.run.step.say and self.run.cue is None:
            canvas.text(DETOURS.get(actions[-1], ""), x + 2, rect.y + 60, 16, ZEST, "bold", room=right - x - 12)
