"""The KitChooser shows the player's eight combos as two crosses, and plays one for each flick."""

from copy import copy
from functools import partial

from components.command import ticks
from components.definitions.combos import Combo
from components.yoyo import HELD
from game.controls.router import Router
from game.performer.guided import Guided
from game.performer.kit import Kit, drop_waiting_combo, play_combo
from game.performer.offers import Offer, offers_of
from game.performer.pay import Prices
from game.performer.routes import HOME
from game.screens.widgets.progress import draw_bar
from game.screens.widgets.widgets import draw_key, key_width
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import (
    BAD,
    CYAN,
    DIM,
    GOLD,
    GOOD,
    INK,
    LINE,
    NIGHT,
    PANEL,
    PINK,
    RAISED,
    ZEST,
    faded,
)
from systems.rendering.hud.lane import GROUND

FLICKS = ("flick_up", "flick_right", "flick_down", "flick_left")  # in the order of the slots
CELLS = ((0.5, 0), (1, 1), (0.5, 2), (0, 1))  # the column and the row of each in its cross
WIDTH, HEIGHT, GAP = 144, 42, 2
STALE = ticks(0.5)  # The offers are worked out again this often, because the spin keeps falling.
SLOTS_A_FRAME = 2  # Only this many slots are priced in a frame, since all eight would take a millisecond.
TIGHT = 0.8  # A slot's bar turns gold above this share of the spare spin.
MOST_RISK = 5  # dots
NEW_THROW_AT = 302  # The middle of the "New throw" button is this far from the kit's left edge.
ONE_CROSS = 378  # The width of a kit that shows only its first cross.


def part_of(kit: Rect, slots: int) -> Rect:
    """Return the rectangle of a kit that shows this many slots. A smaller kit stays beside the lane."""
    return kit if slots > len(FLICKS) else kit._replace(x=kit.right - ONE_CROSS, width=ONE_CROSS)


def actions_of_slot(slot: int) -> tuple[str, ...]:
    return ("hard",) * (slot >= len(FLICKS)) + (FLICKS[slot % len(FLICKS)],)


def slot_name(router: Router, slot: int) -> str:
    """Name a slot by the keys or buttons that play it, such as "W + I"."""
    return " + ".join(router.prompt("guided", action) or "?" for action in actions_of_slot(slot))


def slot_rect(kit: Rect, slot: int) -> Rect:
    column, row = CELLS[slot % len(FLICKS)]
    left = kit.x + 3 if slot < len(FLICKS) else kit.right - 2 * WIDTH - GAP - 3
    return Rect(left + column * (WIDTH + GAP), kit.y + 3 + row * (HEIGHT + GAP), WIDTH, HEIGHT)


