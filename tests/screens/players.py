"""These simulated players work the real controls, and do the same things with a keyboard or with a pad."""

from contextlib import contextmanager
from math import cos, pi, sin
from unittest.mock import patch

from game.controls.bindings import SLOTS

PAD = {
    "SPACE": "a",
    "ENTER": "a",
    "ESCAPE": "b",
    "B": "b",
    "Q": "leftshoulder",
    "E": "rightshoulder",
    "UP": "up",
    "DOWN": "down",
    "LEFT": "left",
    "RIGHT": "right",
    "R": "y",
}
FLICKS = {"up": ("I", 0, 1), "down": ("K", 0, -1), "left": ("J", -1, 0), "right": ("L", 1, 0)}
NOTE_KEYS = {"action": "SPACE", "note_left": "Q", "note_right": "E"}
LEANS = {"lean_left": "Q", "lean_right": "E"}


@contextmanager
def unseen():
    """Make every call to OpenGL but fill no pixels, which is the slow part in software, where no check reads them."""
    from pyglet import gl

    gl.glEnable(gl.GL_RASTERIZER_DISCARD)
    try:
        yield
    finally:
        gl.glDisable(gl.GL_RASTERIZER_DISCARD)


class Player:
    """A Player uses the keyboard. `send(key, down)` delivers a key to the window."""

    def __init__(self, window, send):
        self.window, self.app, self.send = window, window.app, send

    def frames(self, count=1):
        for _ in range(count):
            self.window.on_update(1 / 60)

    def until(self, is_true, seconds=10):
        for _ in range(60 * seconds):
            if is_true():
                return
            self.frames()
        raise AssertionError(f"the condition was not met in {seconds} s; the screen is {screen_name(self.app)}")

    def tap(self, key):
        self.send(key, True)
        self.send(key, False)

    def swing_left(self, down):
        self.send("LEFT", down)

    def slot(self, index):
        self.tap(f"_{index + 1}")

    def modify(self, down):
        self.send("W", down)

    def push_stick(self, way, down):
        self.send(FLICKS[way][0], down)

    def turn_page(self):
        self.tap("_0")

    def show_list(self, is_shown):
        """The keys of the list and of the kit always work, but a pad's right stick serves only one of them."""

    def choose_by(self, actions):
        """Press the actions that a panel gives for an element or for a slot of the kit."""
        *modifiers, last = actions
        if modifiers:
            self.modify(True)
        if last == "page":
            self.turn_page()
        elif last.startswith("slot"):
            self.slot(int(last[4:]) - 1)
        else:
            self.show_list(False)
            for down in (True, False):
                self.push_stick(last.removeprefix("flick_"), down)
        if modifiers:
            self.modify(False)

    def choose(self, element, modifiers=()):
        for _ in range(8):
            actions = self.app.screen.panel.keys_for(element)
            self.choose_by((*modifiers, *actions))
            if actions != ("page",):
                return
        raise AssertionError(f"{element} is on no page")

    def flick(self, slot):
        self.choose_by(self.app.screen.panel.keys_of_slot(slot))

    def pause(self):
        self.tap("ESCAPE")

    def pick(self, label, exactly=False):
        """Steer the focus to a widget, and press it. On the title, first open the list that has it."""
        if screen_name(self.app) == "Title":
            self._open_list_with(label)
        for _ in range(60):
            widgets = self.app.screen.widgets()
            here, there = (
                widgets[self.app.screen.focus],
                next(each for each in widgets if each.label == label or (each.label.startswith(label) and not exactly)),
            )
            if here.rect == there.rect:
                with unseen():
                    self.window.on_draw()
                return self.tap("ENTER")
            is_beside = there.rect.x >= here.rect.right or there.rect.right <= here.rect.x
            sideways = "RIGHT" if there.rect.x > here.rect.x else "LEFT"
            self.tap(
                sideways
                if is_beside and not here.adjust
                else "UP"
                if there.rect.y < here.rect.y and not is_beside
                else "DOWN"
            )
        raise AssertionError(f"{label} cannot be reached")

    def _open_list_with(self, label):
        from game.screens.menus.title import PLACES

        groups = [place for place in PLACES if isinstance(place.leads_to, tuple)]
        wanted = next((group for group in groups if any(each.label == label for each in group.leads_to)), None)
        if self.app.screen.group not in (None, wanted):
            self.tap("ESCAPE")
        if self.app.screen.group != wanted:
            self.pick(wanted.label)

    @property
    def pilot(self):
        return self.app.screen.panel.pilot

    def throw_to_the_side(self):
        self.send("SPACE", True)
        self.frames(35)
        self.swing_left(True)
        self.send("SPACE", False)
        self.swing_left(False)
        self.frames(10)

    @property
    def ask(self):
        return self.app.screen.panel.timing.next

    def is_cue_due(self):
        return self.ask is not None and self.pilot.round_state.tick >= self.ask.tick - 1

    def meet_cue(self):
        """Answer the next note if it is due. For a hold, the button stays down."""
        if not self.is_cue_due():
            return
        ask = self.ask
        key = NOTE_KEYS[self.app.screen.panel.keys_of_note(ask)[0]]
        if ask.kind != "release":
            self.send(key, True)
        if ask.kind != "hold":
            self.send(key, False)

    def keep_time(self, until, seconds=10):
        self.until(lambda: self.meet_cue() or until(), seconds)

    def do(self, element):
        self.choose(element)
        self.keep_time(lambda: not self.pilot.planner.is_busy)

    def first_combo(self, elements=("trapeze", "eli-hop", "dismount")):
        """Throw to the side, perform the elements, bind, and return everything that was landed."""
        self.until(lambda: self.pilot.round_state.phase == "playing")
        self.throw_to_the_side()
        for element in elements:
            self.do(element)
        self.tap("B")
        self.until(lambda: self.pilot.string.path == "in-hand")
        return self.landings()

    def whip_combo(self):
        return self.first_combo(("trapeze", "eli-hop", "iron-whip"))

    def landings(self):
        return [credit.landing.element for credit in self.pilot.simulation.log.credits]

    def build_reopen_and_perform_a_routine(self):
        for label in ("Routines", "Compose a new routine", "Breakaway", "Trapeze", "Eli Hop"):
            self.pick(label, exactly=True)
            self.frames(5)
        self.tap("ESCAPE")
        self.pick("My ")
        self.pick("Perform it")
        self.keep_time(lambda: "eli-hop" in self.landings(), 12)
        return self.landings()

    def play_from_the_kit(self, *slots):
        """Flick each slot while the combo before it plays, go home after the last, and return the missed notes."""
        panel = self.app.screen.panel
        for slot in slots:
            self.flick(slot)
            self.keep_time(lambda: panel.kit.waiting is None, 20)
        self.tap("B")
        self.keep_time(lambda: not self.pilot.planner.is_busy and self.pilot.string.path == "in-hand", 20)
        return [mark for mark in panel.timing.marks if mark.grade == "miss"]


