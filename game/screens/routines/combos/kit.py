"""This screen puts combos into the slots of the kit, and leads to the builder."""

from functools import partial
from typing import cast

from components.definitions.combos import KIT_SIZE, Combo
from components.definitions.elements import Division
from game.career.collection import combos_to_win
from game.errors import UserError
from game.routines.combos.trying import bars_of, clicks_of
from game.screens.routines.combos.builder import ComboBuilder
from game.screens.routines.combos.showcase import Showcase, draw_combo_card
from game.screens.shell.app import App
from game.screens.stage.choosers.kit import slot_name
from game.screens.widgets.question import Question
from game.screens.widgets.screen import SIDES_UNDER_THE_STAGE, Screen
from game.screens.widgets.widgets import Entry, Widget, choice, column
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import DIM, INK, PINK

ROWS = 12  # of combos on a page
FIRST_SLOT = 1  # the index of its widget


class KitScreen(Screen):
    title = "Combos and kit"
    lies_on_a_stage = True
    fold, column_moves = 680, SIDES_UNDER_THE_STAGE

    def __init__(self, app: App, division: str | None = None) -> None:
        super().__init__(app)
        self.placing: int | None = None  # the slot for which a combo is being chosen
        self._choose_division(division or app.profile.setup(app.content).division)
        self.focus = FIRST_SLOT

    def _choose_division(self, division: str) -> None:
        self.division, self.page_number, self.placing = cast(Division, division), 0, None
        self.setup = self.app.profile.practice_setup(self.app.content, division)
        self.showcase = Showcase(self.app, self.setup)
        self.resume()

    def resume(self) -> None:
        every = self.app.profile.combos.every(self.app.content, self.division)
        self.to_win = combos_to_win(self.app.content, self.app.profile.journal)
        self.combos = {name: every[name] for name in sorted(every, key=self.to_win.__contains__)}
        self.page_number = min(self.page_number, max(0, len(self.combos) - 1) // ROWS)

    @property
    def slots(self) -> tuple[str, ...]:
        return self.app.profile.combos.slots(self.app.content, self.division)

    # ---- Widgets ----

    def widgets(self) -> list[Widget]:
        app, slots, left = self.app, self.slots, column(*self.at(60, 124, 330, 41), gap=4)
        right = column(*self.at(920, 124, 300, 35), gap=4)
        divisions = [(str(name), str(name)) for name in app.content.rules[app.content.feel.defaults.rules].divisions]
        is_usual = app.profile.combos.has_usual_kit(self.division)
        return [
            choice(left(), "Division", divisions, self.division, self._choose_division, "Each has a kit of its own."),
            *(self._slot(left(), slot, name) for slot, name in enumerate(slots)),
            Widget(left(), "Go back to the first kit", None if is_usual else self._ask_to_reset),
            Widget(right(), "Build a new combo", self._build)
            if self.placing is None
            else Widget(right(), "Leave the slot empty", partial(self._place, "")),
            self.pager(right(), len(self.combos), ROWS),
            *(self._row(right(), name, name in slots) for name in self.on_page(list(self.combos), ROWS)),
        ]

    def _slot(self, rect: Rect, slot: int, name: str) -> Widget:
        value = self.combos[name].name if name in self.combos else f"{name} is missing" if name else "empty"
        keys = slot_name(self.app.router, slot)
        way = f"Flick the right stick ({keys})" if self.app.router.device == "pad" else f"Press {keys}"
        hint = f"{way} in a round to play this combo. Choose the slot to put another combo in it."
        return Widget(rect, keys, partial(self._begin_placing, slot), value, hint=hint)

    def _row(self, rect: Rect, name: str, is_in_kit: bool) -> Widget:
        content, combo, is_own = self.app.content, self.combos[name], name in self.app.profile.combos.own
        clicks, bars = sum(clicks_of(content, each) for each in combo.elements), bars_of(content, combo)
        value = "in kit" if is_in_kit else f"+{clicks}, {bars} bar{'s' * (bars > 1)}"
        if name in self.to_win and not is_own and not is_in_kit:
            return Widget(rect, combo.name, None, "to win", hint=self.to_win[name])
        if self.placing is not None:
            return Widget(rect, combo.name, partial(self._place, name), value, hint="Choose it to put it in the slot.")
        hint = "It is your own. Choose it to edit it." if is_own else "Choose it to make a version of your own."
        return Widget(rect, combo.name, partial(self._build, combo, name), value, hint=hint)

    # ---- Actions ----

    def _begin_placing(self, slot: int) -> None:
        """Send the focus to the list, to the combo that is in the slot now."""
        names, self.placing = list(self.combos), slot
        self.page_number, row = divmod(names.index(self.slots[slot]) if self.slots[slot] in names else 0, ROWS)
        self.focus = len(self.widgets()) - max(1, len(self.on_page(names, ROWS))) + row

    def _place(self, name: str) -> None:
        if self.placing is not None:
            self.app.profile.combos.put(self.app.content, self.division, self.placing, name)
            self.back()

    def _build(self, combo: Combo | None = None, name: str = "") -> None:
        app = self.app
        try:
            app.push(ComboBuilder(app, self.setup, combo, name))
        except UserError as error:
            delete: list[Entry] = [("Delete it", partial(self._delete, name))] * (name in app.profile.combos.own)
            app.push(Question(app, "It cannot be played", str(error), delete, "Leave it as it is"))

    def _delete(self, name: str) -> None:
        self.app.profile.combos.delete(name)
        self.resume()

    def _ask_to_reset(self) -> None:
        words = f"Your {self.division} kit becomes the one that a new player is given. Your own combos are kept."
        reset = partial(self.app.profile.combos.reset_kit, self.division)
        self.app.push(Question(self.app, "Go back to the first kit?", words, [("Go back to it", reset)]))

    def back(self) -> None:
        if self.placing is None:
            self.app.pop()
        else:
            self.focus, self.placing = FIRST_SLOT + self.placing, None

    # ---- Time and drawing ----

    def focused(self) -> Combo | None:
        listed, last = self.on_page(list(self.combos), ROWS), len(self.widgets())
        if 0 <= self.focus - FIRST_SLOT < KIT_SIZE:
            return self.combos.get(self.slots[self.focus - FIRST_SLOT])
        return self.combos[listed[self.focus - last]] if last - len(listed) <= self.focus < last else None

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)
        self.showcase.show(self.focused())
        self.showcase.update(seconds)

    def draw(self) -> None:
        self.showcase.draw_stage(self.either((400, 190, 510, 370), (40, 186, 680, 372)))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, content, combo = self.canvas, self.app.content, self.focused()
        self.heading_on_a_plate("Your kit", 60, 106, 330)
        keys = None if self.placing is None else slot_name(self.app.router, self.placing)
        self.heading_on_a_plate("Every combo" if keys is None else f"Choose one for {keys}", 920, 106, 300)
        if self.placing is not None:
            canvas.box(self.at(48, 124 + 45 * (FIRST_SLOT + self.placing) + 4, 6, 33), PINK, 3)
        rect = self.either((400, 572, 510, 94), (40, 564, 680, 94))
        self.showcase.draw_prediction(rect, "In a round, one flick plays a whole combo.")
        if combo is None:
            return
        draw_combo_card(canvas, self.either((400, 96, 510, 84), (40, 96, 680, 84)), combo)
        names = [content.elements[name].name if name in content.elements else name for name in combo.elements]
        canvas.panel(foot := self.at(60, 574, 330, 92))
        playing = self.showcase.playing
        if playing is not None and 0 <= playing < len(names):
            canvas.text(f"Element {playing + 1} of {len(names)}", foot.x + 16, foot.y + 22, 14, DIM)
            canvas.paragraph(names[playing], foot.x + 16, foot.y + 46, foot.width - 32, 17, INK, most=2)
