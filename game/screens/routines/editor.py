"""This screen lets the player compose a routine on its song's timeline."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.audio.songs import loudness_of
from game.audio.stage_sounds import StageSounds
from game.errors import UserError
from game.performer.bots.bot import steadiest_bot
from game.performer.kit import way_through
from game.performer.planner import Pick
from game.performer.routine_following import pick_of
from game.play.performance import Performance
from game.play.rehearsal import RehearsalRun
from game.replay.model import Replay
from game.routines.combos.trying import clicks_of
from game.routines.editing import Draft
from game.routines.files import discard, read_routine
from game.routines.previewing import Preview
from game.scoring.scores import shown_score
from game.screens.routines.rehearsal import Rehearsal
from game.screens.routines.timeline import SLICES, Timeline
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.stage.freestyle import Freestyle
from game.screens.widgets.question import Question
from game.screens.widgets.screen import SIDES_UNDER_THE_STAGE, Screen
from game.screens.widgets.text_prompt import TextPrompt
from game.screens.widgets.widgets import Widget, choice, column, switch
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import BAD, DIM, GOOD, ZEST

OFFERS = 8  # on a page
CHECK_SECONDS = 0.1
PASSAGES = (3, 6, 12, 24, 1000)  # steps
ABOUT_BEAT = "The step starts no sooner than this beat."


class Offer(NamedTuple):
    label: str
    way: tuple[str, ...]  # the elements that it adds
    value: str
    hint: str


class RoutineEditor(Screen):
    theme = ""
    lies_on_a_stage = True
    fold, column_moves = 680, SIDES_UNDER_THE_STAGE

    def __init__(self, app: App, draft: Draft, viewer: Callable[[App, Replay], Screen]) -> None:
        super().__init__(app)
        self.draft, self._viewer = draft, viewer
        self.timeline = Timeline(draft, loudness_of(draft.content, draft.setup, SLICES, app.notify))
        self.sounds = StageSounds(app.speakers, draft.content, draft.setup, app.notify)
        self.picture = StagePicture(app.canvas, app.view, app.look_for(draft.setup.round))
        self.passage, self.is_playing, self._is_sure = PASSAGES[1], False, False
        self.job: Iterator[None] | None = None  # A long edit, which is advanced by one step in each frame.
        self.adds_combos = False  # Otherwise the list offers single elements.
        self._offers: tuple[object, list[Offer]] = (None, [])
        self._shown: object = None
        self._unchecked = 0.0  # The seconds since the routine's file was checked for changes.
        self.preview = Preview(draft, 0, ())

    # ---- Widgets ----

    def offers(self) -> list[Offer]:
        draft = self.draft
        if self._offers[0] != (place := (draft.plan.steps, draft.cursor, draft.is_foreseen, self.adds_combos)):
            names = draft.offers() if draft.is_foreseen and not self.job else []
            offers = list(self._combos()) if names and self.adds_combos else [self._element(name) for name in names]
            self._offers, self.page_number = (place, offers), 0
        return self._offers[1]

    def _element(self, name: str) -> Offer:
        draft, element = self.draft, self.draft.routes.elements[name]
        is_repeat = element.clicks and any(step.element == name for step in draft.plan.steps)
        value = "› " * draft.leads_on(name) + ("again" if is_repeat else f"+{element.clicks}")
        return Offer(element.name, (name,), value, element.description)

    def _combos(self) -> Iterator[Offer]:
        """Yield the combos that can be reached from the cursor, beginning with the kit's. Repeats count for nothing."""
        draft, kept, division = self.draft, self.app.profile.combos, self.draft.setup.division
        here, used = draft.prediction.before(draft.cursor).here(), {step.element for step in draft.plan.steps}
        slots, combos = kept.slots(draft.content, division), kept.every(draft.content, division)
        for name in sorted(combos, key=lambda name: slots.index(name) if name in slots else len(slots)):
            if way := way_through(draft.routes, here, combos[name]):
                clicks = sum(clicks_of(draft.content, each) for each in set(way) - used)
                yield Offer(combos[name].name, way, f"+{clicks}", combos[name].description)

    def widgets(self) -> list[Widget]:
        if self.job is not None:
            return [Widget(self.at(920, 262, 300, 36), "Stop here", self._stop_job)]
        draft, row, offers = self.draft, column(*self.at(60, 262, 330, 34), gap=3), self.offers()
        place = f"{draft.cursor} of {len(draft.plan.steps)}"
        step = Widget(row(), "Step", None, place, self._move, hint="Also [ and ], the shoulder buttons, or a click.")
        kinds, hint = ((False, "An element"), (True, "A combo")), "A combo comes with the easiest way to its start."
        kind = choice(row(), "Add", kinds, self.adds_combos, partial(setattr, self, "adds_combos"), hint)
        pages, listed = self.pager(row(), len(offers), OFFERS), self.on_page(offers, OFFERS)
        return [step, *self._tools(), kind, pages, *(self._offer(row(), offer) for offer in listed)]

    def _offer(self, rect: Rect, offer: Offer) -> Widget:
        return Widget(rect, offer.label, partial(self.draft.insert, *offer.way), offer.value, hint=offer.hint)

    def _tools(self) -> list[Widget]:
        draft, step, row = self.draft, self.draft.selected, column(*self.at(920, 262, 300, 34), gap=3)
        element = draft.routes.elements.get(step.element) if step else None
        beat = "at once" if step is None or step.beat is None else f"{step.beat + 1:g}"
        lengths = [(count, f"{count} steps" if count < PASSAGES[-1] else "to the end") for count in PASSAGES]
        has_steps = bool(draft.plan.steps)

        def pair(*buttons: tuple[str, Callable[[], None] | None, str]) -> Iterator[Widget]:
            rect = row()
            for across, (label, press, hint) in enumerate(buttons):
                yield Widget(rect._replace(x=rect.x + 152 * across, width=148), label, press, hint=hint)

        return [
            Widget(row(), "Remove this step", draft.remove if step else None, hint="Also Delete, or X on a pad."),
            Widget(row(), "From beat", None, beat, draft.nudge, hint=ABOUT_BEAT),
            switch(row(), "Push", bool(step and step.push), draft.push, "Bigger, and riskier.")
            if element and element.push
            else Widget(row(), "Push", None, "not this one"),
            *pair(
                ("Undo", draft.undo if draft.can_undo else None, "Also Z, or Y on a pad."),
                ("Redo", draft.redo if draft.can_redo else None, "Also Y."),
            ),
            Widget(row(), "Put the rest on the beat", self._retime if has_steps else None),
            Widget(row(), "Compose the rest", self._compose, hint="Replaces the steps that follow. You can undo it."),
            Widget(row(), "Stop watching" if self.is_playing else "Watch from here", self._toggle_playing),
            choice(row(), "Passage", lengths, self.passage, partial(setattr, self, "passage"), "How much to rehearse."),
            Widget(row(), "Rehearse from here", self._rehearse if has_steps else None),
            Widget(row(), "Perform it", self._perform if has_steps else None, hint="Play it for a score."),
            *pair(
                ("Rename", lambda: self.app.push(TextPrompt(self.app, "Its name", draft.plan.name, draft.rename)), ""),
                ("Really?" if self._is_sure else "Throw away", self._discard if draft.file else None, ""),
            ),
        ]

    # ---- Actions ----

    def _move(self, steps: int) -> None:
        self.draft.move_to(self.draft.cursor + steps)
        self.is_playing = self._is_sure = False

    def _toggle_playing(self) -> None:
        self.is_playing = not self.is_playing

    def _retime(self) -> None:
        self.job = self.draft.retime()

    def _compose(self) -> None:
        seed = self.app.profile.setup(self.app.content).seed
        self.job = self.draft.compose_rest(steadiest_bot(self.draft.content), seed)

    def _stop_job(self) -> None:
        self.job, self._offers = None, (None, [])

    def _rehearse(self) -> None:
        run = RehearsalRun(self.app.profile, self.draft, max(0, self.draft.cursor - 1), self.passage)
        self.app.push(Rehearsal(self.app, run))

    def _perform(self) -> None:
        app, draft = self.app, self.draft
        run = Performance(app.profile, draft.content, draft.setup, "guided", plan=draft.plan)
        app.push(Freestyle(app, run, self._viewer))

    def _discard(self) -> None:
        self._is_sure = not self._is_sure
        if not self._is_sure and self.draft.file is not None:
            self.app.notify(f"It has been moved to {discard(self.draft.file)}")
            self.app.pop()

    def on_input(self, name: str) -> bool:
        draft, earlier, later = self.draft, partial(self._move, -1), partial(self._move, 1)
        shortcuts: dict[str, Callable[[], None]] = {
            "key:BRACKETLEFT": earlier, "pad:leftshoulder": earlier,
            "key:BRACKETRIGHT": later, "pad:rightshoulder": later,
            "key:PAGEUP": partial(self._move, -10), "pad:lefttrigger": partial(self._move, -10),
            "key:PAGEDOWN": partial(self._move, 10), "pad:righttrigger": partial(self._move, 10),
            "key:HOME": partial(draft.move_to, 0), "key:END": partial(self._move, len(draft.plan.steps)),
            "key:DELETE": draft.remove, "key:BACKSPACE": draft.remove, "pad:x": draft.remove,
            "undo": draft.undo, "pad:y": draft.undo, "redo": draft.redo,
        }  # fmt: skip
        name = self.app.router.shortcut(name)
        if name in shortcuts and self.job is None:
            with self.app.showing_errors():
                shortcuts[name]()
        return name in shortcuts

    def on_click(self, x: float, y: float) -> bool:
        cursor = self.timeline.cursor_at(self._timeline_rect, x, y)
        if cursor is not None and self.job is None:
            self._move(cursor - self.draft.cursor)
        return super().on_click(x, y)

    def back(self) -> None:
        app = self.app
        if self.job:
            self._stop_job()
        elif app.profile.saver.retry() or self.draft.is_saved:
            app.pop()
        else:
            words = f"{app.profile.saver.summary()} It will go on trying until you quit."
            app.push(Question(app, "This routine is not saved", words, [("Leave the editor", app.pop)], "Stay"))

    def _follow_file(self) -> None:
        """Open the routine again when a text editor has saved it, unless that would lose a change made here."""
        app, draft = self.app, self.draft
        if draft.file is None or not draft.is_saved or not draft.was_changed_elsewhere:
            return
        try:
            again = app.profile.draft(draft.content, read_routine(draft.file), draft.file)
        except UserError as error:
            app.notify(str(error))
        else:
            again.move_to(draft.cursor)
            app.swap(RoutineEditor(app, again, self._viewer))
            app.notify(f"{draft.file.name} was changed by another program, and has been opened again.")

    # ---- Time ----

    def update(self, seconds: float) -> None:
        self._unchecked += seconds
        if self._unchecked >= CHECK_SECONDS:
            self._unchecked = 0.0
            self._follow_file()
        if self.app.screen is not self:
            return
        self.repeat_held(seconds)
        with self.app.showing_errors():
            self._work()
        self._choose_preview()
        session = self.preview.session
        moments = session.advance(seconds)
        if self.is_playing:
            self.sounds.play(moments, session.seconds, session.simulation.yoyos[0].spin)
        else:
            self.app.speakers.hush()
        self.picture.follow(session.trail[-2], session.trail[-1], seconds)
        self.timeline.scroll_to(session.seconds if self.is_playing else self.timeline.at_cursor, 8 * seconds)

    def _work(self) -> None:
        if self.job is None:
            self.draft.prediction.work()
        elif next(self.job, True):
            self._stop_job()

    def _choose_preview(self) -> None:
        draft, index = self.draft, max(0, self.draft.cursor - 1)
        if not draft.is_foreseen or self.job is not None:
            return
        listed, last = self.on_page(self.offers(), OFFERS), len(self.widgets())
        if not self.is_playing and last - len(listed) <= self.focus < last:
            index, picks = draft.cursor, [Pick(name) for name in listed[self.focus - last].way]
        else:
            steps = draft.plan.steps[index : None if self.is_playing else draft.cursor]
            picks = [pick_of(step, draft.music) for step in steps if step.element in draft.routes.elements]
        if self._shown != (wanted := (draft.plan.steps[:index], picks)) or self.preview.is_over:
            self._shown, self.preview = wanted, Preview(draft, index, picks)

    # ---- Drawing ----

    @property
    def _timeline_rect(self) -> Rect:
        return self.either((60, 84, 1160, 168), (40, 92, 680, 168))

    def draw(self) -> None:
        self.title = self.draft.plan.name
        stage = self.either((400, 262, 510, 360), (40, 330, 680, 440))
        self.picture.draw_within(stage, self.preview.session.scene()._replace(energy=0.0))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, draft, score = self.canvas, self.draft, self.draft.prediction.score
        self.timeline.draw(canvas, self._timeline_rect, self.preview.session.seconds)
        canvas.panel(box := self.either((960, 22, 260, 56), (460, 268, 260, 56)))
        figure = "…" if score is None else shown_score(score.final)
        canvas.text(figure, box.right - 14, box.centre_y, 34, ZEST, "display", "right")
        canvas.text("if played perfectly", box.x + 14, box.y + 19, 14, DIM)
        troubles = sum(bool(each.trouble) for each in draft.prediction.steps)
        saved = "saved" if draft.file else "a change makes a copy" if draft.plan.steps else "empty"
        fault = "not saved" if not draft.is_saved else f"{troubles} in trouble" if troubles else ""
        canvas.text(fault or saved, box.x + 14, box.y + 38, 14, BAD if fault else GOOD)
        words, is_bad = draft.about_selected()
        canvas.panel(rect := self.either((400, 622, 510, 44), (40, 782, 680, 44)))
        canvas.paragraph(words, rect.x + 12, rect.y + 13, rect.width - 24, 14, BAD if is_bad else DIM, most=2)