class PadPlayer(Player):
    def __init__(self, window, pad):
        super().__init__(window, lambda key, down: pad.hold(PAD[key], down))
        self.pad = pad
        window.app.pads.on_connect(pad.controller)

    def swing_left(self, down):
        self.pad.stick("left", -down, 0)

    def slot(self, index):
        self.show_list(True)
        self.pad.stick("right", sin(2 * pi * index / SLOTS), cos(2 * pi * index / SLOTS))
        self.frames()
        self.pad.stick("right", 0, 0)
        self.frames()

    def modify(self, down):
        self.pad.axes["rz"].value = 255 * down

    def push_stick(self, way, down):
        self.pad.stick("right", *(down * part for part in FLICKS[way][1:]))

    def turn_page(self):
        self.pad.tap("down")

    def show_list(self, is_shown):
        if self.app.screen.panel.shows_list != is_shown:
            self.pad.tap("up")

    def pause(self):
        self.pad.tap("start")


def screen_name(app):
    return type(app.screen).__name__


def texts_on(app):
    """Draw the screen, and return the size of each text on it."""
    texts, text = {}, app.canvas.text

    def spy(words, x, y, size, *rest, **named):
        texts[words] = size
        return text(words, x, y, size, *rest, **named)

    with patch.object(app.canvas, "text", spy), unseen():
        app.draw(1280, 720)
    return texts


def follow_prompts(player, until):
    """Press only the keys that the lesson shows in large, and return the seconds that this took."""
    app, frames = player.app, 0
    while not until():
        actions = app.screen.next_actions() if screen_name(app) == "LessonPlay" else ()
        if actions == ("swing_left", "action"):
            player.throw_to_the_side()
        elif actions and player.ask is not None:
            player.meet_cue()
        elif actions == ("action",):
            player.tap("SPACE")
        elif actions == ("bind",):
            player.tap("B")
        elif actions == ("reset",):
            player.tap("R")
        elif actions and actions[0].startswith("lean"):
            player.send(key := LEANS[actions[0]], True)
            player.frames()
            player.send(key, False)
        elif actions:
            player.choose_by(actions)
        player.frames()
        frames += 1
        assert frames < 60 * 150
    return frames / 60
