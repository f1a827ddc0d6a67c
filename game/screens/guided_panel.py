"""Guided control on the screen: its slots, its cues, and what its actions do."""

from functools import partial
from math import ceil, cos, pi, sin

from components.command import TICK_RATE
from components.string import is_mount
from components.yoyo import HELD
from game.controls.bindings import SLOTS
from game.controls.router import Router
from game.controls.wheel import Wheel
from game.performer.guided import Guided
from game.screens.instruments import COLUMN, MARGIN
from game.screens.widgets import Widget, draw_key
from game.staging import formation_at
from systems.clicker import repeat_share, shown
from systems.rendering.camera import Camera
from systems.rendering.canvas import Canvas, Rect
from systems.rendering.cues import draw_catch_ring, draw_charge
from systems.rendering.palette import CYAN, DIM, GOLD, GOOD, INK, LINE, NIGHT, PANEL, RAISED, ZEST, faded
from systems.rendering.scene import Scene

ROW, SLOTS_TOP = 37, 104


class GuidedPanel:
    context = "guided"
    buttons: tuple[tuple[str, str], ...] = (
        ("action", "Throw"), ("swing_left", "Swing"), ("swing_right", "Swing"), ("bind", "Bind"), ("tug", "Tug"),
        ("lean_left", "Lean"), ("lean_right", "Lean"), ("step_left", "Step"), ("step_right", "Step"),
        ("reset", "Reset"), ("camera", "Camera"), ("pause", "Pause"),
    )  # fmt: skip

    def __init__(self, guided: Guided, router: Router) -> None:
        self.guided, self.router, self.wheel = guided, router, Wheel()
        self.page, self.hovered, self.invert_y = 0, -1, False
        self._paged_for: tuple[str, ...] = ()

    # ---- Input ----

    def on_press(self, action: str) -> None:
        guided = self.guided
        self.read_held()
        simple = {"action": guided.press, "bind": guided.go_home, "tug": guided.tug, "reset": guided.reset}
        if action in simple:
            simple[action]()
        elif action == "page":
            self.page = (self.page + 1) % max(1, ceil(len(guided.choices()) / SLOTS))
        elif action.startswith("slot"):
            self._choose(int(action.removeprefix("slot")) - 1)

    def on_release(self, action: str) -> None:
        self.read_held()
        if action == "action":
            self.guided.release()

    def read_held(self) -> None:
        guided, axis = self.guided, self.router.axis
        guided.swing, guided.lean, guided.step = (
            axis("swing_left", "swing_right"),
            axis("lean_left", "lean_right"),
            axis("step_left", "step_right"),
        )
        if (slot := self.wheel.update(self.router.sticks["right"])) is not None:
            self._choose(slot)

    def let_go(self) -> None:
        self.guided.let_go()
        self.wheel.pointed = None

    def keep_fingers(self) -> None:
        """The player is taking over a string that is laced already. Scripts see to the fingers themselves."""

    def point(self, x: float, y: float, camera: Camera) -> None:
        self.hovered = next((row for row, widget in enumerate(self.widgets()) if widget.rect.contains(x, y)), -1)

    def slots(self) -> tuple[str, ...]:
        choices = self.guided.choices()
        if choices != self._paged_for:
            self._paged_for, self.page = choices, 0
        return choices[self.page * SLOTS : (self.page + 1) * SLOTS]

    def _choose(self, slot: int) -> None:
        if slot < len(slots := self.slots()):
            self.guided.choose(slots[slot])

    def widgets(self) -> list[Widget]:
        actions = [f"slot{number + 1}" for number in range(len(self.slots()))]
        actions += ["page"] * (len(self._paged_for) > SLOTS)
        return [
            Widget(Rect(MARGIN, SLOTS_TOP + ROW * row, COLUMN, ROW - 4), "", action=action)
            for row, action in enumerate(actions)
        ]

    def next_landing(self) -> float | None:
        """The tick at which the element under way will land, or else the one pointed at if it were chosen now."""
        guided = self.guided
        if guided.catch is not None and guided.catch.cue is not None:
            return guided.catch.cue + guided.catch.half_window
        if guided.current is not None:
            return guided.began + guided.routes.elements[guided.current].lands_after * TICK_RATE
        slots, slot = self.slots(), max(0, self.hovered) if self.wheel.pointed is None else self.wheel.pointed
        return (
            guided.stage.tick + guided.routes.elements[slots[slot]].lands_after * TICK_RATE
            if slot < len(slots)
            else None
        )

    def advice(self) -> str:
        guided, key = self.guided, partial(self.router.prompt, self.context)
        if guided.simulation.hands[guided.string.hand].busy_ticks:
            return "Getting a wound yo-yo ready…"
        if guided.is_lost() or guided.is_split() or guided.yoyo.stalled:
            return f"{key('reset')} for a wound yo-yo."
        if guided.is_spent() and guided.current is None:
            return f"Too slow to climb. Try {key('bind')}, or rewind with {key('reset')}."
        if guided.why_failed:
            return guided.why_failed.capitalize() + "."
        if guided.yoyo.state == HELD and guided.current is None:
            if not guided.choices():
                return "No element of this division suits this yo-yo. Leave, and choose another."
            if guided.feel.throws.throw_side not in guided.choices():
                return f"Choose an element, or hold {key('action')} and let go for the first."
            side = "swing_right" if guided.string.hand else "swing_left"
            return f"Hold {key('action')} for power and let go. With {key(side)} held, it goes out to the side."
        return f"{key('action')} as the ring meets the band." if guided.catch else ""

    # ---- Drawing ----

    def draw(self, canvas: Canvas, camera: Camera, scene: Scene) -> None:
        self._draw_heading(canvas)
        self._draw_slots(canvas)
        guided, yoyo = self.guided, scene.pose.yoyos[0]
        at, radius = camera.project(yoyo.x, yoyo.y), scene.gear.radius * camera.enlargement * camera.zoom
        if guided.charging_since is not None:
            weakest = guided.feel.weakest_power
            draw_charge(canvas, at, radius, (guided.charge() - weakest) / (1 - weakest))
        catch = guided.catch
        if catch is not None and catch.cue is not None and catch.pressed is None:
            to_go, half = (catch.cue - scene.tick) / TICK_RATE, catch.half_window / TICK_RATE
            if -half <= to_go <= guided.feel.cue_seconds:
                draw_catch_ring(canvas, at, radius, to_go, half, guided.feel.cue_seconds)

    def _draw_heading(self, canvas: Canvas) -> None:
        guided, elements = self.guided, self.guided.routes.elements
        rect, path = Rect(MARGIN, MARGIN, COLUMN, 80), guided.string.path
        canvas.box(rect, PANEL, 12)
        if guided.current is not None:
            heading, name = "PERFORMING", elements[guided.current].name
        else:
            formation = formation_at(guided.content, path, guided.yoyo.plane)
            heading, name = "FORMATION", formation.name if formation else path.capitalize() if path.islower() else path
        canvas.text(heading, rect.x + 14, rect.y + 17, 12, DIM, "bold")
        canvas.text(
            path if is_mount(path) or guided.string.contacts else "",
            rect.right - 14,
            rect.y + 17,
            12,
            CYAN,
            "bold",
            "right",
            130,
        )
        canvas.text(name, rect.x + 14, rect.y + 40, 22, INK, "display", room=COLUMN - 28)
        queued = ", ".join(elements[name].name for name in guided.queue)
        canvas.text(queued and f"then {queued}", rect.x + 14, rect.y + 64, 14, ZEST, room=COLUMN - 28)

    def _draw_slots(self, canvas: Canvas) -> None:
        guided, slots = self.guided, self.slots()
        history = shown(guided.simulation.routine)
        for slot, widget in enumerate(self.widgets()):
            rect, lit = widget.rect, slot == self.wheel.pointed or self.router.is_held(widget.action)
            canvas.box(rect, RAISED if lit or slot == self.hovered else PANEL)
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
            element = guided.routes.elements[slots[slot]]
            canvas.text(element.name, rect.x + 40, rect.centre_y, 16, INK, "bold", room=COLUMN - 90)
            if element.clicks:
                share, _ = repeat_share(guided.stage.rules.clicks, history, slots[slot])
                worth = element.clicks * share * (element.division == guided.stage.division)
                colour = GOOD if worth == element.clicks else GOLD if worth else DIM
                canvas.text(f"+{worth:.2g}", rect.right - 10, rect.centre_y, 15, colour, "bold", "right")


def draw_wheel_point(canvas: Canvas, at: tuple[float, float], slot: int, scale: float = 1.0) -> None:
    """A picture of the right stick, pushed towards the slot."""
    tip = (at[0] + 9 * scale * sin(2 * pi * slot / SLOTS), at[1] - 9 * scale * cos(2 * pi * slot / SLOTS))
    canvas.disc(at, 12 * scale, faded(NIGHT, 0.8))
    canvas.arc(at, 12 * scale, 1.5 * scale, LINE)
    canvas.limb(at, tip, 1.2 * scale, 3.8 * scale, ZEST)
