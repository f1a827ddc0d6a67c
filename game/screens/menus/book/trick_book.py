"""This screen shows each element being performed by the simulation, with its place on the map of formations."""

from functools import partial

from components.definitions.elements import Element
from game.authoring.exploring.finds import start_at
from game.choices import Choices
from game.errors import UserError
from game.performer.pilot import Pilot
from game.performer.trials import LONGEST_ELEMENT, setup_to_perform
from game.play.book import MASTERY, filters, mastery_of, matches, pages_of, tally_of
from game.screens.menus.book.exploring import Exploring
from game.screens.menus.book.formation_map import FormationMap
from game.screens.menus.book.script_editor import ScriptEditor
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.stage.lesson import LessonPlay
from game.screens.widgets.screen import Screen
from game.screens.widgets.text_prompt import LONGEST, TextPrompt
from game.screens.widgets.widgets import Widget, choice, column
from game.session import Session
from game.staging import build
from systems.rendering.flat.palette import CYAN, DIM, GOLD, GOOD, INK, LINE, NIGHT

FIRST_ROW = 3  # The number of widgets above the list.
REST_SECONDS = 0.9  # The pause before an element is performed again.
BROWSING_SECONDS = 0.15  # The focus rests this long on an element before it is set up, so that scrolling stays fast.


def string_path(element: Element) -> str:
    return "  ›  ".join(step.landed or step.at or "open" for step in element.pattern if step.event is None)


