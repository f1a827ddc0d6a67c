"""This panel handles the actions of Guided control, and shows its lane and its kit."""

from functools import partial

from components.yoyo import HELD
from game.controls.router import Router
from game.performer.guided import Guided
from game.performer.timing.cues import Cue
from game.performer.timing.grades import Graded
from game.screens.stage.choosers.kit import FLICKS, KitChooser, actions_of_slot, part_of, slot_rect
from game.screens.stage.choosers.numbered import Numbered
from game.screens.stage.choosers.offers import Offers
from game.screens.stage.layout import strip_for
from game.screens.stage.notes import Notes
from game.screens.stage.panel import ControlPanel
from game.screens.widgets.widgets import Widget
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import DESIGN_HEIGHT, DESIGN_WIDTH, Canvas
from systems.rendering.frame import Frame
from systems.rendering.hud.lane import Lane, Row, colour_of, draw_catch_mark, draw_lane

NOTE_BUTTONS = ("note_left", "note_right")  # These are indexed by hand. The right hand is 0, on the left of the screen.
THROW_BUTTONS = ("action", "action_too")


class GuidedPanel(ControlPanel):
    context = "guided"
    legend = (
        ("action", "Throw"), ("swing_left", "Swing"), ("swing_right", "Swing"), ("bind", "Bind"), ("tug", "Tug"),
        ("step_left", "Step"), ("step_right", "Step"), ("take_back", "Take back"), ("list", "List"),
        ("reset", "Reset"), ("camera", "Camera"), ("pause", "Pause"),
    )  # fmt: skip

    def __init__(self, guided: Guided, router: Router) -> None:
        super().__init__(guided, router)
        self.guided, self.timing, self.notes = guided, guided.timing, Notes(guided)
        self.kit, self.numbered = KitChooser(guided, router), Numbered(Offers(self.pilot), router)
        self._strip = strip_for(DESIGN_WIDTH, DESIGN_HEIGHT)

    @property
    def shows_list(self) -> bool:
        """Return whether the numbered list is shown, and so has the right stick. The keys of both always work."""
        return self.settings.shows_list if self.lesson_shows_list is None else self.lesson_shows_list

    @property
    def _has_stick_for_list(self) -> bool:
        return self.shows_list and self.router.device == "pad"

    # ---- Input ----

    def on_press(self, action: str) -> None:
        if action in NOTE_BUTTONS:
            self.timing.press(self._side_of(action), self.input_tick)
        elif action in THROW_BUTTONS:
            self.buttons.press(self._side_of(action), self.input_tick)
        elif action in FLICKS and not self._has_stick_for_list:
            self.kit.flick(action)
        elif action == "hard" and self.parts.slots == len(FLICKS):
            self.parts = self.parts._replace(slots=2 * len(FLICKS))
        elif action == "bind":
            self.kit.go_home()
        elif action == "take_back":
            self.kit.take_back()
        elif action == "page":
            self.numbered.offers.refresh().page += 1
        elif action.startswith("slot"):
            self._choose_slot(int(action.removeprefix("slot")) - 1)
        else:
            super().on_press(action)

    def on_release(self, action: str) -> None:
        self.read_held()
        if action in NOTE_BUTTONS:
            self.timing.release(self._side_of(action), self.input_tick)
        elif action in THROW_BUTTONS:
            self.buttons.release(self._side_of(action), self.input_tick)

    def _side_of(self, action: str) -> int | None:
        """Return the hand whose notes a button answers. On Easy every button answers both."""
        if self.timing.level == "easy":
            return None
        return NOTE_BUTTONS.index(action) if action in NOTE_BUTTONS else self.pilot.string.hand

    def keys_of_note(self, cue: Cue) -> tuple[str, ...]:
        return ("action",) if self.timing.level == "easy" else (NOTE_BUTTONS[cue.side],)

    def keys_of_slot(self, slot: int) -> tuple[str, ...]:
        return actions_of_slot(slot)

    def read_held(self) -> None:
        super().read_held()
        self.buttons.swing = self.router.axis("swing_left", "swing_right")
        if self.shows_list and (slot := self.numbered.wheel.update(self.router.sticks["right"])) is not None:
            self._choose_slot(slot)

    def let_go(self) -> None:
        super().let_go()
        self.numbered.wheel.pointed = None

    def point(self, x: float, y: float, camera: Camera) -> None:
        self.numbered.point(x, y)

    def _choose_slot(self, slot: int) -> None:
        if slot < len(slots := self.numbered.slots()):
            self.guided.choose(slots[slot], is_pushed=self.router.is_held("hard"))

    def keys_for(self, name: str) -> tuple[str, ...]:
        return self.numbered.keys_for(name)

    def widgets(self) -> list[Widget]:
        kit = part_of(self._strip.kit, self.parts.slots)
        rects = (self._strip.on_canvas(slot_rect(kit, slot)) for slot in range(self.parts.slots))
        slots = [Widget(rect, "", partial(self.kit.play, slot), is_quiet=True) for slot, rect in enumerate(rects)]
        return slots + (self.numbered.widgets() if self.shows_list else [])

    def pointed_at(self) -> str | None:
        return self.numbered.pointed_at()

    def _is_prompted(self) -> bool:
        """Return whether a routine is choosing, so that the kit would only distract. The flicks still work."""
        follower = self.guided.follower
        return follower is not None and not follower.is_over

    def advice(self) -> str:
        pilot, usual = self.pilot, super().advice()
        if pilot.planner.is_busy or pilot.is_stuck():
            return usual
        if self._is_prompted():
            return usual if pilot.why_failed else ""
        if self.lesson_shows_list is not None or self.shows_list or not any(self.kit.offers()):
            return usual
        if pilot.why_failed and usual == self.failure_in_words():
            return f"{usual} {self._how_to_go_on()}"  # A miss empties the lane, so nothing else says what to do.
        if pilot.yoyo.state == HELD and not pilot.why_failed:
            return self._how_to_go_on()
        return usual or (self._how_to_go_on() if self.parts.slots == len(FLICKS) else "")

    def _how_to_go_on(self) -> str:
        """Say which button starts the play again while the hands are idle."""
        key = partial(self.router.prompt, self.context)
        *others, last = sorted(map(key, FLICKS))
        flick = "Flick the right stick" if self.router.device == "pad" else f"Press {', '.join(others)} or {last}"
        if self.pilot.yoyo.state == HELD:
            return f"{flick} to play a combo. The hands throw for you."
        if self.kit.is_short_of_spin():
            return f"Press {key('bind')} to bring it home. A new throw has more spin."
        return f"{flick} for the next combo."

    def wanted_hints(self) -> frozenset[str] | None:
        if self.parts.hints is None:
            return None
        by_hand = ("action", "swing_left", "swing_right", "bind", "tug", "take_back", "reset")
        can_take_back = self.kit.waiting is not None and self.kit.playing is not None and "list" in self.parts.hints
        is_by_hand = self.shows_list and self.lesson_shows_list is None
        return self.parts.hints.union(by_hand if is_by_hand else ("take_back",) * can_take_back)

    def update(self, seconds: float) -> tuple[Graded, ...]:
        self.kit.update()
        return self.notes.update(seconds)

    # ---- Drawing ----

    def since_perfect(self) -> float:
        praise = self.notes.praise
        return praise.age if praise and praise.grade == "perfect" else super().since_perfect()

    def fills_left_column(self) -> bool:
        return self.shows_list

    def foot(self, canvas: Canvas) -> float:
        self._strip = strip_for(canvas.width, canvas.height)
        return self._strip.height

    def lane(self, tick: float) -> Lane:
        router, key = self.router, partial(self.router.prompt, self.context)
        held = [router.is_held(action) for action in NOTE_BUTTONS]
        held[self.pilot.string.hand] |= any(map(router.is_held, THROW_BUTTONS))
        if self.timing.level == "easy":
            return self.notes.lane(tick, [Row(key("action"), any(held))])
        return self.notes.lane(tick, list(map(Row, map(key, NOTE_BUTTONS), held)))

    def draw(self, frame: Frame) -> None:
        if self.parts.heading or self.shows_list:
            super().draw(frame)
        canvas, strip, lane = frame.canvas, self._strip, self.lane(frame.cues.tick if frame.cues else frame.scene.tick)
        if self.shows_list:
            canvas.flush()  # A long scoreboard may reach up to the list.
            self.numbered.draw(canvas)
        if (catch := self.notes.catch_point()) is not None:
            colour = colour_of(self.notes.row_of(catch[0]), len(lane.rows))
            draw_catch_mark(canvas, frame.lens.project(*catch[1]), frame.yoyo[1], colour)
        with canvas.magnified(strip.zoom):
            if slots := self.parts.slots:
                self.kit.draw(canvas, part_of(strip.kit, slots), slots, self._is_prompted() or self._has_stick_for_list)
            if self.parts.lane or self.timing.cues or self.timing.marks:
                draw_lane(canvas, strip.lane, lane, frame.still)
