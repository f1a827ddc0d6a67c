"""This panel reads the inputs of Free and Assisted control, and shows their keys."""

from functools import partial
from math import dist

from components.hand import sense_of
from components.music import BEATS_PER_BAR
from components.string import is_mount
from components.yoyo import HELD
from game.controls.router import Router
from game.performer.assisted.looping import Looping
from game.performer.assisted.weighted import Weighted
from game.performer.by_hand.manual import Manual
from game.performer.hands.script import Point
from game.screens.stage.manual_keys import STYLE_KEYS, TIED
from game.screens.stage.panel import SLOTS_TOP, ControlPanel
from game.screens.widgets.widgets import draw_key
from game.screens.widgets.wording import with_keys
from systems.rendering.camera import Camera
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import DIM, FREE_FINGER, INK, NIGHT, THROW_FINGER, faded
from systems.rendering.frame import COLUMN, MARGIN, Frame
from systems.rendering.hud.cues import draw_beats

PICK_UP = 0.2  # The free hand follows the pointer only once the pointer has come within this many metres of it.
CHORDS = {"cast": ("spread",), "slip": ("spread", "catch_first")}  # The buttons that a pad uses for these actions.
PUSHES = {"hand_left": ("◄", 0, -1), "hand_right": ("►", 0, 1), "hand_up": ("▲", 1, 1), "hand_down": ("▼", 1, -1)}


