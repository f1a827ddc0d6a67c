"""This screen shows one combo, and puts it in the kit with one press."""

from functools import partial

from components.definitions.combos import KIT_SIZE, Combo
from game.routines.combos.trying import bars_of, clicks_of
from game.screens.routines.combos.showcase import Showcase, draw_combo_card
from game.screens.shell.app import App
from game.screens.stage.choosers.kit import slot_name
from game.screens.widgets.screen import SIDES_UNDER_THE_STAGE, Screen
from game.screens.widgets.speech import draw_speech
from game.screens.widgets.widgets import Widget, column
from systems.rendering.flat.palette import INK, ZEST


class ComboOffer(Screen):
    lies_on_a_stage = True
    fold, column_moves = 680, SIDES_UNDER_THE_STAGE

    def __init__(self, app: App, title: str, name: str, combo: Combo, words: str, speaker: str = "") -> None:
        """`name` is the combo's id, or empty for one to be kept as the player's own. A `speaker` says the words."""
        super().__init__(app)
        self.title, self.words, self.speaker = title, words, speaker
        self.showcase = Showcase(app, app.profile.practice_setup(app.content, combo.division), speaker)
        self.offer(name, combo)

    def offer(self, name: str, combo: Combo) -> None:
        """Show a combo. The focus goes to the slot that pays least for its time, unless the kit has the combo."""
        content, kept = self.app.content, self.app.profile.combos
        self.name, self.combo = name, combo
        self.slots, self.kit = kept.slots(content, combo.division), kept.kit(content, combo.division)
        self.is_carried = bool(name) and name in self.slots
        rates = [
            sum(clicks_of(content, one) for one in each.elements) / bars_of(content, each) if each else 0.0
            for each in self.kit
        ]
        self.focus = KIT_SIZE if self.is_carried else rates.index(min(rates))

    def _place(self, slot: int) -> None:
        content, kept = self.app.content, self.app.profile.combos
        own = (name for name, each in kept.own.items() if each == self.combo)
        name = self.name or next(own, "") or kept.keep(content, self.combo)
        kept.put(content, self.combo.division, slot, name)
        self.offer(name, self.combo)

    def widgets(self) -> list[Widget]:
        row, widgets = column(*self.at(60, 124, 330, 41), gap=4), []
        for slot, old in enumerate(self.kit):
            hint = f"Put {self.combo.name} here." + (f" {old.name} stays in your collection." if old else "")
            hint = f"Move {self.combo.name} here." if self.is_carried else hint
            place = partial(self._place, slot)
            widgets.append(
                Widget(row(), slot_name(self.app.router, slot), place, old.name if old else "empty", hint=hint)
            )
        label = "Done" if self.is_carried else "Leave my kit as it is"
        return [*widgets, Widget(row(), label, self.back, hint="You can change your kit at any time, under Combos.")]

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)
        self.showcase.show(self.combo)
        self.showcase.update(seconds)

    def draw(self) -> None:
        self.showcase.draw_stage(self.either((400, 190, 510, 370), (40, 186, 680, 372)))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas = self.canvas
        heading = "It is in your kit" if self.is_carried else "Put it in your kit, in place of"
        self.heading_on_a_plate(heading, 60, 106, 330)
        if self.is_carried:
            canvas.box(self.at(48, 128 + 45 * self.slots.index(self.name), 6, 33), ZEST, 3)
        draw_combo_card(canvas, self.either((400, 96, 510, 84), (40, 96, 680, 84)), self.combo)
        self.showcase.draw_prediction(self.either((400, 572, 510, 94), (40, 564, 680, 94)), "")
        if self.speaker:
            draw_speech(self, self.at(920, 96, 300, 340), self.speaker, self.words)
        else:
            canvas.panel(card := self.at(920, 96, 300, 290))
            y = card.y + 26
            for words in self.words.split("\n"):
                most = max(1, int((card.bottom - y) // 21))
                y = canvas.paragraph(words, card.x + 16, y, card.width - 32, 16, INK, most=most) + 10