class TrickBook(Screen):
    title = "Trick book"
    lies_on_a_stage = True
    fold, column_moves = 680, ((0, -24, 506), (370, -241, -80), (880, -524, 574))

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.search, self.filter, self._lingered = "", "Everything", 0.0
        self._filters = list(filters(app.content, app.profile.records))
        self._narrow()
        self.focus = FIRST_ROW
        self.picture = StagePicture(app.canvas, app.view, app.look_for())
        self._show(self.pages[0][1][0])

    def _narrow(self, search: str | None = None, filter_: str | None = None) -> None:
        content = self.app.content
        self.search, self.filter = self.search if search is None else search, filter_ or self.filter
        passes = filters(content, self.app.profile.records)[self.filter]
        found = [name for name in content.elements if passes(name) and matches(content, name, self.search)]
        self.pages, self.page_number = pages_of(content, found), 0

    def resume(self) -> None:
        """List the elements again, since exploring can add one and a drill can change which pass the filter."""
        page = self.page_number
        self._filters = list(filters(self.app.content, self.app.profile.records))
        self._narrow(filter_=self.filter if self.filter in self._filters else self._filters[0])
        self.page_number = min(page, len(self.pages) - 1)
        if self.name not in self.app.content.elements:  # Its pack has been removed, or has a fault.
            self._show(next(iter(self.app.content.elements)))

    def on_text(self, text: str) -> None:
        """Add typed text to the search, and narrow the list at once."""
        if text.isprintable():
            self._narrow((self.search + text).lstrip()[:LONGEST])

    def on_input(self, name: str) -> bool:
        if name == "key:BACKSPACE":
            self._narrow(self.search[:-1])
        return name == "key:SPACE" and bool(self.search)  # During a search, Space separates words and does not choose.

    def _show(self, name: str) -> None:
        """Start to perform an element. The way to its starting formation is simulated too, but is not shown."""
        content = self.app.content
        setup = setup_to_perform(content, [name], Choices(left_handed=self.app.settings.left_handed))
        pilot = Pilot(build(content, setup))
        pilot.follow(pilot.routes.itinerary([name]).way)
        for _ in range(len(pilot.planner.queue) * LONGEST_ELEMENT):
            if len(pilot.planner.queue) <= 1 and (pilot.planner.current == name or not pilot.planner.queue):
                break
            pilot.simulation.step(pilot.command())
        self.name, self.pilot, self._idle, self.map = name, pilot, 0.0, FormationMap(content, content.elements[name])
        self.session = Session(pilot.simulation, setup, pilot, recorded=False)

    def widgets(self) -> list[Widget]:
        app, row, elements = self.app, column(*self.at(60, 92, 300, 35), gap=3), self.app.content.elements
        pages, kinds = list(enumerate(label for label, _ in self.pages)), [(each, each) for each in self._filters]
        prompt = partial(TextPrompt, app, "Search", self.search, self._narrow)
        hint = "Choose it to try it."
        return [
            Widget(row(), "Search", lambda: app.push(prompt()), self.search or "or just type"),
            choice(row(), "", kinds, self.filter, partial(self._narrow, None), "Which elements are listed."),
            choice(row(), "", pages, self.page_number, partial(setattr, self, "page_number")),
            *(
                Widget(row(), elements[name].name, partial(self._try, name), f"+{elements[name].clicks}", hint=hint)
                for name in self.pages[self.page_number][1]
            ),
            Widget(self.at(380, 626, 150, 42), "Try this", lambda: self._try(self.name)),
            Widget(self.at(536, 626, 170, 42), "Explore from its end", self._explore),
            Widget(self.at(712, 626, 150, 42), "Edit its script", lambda: app.push(ScriptEditor(app, self.name))),
        ]

    def _try(self, name: str) -> None:
        self.app.push(LessonPlay(self.app, name, is_drill=True))

    def _explore(self) -> None:
        element = self.app.content.elements[self.name]
        try:
            self.app.push(Exploring(self.app, start_at(self.app.content, element.end or "open", element.plane)))
        except UserError as error:
            self.app.notify(f"Nothing can be explored from there: {error}.")

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)
        listed = self.pages[self.page_number][1]
        wanted = (
            listed[max(0, self.focus - FIRST_ROW)] if listed and self.focus < FIRST_ROW + len(listed) else self.name
        )
        self._lingered = self._lingered + seconds if wanted != self.name else 0.0
        self._idle += seconds * (self.pilot.planner.current is None)
        if self._lingered > BROWSING_SECONDS or self._idle > REST_SECONDS:
            self._show(wanted)
        self.session.advance(seconds)
        self.picture.follow(self.session.trail[-2], self.session.trail[-1], seconds)

    def draw(self) -> None:
        stage = self.either((370, 40, 500, 580), (40, 86, 680, 454))
        self.picture.draw_within(stage, self.session.scene()._replace(energy=0.0))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, element, rect = self.canvas, self.app.content.elements[self.name], self.at(880, 24, 376, 290)
        landed, missed = tally_of(self.app.content, self.app.profile.records, self.name)
        canvas.panel(rect)
        canvas.text(element.name, rect.x + 16, rect.y + 28, 26, INK, "display", room=rect.width - 32)
        window = f"catch within {element.catch_window * 500:.0f} ms" if element.catch_window else "no catch to time"
        clicks = f"{element.clicks} click{'s' * (element.clicks != 1)}"
        facts = f"{clicks}  ·  {element.family} family  ·  {window}"
        canvas.text(facts, rect.x + 16, rect.y + 58, 16, GOOD, "bold", room=rect.width - 32)
        y = canvas.paragraph(element.description, rect.x + 16, rect.y + 88, rect.width - 32, 16, INK, most=4)
        canvas.paragraph(string_path(element), rect.x + 16, y + 6, rect.width - 32, 14, CYAN, most=4)
        record = f"You have landed {landed} and missed {missed}." if landed or missed else "You have not tried it yet."
        mastery = mastery_of(self.app.content, self.app.profile.records, self.name)
        canvas.text(f"{MASTERY[mastery]}. " * bool(mastery) + record, rect.x + 16, rect.bottom - 20, 15, DIM, room=344)
        for row, name in enumerate(self.pages[self.page_number][1], FIRST_ROW):
            canvas.box(self.at(43, 93 + 38 * row, 24, 34), NIGHT, 7)
            for pip in range(len(MASTERY) - 1):
                colour = GOLD if pip < mastery_of(self.app.content, self.app.profile.records, name) else LINE
                canvas.disc(self.at(50, 119 + 38 * row - 9 * pip, 0, 0)[:2], 3.4, colour)
        self.map.draw(canvas, self.at(880, 322, 376, 346), self.pilot.string.path)