class ManualPanel(ControlPanel):
    context = "manual"
    legend = (
        ("action", "Throw"), ("bind", "Bind"), ("tug", "Tug"), ("lean_left", "Lean"), ("lean_right", "Lean"),
        ("step_left", "Step"), ("step_right", "Step"), ("reset", "Reset"), ("camera", "Camera"), ("pause", "Pause"),
    )  # fmt: skip

    def __init__(self, manual: Manual, router: Router) -> None:
        super().__init__(manual, router)
        self.manual, self.style_keys = manual, STYLE_KEYS.get(type(manual), TIED)
        self.pointer: tuple[float, float] | None = None  # metres
        self.meets_pointer_at: Point | None = None  # A second place at which the pointer can pick up the free hand.
        self.shows_keys = True
        self._stale: set[str] = set()  # fingers that were in when the game paused, and have not been pressed since
        self._spread_casts = False  # On a pad, the spread button casts if it is pressed outside a mount.

    def on_press(self, action: str) -> None:
        self._stale.discard(action)
        if isinstance(self.manual, Looping):
            self.manual.tapped |= {"throw_finger" if action == "action" else action}
        if action == "spread":
            self._spread_casts = self.router.device == "pad" and not is_mount(self.pilot.string.path)
        super().on_press(action)

    def let_go(self) -> None:
        self.manual.let_go()
        fingers = {"free_finger": self.manual.free_finger, "throw_finger": self.manual.throw_finger}
        self._stale = {action for action, is_in in fingers.items() if is_in and self.pilot.string.contacts}

    def keep_fingers(self) -> None:
        letters = {"free_finger": "F", "throw_finger": "T"}
        self._stale = {action for action, letter in letters.items() if letter in self.pilot.string.path}

    def point(self, x: float, y: float, camera: Camera) -> None:
        at = camera.pointed_at(x, y)
        string, places = self.pilot.string, filter(None, (self.manual.homes[1], self.meets_pointer_at))
        gaps = (dist(at, (across * string.length * string.sense, up * string.length)) for across, up in places)
        if self.pointer is not None or min(gaps) < PICK_UP:
            self.pointer = at

    def read_held(self) -> None:
        super().read_held()
        manual, router, aids = self.manual, self.router, self.manual.aids
        sense, up = self.pilot.string.sense, -1 if self.settings.invert_y else 1
        keys = (router.axis("hand_left", "hand_right"), router.axis("hand_down", "hand_up"))
        # Each stick moves the hand on its own side of the screen.
        throw, free = (router.sticks[side] for side in ("left", "right")[::sense])
        throw = (throw[0] + keys[0], throw[1] * up + keys[1])
        throw_home, free_home = manual.homes
        manual.throw_place = (throw_home[0] + aids.reach * throw[0] * sense, throw_home[1] + aids.reach * throw[1])
        if self.pointer is not None and router.device == "key":
            x, y = (max(-0.9, min(0.9, metres / self.pilot.string.length)) for metres in self.pointer)
            manual.free_place = (x * sense, y)
        else:
            manual.free_place = (free_home[0] + aids.reach * free[0] * sense, free_home[1] + aids.reach * free[1] * up)
        manual.aim(throw[0] * sense, throw[1])
        self._stale = self._stale if self.pilot.string.contacts else set()
        manual.free_finger = router.is_held("free_finger") or "free_finger" in self._stale
        manual.throw_finger = router.is_held("throw_finger") or "throw_finger" in self._stale
        catching = router.is_held("catch") or (router.is_held("action") and self.pilot.yoyo.state != HELD)
        first, spread = router.is_held("catch_first"), router.is_held("spread")
        is_chord = router.device == "pad" and first and spread and not self._spread_casts
        manual.catch_run = 1 if first and not is_chord and not isinstance(manual, Weighted) else -catching
        manual.casting = router.is_held("cast") or (spread and self._spread_casts)
        manual.slipping = router.is_held("slip") or is_chord
        manual.spreading = spread and not (is_chord or self._spread_casts)
        manual.throw_finger |= isinstance(manual, Looping) and router.is_held("action")
        manual.casting |= isinstance(manual, Weighted) and first

    def key_for(self, action: str) -> str:
        """Return the label of whatever does an action, which on a pad can be a stick or two buttons."""
        prompt = partial(self.router.prompt, self.context)
        if action == "free_hand":
            stick = "the left stick" if self.pilot.string.sense < 0 else "the right stick"
            return stick if self.router.device == "pad" else "the mouse"
        if action in PUSHES and self.router.device == "pad":
            arrow = PUSHES[action][0]
            flipped = {"▲": "▼", "▼": "▲"}.get(arrow, arrow) if self.settings.invert_y else arrow
            return "LR"[self.pilot.string.sense < 0] + flipped
        return prompt(action) or "+".join(map(prompt, CHORDS.get(action, ())))

    def is_doing(self, action: str) -> bool:
        manual = self.manual
        if action not in PUSHES:
            return self.router.is_held(action) or {"cast": manual.casting, "slip": manual.slipping}.get(action, False)
        _, axis, way = PUSHES[action]
        moved = (manual.throw_place[axis] - manual.homes[0][axis]) * (1 if axis else self.pilot.string.sense)
        return moved * way > manual.aids.reach / 2

    def with_keys(self, words: str) -> str:
        return with_keys(words, self.key_for)

    def advice(self) -> str:
        pilot = self.pilot
        is_busy = pilot.simulation.hands[pilot.string.hand].busy_ticks
        if (found := self.manual.coach.advice) is not None:
            needs_reset = (pilot.is_stuck() or pilot.is_spent() or pilot.is_knotted()) and not is_busy
            return self.with_keys(" ".join(found) + " Press {reset} to wind the yo-yo again." * needs_reset)
        if pilot.yoyo.state == HELD and not is_busy:
            return self.with_keys(self.style_keys.how_to_throw)
        return super().advice()

    def draw_lessons_key(self, canvas: Canvas) -> None:
        """Draw the key that opens the lessons, under the list of keys. A pad finds them in the pause menu."""
        rect = Rect(MARGIN, SLOTS_TOP + 80 + 30 * len(self.style_keys.held), COLUMN, 38)
        canvas.panel(rect)
        draw_key(canvas, self.key_for("learn") or self.key_for("pause"), rect.x + 14, rect.centre_y, lit=True)
        canvas.text("Learn a trick", MARGIN + 74, rect.centre_y, 16, INK, "bold")

    def _draw_keys(self, canvas: Canvas) -> None:
        prompt = partial(self.router.prompt, self.context)
        canvas.panel(Rect(MARGIN, SLOTS_TOP, COLUMN, 72 + 30 * len(self.style_keys.held)))
        keys = " ".join(prompt(f"hand_{way}") for way in ("up", "left", "down", "right"))
        sticks = ("Left stick", "Right stick")[:: sense_of(self.pilot.string.hand)]
        movers = sticks if self.router.device == "pad" else (keys, "Mouse" if self.pointer else "Point at its ring")
        rows = zip(("Throw hand", "Free hand"), movers, (THROW_FINGER, FREE_FINGER), strict=True)
        for row, (hand, mover, colour) in enumerate(rows):
            canvas.text(hand, MARGIN + 14, SLOTS_TOP + 20 + 24 * row, 16, colour, "bold")
            canvas.text(mover, MARGIN + COLUMN - 14, SLOTS_TOP + 20 + 24 * row, 15, DIM, align="right", room=130)
        for row, (action, label) in enumerate(self.style_keys.held):
            y = SLOTS_TOP + 80 + 30 * row
            draw_key(canvas, self.key_for(action), MARGIN + 14, y, self.router.is_held(action))
            canvas.text(label, MARGIN + 74, y, 16, INK)

    def draw(self, frame: Frame) -> None:
        super().draw(frame)
        canvas, lens, manual = frame.canvas, frame.lens, self.manual
        if self.shows_keys:
            self._draw_keys(canvas)
        draw_beats(frame, [each.first_bar * BEATS_PER_BAR for each in self.pilot.simulation.music.passages])
        scale = self.pilot.string.length
        for (x, y), colour in ((manual.throw_place, THROW_FINGER), (manual.free_place, FREE_FINGER)):
            at = lens.project(x * scale * self.pilot.string.sense, y * scale)
            canvas.arc(at, 10, 5, faded(NIGHT, 0.7))
            canvas.arc(at, 10, 2.5, colour)
