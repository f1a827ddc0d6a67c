"""A ControlPanel has what every control style shows: a heading, advice and the shared buttons."""

from functools import partial
from math import inf

from components.string import in_plain_words
from components.yoyo import HELD
from game.controls.router import Router
from game.performer.loops import name_of_loop
from game.performer.styles import Hands
from game.performer.timing.cues import Cue
from game.performer.timing.grades import Graded
from game.screens.stage.parts import Parts
from game.screens.widgets.widgets import Widget
from game.staging import formation_at
from game.storage.settings import Settings
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import DIM, INK, ZEST
from systems.rendering.frame import COLUMN, MARGIN, Frame

SLOTS_TOP = 104


class ControlPanel:
    context: str
    legend: tuple[tuple[str, str], ...]  # (action, label) of the row of buttons

    def __init__(self, hands: Hands, router: Router) -> None:
        self.pilot, self.buttons, self.router = hands.pilot, hands.buttons, router
        self.settings = Settings()  # kept up to date by the screen
        self.lesson_shows_list: bool | None = None  # A lesson shows the list, or hides it, whatever the settings say.
        self.parts = Parts()
        self.lean_buttons: list[tuple[str, ...]] = [("lean_left", "lean_right")]  # pairs of actions, left and right
        self.input_tick: float | None = None  # The round's tick at the press or release that is being handled.

    # ---- For each style to fill in ----

    def read_held(self) -> None:
        self.buttons.lean = max((self.router.axis(*pair) for pair in self.lean_buttons), key=abs)
        self.buttons.step = self.router.axis("step_left", "step_right")

    def update(self, seconds: float) -> tuple[Graded, ...]:
        """Advance one frame, and return the inputs that have been graded since the last."""
        return ()

    def since_perfect(self) -> float:
        """Return the seconds since the last note, if it was perfect."""
        return inf

    def foot(self, canvas: Canvas) -> float:
        """Return the height that the panel takes along the foot of the screen."""
        return 0.0

    def fills_left_column(self) -> bool:
        """Return whether the panel draws a list under its heading."""
        return True

    def wanted_hints(self) -> frozenset[str] | None:
        """Return the actions whose hints are of use now, or None if all are."""
        return None

    def let_go(self) -> None:
        self.buttons.let_go()

    def keep_fingers(self) -> None:
        """Keep the fingers in the string when the player takes over one that is laced already."""

    def point(self, x: float, y: float, camera: Camera) -> None:
        """Handle a move of the mouse."""

    def widgets(self) -> list[Widget]:
        return []

    def keys_for(self, name: str) -> tuple[str, ...]:
        """Return the actions that choose this element now."""
        return ()

    def keys_of_note(self, cue: Cue) -> tuple[str, ...]:
        return ()

    def keys_of_slot(self, slot: int) -> tuple[str, ...]:
        """Return the actions that play a slot of the kit."""
        return ()

    def pointed_at(self) -> str | None:
        return next(iter(self.pilot.choices()), None)

    def draw(self, frame: Frame) -> None:
        self._draw_heading(frame.canvas)

    # ---- Shared ----

    def on_press(self, action: str) -> None:
        self.read_held()
        buttons, pilot = self.buttons, self.pilot
        simple = {"bind": pilot.go_home, "tug": pilot.tug, "reset": buttons.reset}
        if action == "action":
            buttons.press(None, self.input_tick)
        elif action in simple:
            simple[action]()

    def on_release(self, action: str) -> None:
        self.read_held()
        if action == "action":
            self.buttons.release(None, self.input_tick)

    def advice(self) -> str:
        pilot, key = self.pilot, partial(self.router.prompt, self.context)
        if pilot.simulation.hands[pilot.string.hand].busy_ticks:
            return "Getting the yo-yo ready…"
        if pilot.is_stuck():
            return f"Press {key('reset')} to wind the yo-yo again."
        if pilot.string.knots and pilot.planner.current is None:
            return f"Knotted: a bind now needs more spin. Press {key('reset')} to change the string."
        if pilot.is_spent() and pilot.planner.current is None:
            return f"Too slow to climb. Try {key('bind')}, or rewind with {key('reset')}."
        if pilot.why_failed:
            return self.failure_in_words()
        if pilot.yoyo.state == HELD and pilot.planner.current is None:
            if not pilot.choices():
                return "No element of this division suits this yo-yo. Leave, and choose another."
            if pilot.feel.throws.throw_side not in pilot.choices():
                return f"Choose an element, or hold {key('action')} and let go for the first."
            side = "swing_right" if pilot.string.hand else "swing_left"
            return f"Hold {key('action')} for power and let go. With {key(side)} held, it goes out to the side."
        return ""

    def failure_in_words(self) -> str:
        return f"Missed: {self.pilot.why_failed}."

    def _draw_heading(self, canvas: Canvas) -> None:
        pilot, elements = self.pilot, self.pilot.routes.elements
        rect, path = Rect(MARGIN, MARGIN, COLUMN, 80), pilot.here().path
        if pilot.planner.current is not None:
            heading, name = "PERFORMING", elements[pilot.planner.current].name
        else:
            formation = formation_at(pilot.content, path, pilot.yoyo.plane)
            heading, name = "FORMATION", formation.name if formation else in_plain_words(path)
            name = name_of_loop(pilot.hands.loop) if pilot.hands.loop else name
        canvas.panel(rect._replace(height=80 if pilot.planner.picks else 62))
        canvas.text(heading, rect.x + 14, rect.y + 17, 12, DIM, "bold")
        canvas.text(name, rect.x + 14, rect.y + 40, 22, INK, "display", room=COLUMN - 28)
        queued = ", ".join(elements[pick.name].name + ", pushed" * pick.is_pushed for pick in pilot.planner.picks[:3])
        canvas.text(queued and f"then {queued}", rect.x + 14, rect.y + 64, 14, ZEST, room=COLUMN - 28)
