"""Guided control on the screen: its slots, its cues, and what its actions do."""

from math import ceil, cos, pi, sin

from components.command import TICK_RATE
from game.controls.bindings import SLOTS
from game.controls.router import Router
from game.controls.wheel import Wheel
from game.performer.guided import Guided
from game.screens.stage.panel import SLOTS_TOP, Panel
from game.screens.widgets.widgets import Widget, draw_key
from systems.clicker import repeat_share, shown
from systems.rendering.camera import Camera
from systems.rendering.canvas import Canvas, Rect
from systems.rendering.frame import COLUMN, MARGIN
from systems.rendering.lens import Lens
from systems.rendering.palette import DIM, GOLD, GOOD, INK, LINE, NIGHT, RAISED, ZEST, faded

ROW = 31


class GuidedPanel(Panel):
    context = "guided"
    legend = (
        ("action", "Throw"), ("swing_left", "Swing"), ("swing_right", "Swing"), ("bind", "Bind"), ("tug", "Tug"),
        ("lean_left", "Lean"), ("lean_right", "Lean"), ("step_left", "Step"), ("step_right", "Step"),
        ("reset", "Reset"), ("camera", "Camera"), ("pause", "Pause"),
    )  # fmt: skip

    def __init__(self, guided: Guided, router: Router) -> None:
        super().__init__(guided, router)
        self.wheel, self.page, self.hovered = Wheel(), 0, -1
        self._paged_for: tuple[str, ...] = ()

    # ---- Input ----

    def on_press(self, action: str) -> None:
        super().on_press(action)
        if action == "page":
            self.page = (self.page + 1) % max(1, ceil(len(self.pilot.choices()) / SLOTS))
        elif action.startswith("slot"):
            self._choose(int(action.removeprefix("slot")) - 1)

    def read_held(self) -> None:
        super().read_held()
        self.buttons.swing = self.router.axis("swing_left", "swing_right")
        if (slot := self.wheel.update(self.router.sticks["right"])) is not None:
            self._choose(slot)

    def let_go(self) -> None:
        super().let_go()
        self.wheel.pointed = None

    def point(self, x: float, y: float, camera: Camera) -> None:
        self.hovered = next((row for row, widget in enumerate(self.widgets()) if widget.rect.contains(x, y)), -1)

    def slots(self) -> tuple[str, ...]:
        choices = self.pilot.choices()
        if choices != self._paged_for:
            self._paged_for, self.page = choices, 0
        return choices[self.page * SLOTS : (self.page + 1) * SLOTS]

    def _choose(self, slot: int) -> None:
        if slot < len(slots := self.slots()):
            self.pilot.choose(slots[slot])

    def widgets(self) -> list[Widget]:
        actions = [f"slot{number + 1}" for number in range(len(self.slots()))]
        actions += ["page"] * (len(self._paged_for) > SLOTS)
        return [
            Widget(Rect(MARGIN, SLOTS_TOP + ROW * row, COLUMN, ROW - 2), "", action=action)
            for row, action in enumerate(actions)
        ]

    def pointed_at(self) -> str | None:
        slots, slot = self.slots(), max(0, self.hovered) if self.wheel.pointed is None else self.wheel.pointed
        return slots[slot] if slot < len(slots) else None

    def next_landing(self) -> float | None:
        pilot, planner = self.pilot, self.pilot.planner
        if pilot.catch is not None and pilot.catch.cue is not None:
            return pilot.catch.cue + pilot.catch.half_window
        if planner.element is not None:
            return planner.began + planner.element.lands_after * TICK_RATE
        name = self.pointed_at()
        return None if name is None else pilot.stage.tick + pilot.routes.elements[name].lands_after * TICK_RATE

    # ---- Drawing ----

    def draw(self, canvas: Canvas, lens: Lens) -> None:
        super().draw(canvas, lens)
        self._draw_slots(canvas)

    def _draw_slots(self, canvas: Canvas) -> None:
        pilot, slots = self.pilot, self.slots()
        history = shown(pilot.simulation.routine)
        for slot, widget in enumerate(self.widgets()):
            rect, lit = widget.rect, slot == self.wheel.pointed or self.router.is_held(widget.action)
            if lit or slot == self.hovered:
                canvas.box(rect, RAISED)
            if lit:
                canvas.box(rect, ZEST, stroke=2)
            if self.router.device == "pad" and slot < len(slots):
                draw_wheel_point(canvas, (rect.x + 19, rect.centre_y), slot)
            else:
                draw_key(canvas, self.router.prompt(self.context, widget.action), rect.x + 8, rect.centre_y, lit)
            if slot == len(slots):
                canvas.text(
                    f"More  {self.page + 1}/{ceil(len(self._paged_for) / SLOTS)}", rect.x + 42, rect.centre_y, 16, DIM
                )
                continue
            element = pilot.routes.elements[slots[slot]]
            canvas.text(element.name, rect.x + 40, rect.centre_y, 15, INK, "plain", room=COLUMN - 90)
            if element.clicks:
                share, _ = repeat_share(pilot.stage.rules.clicks, history, slots[slot])
                worth = element.clicks * share * (element.division == pilot.stage.division)
                colour = GOOD if worth == element.clicks else GOLD if worth else DIM
                canvas.text(f"+{worth:.2g}", rect.right - 10, rect.centre_y, 15, colour, "bold", "right")


def draw_wheel_point(canvas: Canvas, at: tuple[float, float], slot: int, scale: float = 1.0) -> None:
    """A picture of the right stick, pushed towards the slot."""
    tip = (at[0] + 9 * scale * sin(2 * pi * slot / SLOTS), at[1] - 9 * scale * cos(2 * pi * slot / SLOTS))
    canvas.disc(at, 12 * scale, faded(NIGHT, 0.8))
    canvas.arc(at, 12 * scale, 1.5 * scale, LINE)
    canvas.limb(at, tip, 1.2 * scale, 3.8 * scale, ZEST)
