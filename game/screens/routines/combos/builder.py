"""This screen builds or edits one combo, with a preview and a prediction."""

from collections.abc import Callable
from functools import partial

from components.definitions.combos import KIT_SIZE, MOST_ELEMENTS, Combo
from game.choices import Setup
from game.routines.combos.building import ComboDraft, name_of_spot
from game.routines.combos.trying import clicks_of
from game.screens.routines.combos.showcase import Showcase
from game.screens.shell.app import App
from game.screens.stage.choosers.kit import slot_name
from game.screens.widgets.question import Question
from game.screens.widgets.screen import SIDES_UNDER_THE_STAGE, Screen
from game.screens.widgets.text_prompt import TextPrompt
from game.screens.widgets.widgets import Entry, Widget, choice, column
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import BAD, DIM, INK, LINE, ZEST

OFFERS = 12  # on a page


class ComboBuilder(Screen):
    lies_on_a_stage = True
    fold, column_moves = 680, SIDES_UNDER_THE_STAGE

    def __init__(self, app: App, setup: Setup, combo: Combo | None = None, name: str = "") -> None:
        """`name` is the combo's id, if it has one. Saving a combo that is not the player's own makes a copy."""
        super().__init__(app)
        self.draft, self.showcase = ComboDraft(app.content, setup, combo), Showcase(app, setup)
        self.name = name if name in app.profile.combos.own else None
        slots = app.profile.combos.slots(app.content, setup.division)
        self.slot = slots.index(name) if name and name in slots else None
        self._saved = (self.draft.combo() if name else None, self.slot)
        self._listed = self.draft.shape

    # ---- Widgets ----

    def _offered(self) -> tuple[str, ...]:
        if self._listed != self.draft.shape:
            self._listed, self.page_number = self.draft.shape, 0
        return tuple(self.on_page(self.draft.offers(), OFFERS))

    def widgets(self) -> list[Widget]:
        draft, row, offered = self.draft, column(*self.at(60, 124, 330, 35), gap=4), self._offered()
        places = [(here, name_of_spot(draft.content, here)) for here in draft.starts()]
        start = (
            Widget(row(), "From", None, name_of_spot(draft.content, draft.shape.start))
            if draft.elements or not places
            else choice(row(), "From", places, draft.shape.start, draft.start_from, "The hands find their way there.")
        )
        pages = self.pager(row(), len(draft.offers()), OFFERS)
        return [start, *self._tools(), pages, *(self._offer(row(), name) for name in offered)]

    def _offer(self, rect: Rect, name: str) -> Widget:
        element, clicks = self.draft.routes.elements[name], clicks_of(self.draft.content, name)
        value = "again" if clicks and name in self.draft.elements else f"+{clicks}"
        return Widget(rect, element.name, partial(self._add, name), value, hint=element.description)

    def _tools(self) -> list[Widget]:
        draft, row, has_any = self.draft, column(*self.at(920, 436, 300, 35), gap=4), bool(self.draft.elements)
        slots = [(None, "None"), *((slot, slot_name(self.app.router, slot)) for slot in range(KIT_SIZE))]
        rename = partial(TextPrompt, self.app, "Its name", draft.name, draft.rename)
        delete = [Widget(self.at(1072, 631, 148, 35), "Delete", self._ask_to_delete)] if self.name else []
        return [
            Widget(
                row(), "Remove the last", draft.remove_last if has_any else None, hint="Also Delete, or X on a pad."
            ),
            Widget(row(), "Remove the first", draft.remove_first if has_any else None),
            Widget(row(), "Undo", draft.undo if draft.can_undo else None, hint="Also Z, or Y on a pad."),
            Widget(row(), "Rename", lambda: self.app.push(rename())),
            choice(row(), "Kit slot", slots, self.slot, partial(setattr, self, "slot"), self._about_slot()),
            Widget(row()._replace(width=148 if delete else 300), "Save", self._save if has_any else None),
            *delete,
        ]

    def _about_slot(self) -> str:
        kit = self.app.profile.combos.kit(self.app.content, self.draft.setup.division)
        there = None if self.slot is None else kit[self.slot]
        return f"{there.name} is in that slot now." if there else "Saving puts it into this slot of your kit."

    # ---- Actions ----

    def _add(self, name: str) -> None:
        """Add an element, and keep the focus among the offers. It goes to Save once there are none."""
        self.draft.add(name)
        labels = [widget.label for widget in self.widgets()]
        self.focus = len(labels) - len(self._offered()) if self._offered() else labels.index("Save")

    def _save(self) -> None:
        app, combo, kept = self.app, self.draft.combo(), self.app.profile.combos
        if combo is None:
            return
        self.name = kept.keep(app.content, combo, self.name)
        slots = kept.slots(app.content, combo.division)
        if self.slot is not None:
            kept.put(app.content, combo.division, self.slot, self.name)
        elif self.name in slots:
            kept.put(app.content, combo.division, slots.index(self.name), "")
        app.pop()
        app.notify(app.profile.saver.summary() or f"{combo.name} is saved among your combos.")

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            self.app.profile.combos.delete(self.name or "")
            self.app.pop()

        words = "It leaves your kit too. Routines that were built from it keep their elements."
        self.app.push(Question(self.app, f"Delete {self.draft.name}?", words, [("Delete it", delete)]))

    def unsaved(self) -> str:
        is_changed = self.draft.elements and (self.draft.combo(), self.slot) != self._saved
        return f"The combo {self.draft.name} is not saved." if is_changed else ""

    def back(self) -> None:
        if words := self.unsaved():
            answers: list[Entry] = [("Save it", self._save), ("Leave without saving", self.app.pop)]
            self.app.push(Question(self.app, "Save this combo?", words, answers, "Stay"))
        else:
            self.app.pop()

    def on_input(self, name: str) -> bool:
        draft = self.draft
        shortcuts: dict[str, Callable[[], None]] = {
            "key:DELETE": draft.remove_last, "key:BACKSPACE": draft.remove_last, "pad:x": draft.remove_last,
            "undo": draft.undo, "pad:y": draft.undo,
        }  # fmt: skip
        name = self.app.router.shortcut(name)
        if name in shortcuts:
            shortcuts[name]()
        return name in shortcuts

    # ---- Time ----

    def _tried(self) -> str | None:
        """Return the offer that has the focus, which is shown as if it had been added."""
        offered, last = self._offered(), len(self.widgets())
        return offered[self.focus - last] if last - len(offered) <= self.focus < last else None

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)
        if (tried := self._tried()) is None:
            self.showcase.show(self.draft.combo())
        else:
            self.showcase.show(self.draft.combo(tried), max(0, len(self.draft.elements) - 1))
        self.showcase.update(seconds)

    # ---- Drawing ----

    def draw(self) -> None:
        self.title = self.draft.name
        self.showcase.draw_stage(self.either((400, 110, 510, 450), (40, 90, 680, 466)))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, draft, verdict, tried = self.canvas, self.draft, self.showcase.verdict, self._tried()
        has_room = draft.offers() or not draft.elements
        self.heading_on_a_plate("Add an element" if has_room else "The combo is full", 60, 106, 330)
        self.heading_on_a_plate(f"{draft.setup.division} combo", 920, 106, 300)
        canvas.panel(panel := self.at(920, 124, 300, 304))
        names = (*draft.elements, *([tried] if tried else []))
        for index in range(MOST_ELEMENTS):
            y = panel.y + 22 + 33 * index
            if index == self.showcase.playing and index < len(names):
                canvas.box(Rect(panel.x + 6, y - 15, panel.width - 12, 30), LINE, 8)
            canvas.text(str(index + 1), panel.x + 16, y, 14, DIM, "bold")
            if index < len(names):
                is_at_fault = verdict is not None and verdict.at_fault == index
                colour = BAD if is_at_fault else INK if index < len(draft.elements) else ZEST
                words = "+ " * (index == len(draft.elements)) + draft.routes.elements[names[index]].name
                canvas.text(words, panel.x + 38, y, 15, colour, "bold", room=panel.width - 52)
        ends = f"Ends: {name_of_spot(draft.content, draft.end)}"
        canvas.text(ends, panel.x + 16, panel.bottom - 18, 14, DIM, room=panel.width - 32)
        rect = self.either((400, 572, 510, 94), (40, 564, 680, 94))
        self.showcase.draw_prediction(rect, "Choose where it starts, and add its first element.")