class KitChooser:
    def __init__(self, guided: Guided, router: Router) -> None:
        self.guided, self.pilot, self.router = guided, guided.pilot, router
        self.playing: Combo | None = None
        self._ends_with = 0  # What `planner.begun` will be at the last element of the combo that is playing.
        self._homing_after = -1  # the `_ends_with` of the combo during which the player last asked to go home
        self._offers: list[Offer | None] = []
        self._offered_for: Kit = ()
        self._fresh: list[Offer | None] | None = None  # the next offers, while they are being worked out
        self._priced_at: object = None
        self._prices = Prices(self.pilot.round_state)

    @property
    def waiting(self) -> Combo | None:
        return next((pick.opens for pick in self.pilot.planner.picks if pick.opens is not None), None)

    def flick(self, action: str) -> None:
        self.play(FLICKS.index(action) + len(FLICKS) * self.router.is_held("hard"))

    def play(self, slot: int) -> None:
        if (combo := self.guided.kit[slot]) is not None:
            play_combo(self.pilot, combo)

    def go_home(self) -> None:
        """Go home after the combo that is playing. With none, or if the player has asked already, go at once."""
        self._follow_combo()
        self._offered_for = ()  # The player sees at once what a new throw will allow.
        if self.playing is None or (self._homing_after == self._ends_with and self.waiting is None):
            self.pilot.go_home()
        else:
            self._homing_after = self._ends_with
            drop_waiting_combo(self.pilot.planner)
            self.pilot.queue_way_home()

    def take_back(self) -> None:
        """Forget the combo that is waiting, or else the last element that is."""
        planner = self.pilot.planner
        if self.waiting is None:
            planner.take_back()
        else:
            drop_waiting_combo(planner)

    def update(self) -> None:
        self._follow_combo()
        self._reprice()

    def _follow_combo(self) -> None:
        """Notice when a combo begins and ends."""
        planner = self.pilot.planner
        if planner.pick is not None and (combo := planner.pick.opens) is not None:
            own = copy(planner)
            drop_waiting_combo(own)
            last = max((at + 1 for at, name in enumerate(own.queue) if name == combo.elements[-1]), default=0)
            self.playing, self._ends_with = combo, planner.begun + last
        elif planner.begun + (planner.pick is None) > self._ends_with or not planner.is_busy:
            self.playing = None

    def offers(self) -> list[Offer | None]:
        """Return each slot's offer. They follow a change in the play within nine frames, and a new kit at once."""
        if self._offered_for != (kit := self.guided.kit):
            self._offered_for, self._offers, self._fresh = kit, self._priced(kit), None
        return self._offers

    def _reprice(self) -> None:
        """Price a few slots, and show them once all are done. Skip the frame of a change, which has forecasts to do."""
        planner, kit = self.pilot.planner, self._offered_for
        if self._fresh is not None:
            self._fresh += self._priced(kit[len(self._fresh) :][:SLOTS_A_FRAME])
            if len(self._fresh) == len(kit):
                self._offers, self._fresh = self._fresh, None
            return
        now = (planner.begun, planner.queue, planner.is_busy, self.pilot.round_state.tick // STALE)
        if now != self._priced_at:
            self._priced_at, self._fresh = now, []

    def _priced(self, combos: Kit) -> list[Offer | None]:
        """Return the combos' offers as if no combo were waiting, since a flick would replace that one."""
        instead = copy(self.pilot)
        instead.planner = copy(self.pilot.planner)
        drop_waiting_combo(instead.planner)
        return offers_of(instead, combos, self._prices)

    def is_short_of_spin(self) -> bool:
        """Return whether some combo needs more spin than this throw has left."""
        return any(offer is not None and offer.spin_needed > 1 for offer in self.offers())

    def is_going_home(self) -> bool:
        return self.pilot.planner.is_busy and self.pilot.destination() == HOME

    # ---- Drawing ----

    def draw(self, canvas: Canvas, rect: Rect, slots: int, is_dimmed: bool) -> None:
        is_modified = self.router.is_held("hard")
        canvas.panel(rect, GROUND)
        keys = [self.router.prompt("guided", flick) for flick in FLICKS]
        shown = (rect, slots, self.guided.kit, self.offers(), self.waiting, self.playing, keys, is_modified)
        canvas.keep("kit", shown, partial(self._draw_slots, canvas, rect, slots, is_modified))
        if slots > len(FLICKS):
            modifier, top = self.router.prompt("guided", "hard"), slot_rect(rect, len(FLICKS))
            draw_key(canvas, modifier, top.x - key_width(modifier) - 18, top.centre_y, is_modified)
            canvas.text("+", top.x - 9, top.centre_y, 15, DIM, "bold", "centre")
        self._draw_new_throw(canvas, rect.x + NEW_THROW_AT, rect.bottom - HEIGHT / 2 - 3)
        self._draw_legend(canvas, rect.x + 10, rect.y + 11)
        if is_dimmed:
            canvas.flush()
            canvas.box(rect, faded(NIGHT, 0.72), 10)

    def _draw_slots(self, canvas: Canvas, rect: Rect, slots: int, is_modified: bool) -> None:
        for slot, offer in enumerate(self.offers()[:slots]):
            self._draw_slot(canvas, slot_rect(rect, slot), slot, offer, (slot >= len(FLICKS)) == is_modified)

    def _draw_slot(self, canvas: Canvas, rect: Rect, slot: int, offer: Offer | None, is_at_hand: bool) -> None:
        combo = self.guided.kit[slot]
        canvas.box(rect, RAISED if is_at_hand else PANEL, 6)
        key = self.router.prompt("guided", FLICKS[slot % len(FLICKS)])
        left = rect.x + 7 + draw_key(canvas, key, rect.x + 3, rect.y + 12, scale=0.82)
        if combo is None:
            return
        is_waiting, is_playing = combo is self.waiting, combo is self.playing
        is_able = offer is not None and offer.spin_needed <= 1 and offer.fits_music
        canvas.text(combo.name, left, rect.y + 12, 13, INK if is_able else DIM, "bold", room=rect.right - left - 3)
        y = rect.y + 31
        if is_waiting or is_playing:
            word, colour = ("NEXT", ZEST) if is_waiting else ("PLAYING", CYAN)
            if is_waiting and offer is not None and offer.spin_needed > 1:
                word, colour = "NEXT: too little spin", BAD
            canvas.box(rect, colour, 6, 2)
            canvas.text(word, rect.centre_x, y, 14, colour, "display", "centre")
        elif offer is None:
            canvas.text("no way to it", rect.x + 6, y, 12, DIM)
        else:
            pay = f"+{offer.pay:.0f}"
            canvas.text(pay, rect.x + 5, y, min(17, 54 // len(pay)), GOOD if is_able else DIM, "display")
            _draw_costs(canvas, rect.x + 42, y, offer)

    def _draw_new_throw(self, canvas: Canvas, middle: float, y: float) -> None:
        key, is_queued = self.router.prompt("guided", "bind"), self.is_going_home()
        if self.pilot.yoyo.state == HELD and not is_queued:
            return
        is_urged = not is_queued and self.is_short_of_spin()
        if is_urged:
            canvas.box(Rect(middle - 68, y - 17, 136, 34), GOLD, 6, 2)
        left = middle - 62 + draw_key(canvas, key, middle - 62, y, is_urged) + 7
        words, colour = ("Going home", CYAN) if is_queued else ("New throw", GOLD if is_urged else DIM)
        canvas.text(words, left, y, 15, colour, "bold")

    def _draw_legend(self, canvas: Canvas, x: float, y: float) -> None:
        canvas.text("+", x + 6, y, 14, GOOD, "bold", "centre")
        canvas.line((x + 1, y + 13), (x + 12, y + 13), 5, CYAN)
        canvas.disc((x + 6, y + 26), 2.6, PINK)
        for row, word in enumerate(("clicks", "spin", "risk")):
            canvas.text(word, x + 20, y + 13 * row, 12, DIM)


def _draw_costs(canvas: Canvas, x: float, y: float, offer: Offer) -> None:
    """Draw a combo's length, the share of the spare spin that it takes, and its risk, or else why it will not fit."""
    if offer.spin_needed > 1 or not offer.fits_music:
        canvas.text("too little spin" if offer.fits_music else "too little time", x, y, 13, BAD, "bold")
        return
    canvas.text(f"{offer.seconds:.0f} s", x, y, 12, DIM)
    bar = Rect(x + 28, y - 3, 32, 6)
    draw_bar(canvas, bar, offer.spin_needed, GOLD if offer.spin_needed > TIGHT else CYAN)
    for dot in range(MOST_RISK):
        canvas.disc((bar.right + 8 + 6.8 * dot, y), 2.6, PINK if dot < offer.risk else LINE)
