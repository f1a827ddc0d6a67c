"""This screen plays a lesson for the player's own hands. Ghost hands show each move, with its keys beside them."""

from math import dist

from game.performer.by_hand.moves import STEERING, throw_place_for
from game.performer.hands.script import Point
from game.play.lessons.by_hand import HandLessonRun, hand_lessons
from game.screens.shell.app import App
from game.screens.stage.by_hand.ghost_hands import draw_ghost_hand, draw_keys, draw_target
from game.screens.stage.manual_panel import ManualPanel
from game.screens.stage.panel import SLOTS_TOP
from game.screens.stage.play import Play
from game.screens.widgets.progress import draw_dots
from game.screens.widgets.widgets import Entry, Widget
from systems.rendering.flat.canvas import Rect, wrap
from systems.rendering.flat.palette import DIM, FREE_FINGER, GOOD, INK, THROW_FINGER, ZEST
from systems.rendering.frame import COLUMN, MARGIN, Frame, Standing
from systems.rendering.lens import Lens
from systems.rendering.solids.ribbons import draw_ghost

APPLAUSE_SECONDS = 2.5
ON_TARGET = 0.02  # string lengths
FREE_HAND_KEYS = ("free_finger",)
THROW_HAND_KEYS = ("throw_finger", *STEERING)
TEXT_WIDTH = COLUMN - 28


class HandLessonPlay(Play):
    panel: ManualPanel

    def __init__(self, app: App, name: str) -> None:
        self.run = HandLessonRun(app.profile, app.content, name)
        super().__init__(app, self.run)
        self.panel.shows_keys, self.camera.name = False, self.run.lesson.camera
        self._done_for = 0.0

    def pause_entries(self) -> list[Entry]:
        return [("Skip this lesson", lambda: self._go_on(2))]

    def _go_on(self, screens: int) -> None:
        """Go to the next lesson that is still to do, or else back."""
        app, names = self.app, hand_lessons(self.app.content)
        app.pop(screens)
        later = names[names.index(self.run.name) + 1 :]
        if name := next((name for name in later if name not in app.profile.records.lessons), None):
            app.push(HandLessonPlay(app, name))
            if isinstance(app.screen, HandLessonPlay):
                app.screen.panel.pointer = self.panel.pointer

    def update(self, seconds: float) -> None:
        run, (landed, _) = self.run, self.run.landings
        self.panel.meets_pointer_at = run.prompt().free_hand
        super().update(seconds)
        if run.landings[0] > landed:
            self.app.speakers.play("applause" if run.is_done else "count")
        self._done_for += seconds * run.is_done
        if self._done_for > APPLAUSE_SECONDS:
            self._go_on(1)

    def advice(self) -> str:
        return self.panel.with_keys(" ".join(self.run.advice or ()))

    def standing(self) -> Standing:
        footnote = "slow motion" if self.run.step.speed < 1 else "full speed"
        return super().standing()._replace(title="Lesson", footnote=footnote)

    def hint_buttons(self) -> list[Widget]:
        return []  # The lesson shows each key as it is needed.

    def on_screen(self, lens: Lens, place: Point) -> Point:
        string = self.run.pilot.string
        return lens.project(place[0] * string.length * string.sense, place[1] * string.length)

    def draw_over_the_stage(self, frame: Frame) -> None:
        draw_ghost(frame, is_inked=True)
        self._draw_ghost_hands(frame)
        self._draw_keys(frame)
        self._draw_card()

    def _draw_ghost_hands(self, frame: Frame) -> None:
        """Draw the hands of the demonstration, or else hands that wait where the player's should be."""
        run, lens, prompt = self.run, frame.lens, self.run.prompt()
        if prompt.free_hand is None:
            return
        string, ghost, keys = run.pilot.string, frame.scene.ghost, run.guide.move.keys
        target = self.on_screen(lens, prompt.free_hand)
        places = [self.on_screen(lens, throw_place_for(run.manual, keys)), target]
        if ghost is not None and run.demonstration is not None:
            places = [lens.project(*ghost.hands[side].position) for side in (string.hand, 1 - string.hand)]
            keys = run.demonstration.guide.move.keys
        hands = zip(places, (-1, 1), ("throw_finger", "free_finger"), (THROW_FINGER, FREE_FINGER), strict=True)
        for at, side, finger, colour in hands:
            draw_ghost_hand(self.canvas, at, lens.zoom_at((0.0, 0.0, 0.0)), side * string.sense, finger in keys, colour)
        draw_target(self.canvas, target, dist(run.manual.free_place, prompt.free_hand) < ON_TARGET)

    def _draw_keys(self, frame: Frame) -> None:
        """Draw the keys in one row that holds still, clear of a hanging yo-yo, with each hand's own at its end."""
        keys = sorted(self.run.prompt().keys, key=lambda key: (key in FREE_HAND_KEYS) - (key in THROW_HAND_KEYS))
        row = [(self.panel.key_for(key), self.panel.is_doing(key)) for key in keys[:: self.run.pilot.string.sense]]
        canvas = self.canvas
        x, y = canvas.width / 2, canvas.height - 260 if canvas.is_upright else MARGIN + 20
        canvas.flush()
        draw_keys(canvas, (x, y + 48), row)
        if words := "Well done!" if self.run.is_done else self.panel.with_keys(self.run.prompt().say):
            rect = Rect(x - 350, y - 20, 700, 40)
            canvas.panel(rect)
            canvas.text(words, x, y, 19, GOOD if self.run.is_done else INK, "bold", "centre", rect.width - 24)

    def _draw_card(self) -> None:
        """Draw the whole trick, so that the player can read ahead."""
        canvas, run, x = self.canvas, self.run, MARGIN + 14
        says = [self.panel.with_keys(move.say) for move in run.lesson.moves]
        lines = sum(len(wrap(say, (TEXT_WIDTH - 18) / 15)) for say in says)
        canvas.panel(Rect(MARGIN, SLOTS_TOP, COLUMN, 88 + 20.25 * lines + 8 * len(says)))
        canvas.text(run.lesson.name, x, SLOTS_TOP + 24, 21, INK, "display", room=TEXT_WIDTH)
        canvas.text(run.step.say, x, SLOTS_TOP + 50, 15, DIM, room=TEXT_WIDTH - 70)
        draw_dots(canvas, Rect(MARGIN + COLUMN - 66, SLOTS_TOP + 44, 52, 12), *run.landings)
        y = SLOTS_TOP + 84.0
        for number, say in enumerate(says):
            colour = ZEST if run.is_trying and number == run.guide.index else DIM
            canvas.text(str(number + 1), x, y, 15, colour, "bold")
            y = canvas.paragraph(say, x + 18, y, TEXT_WIDTH - 18, 15, colour) + 8
