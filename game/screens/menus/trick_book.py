"""Each element, really performed, with its place on the map of formations."""

from collections import Counter
from functools import partial

from components.command import ticks
from components.definitions.content import Content
from components.definitions.elements import Element
from game.choices import Choices
from game.errors import Unusable
from game.performer.pilot import Pilot
from game.performer.trials import LONGEST_ELEMENT, itinerary, setup_to_perform
from game.screens.menus.exploring import Exploring
from game.screens.menus.formation_map import FormationMap
from game.screens.menus.script_editor import ScriptEditor
from game.screens.shell.app import App
from game.screens.shell.showing import Showing
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice, column
from game.session import Session
from game.staging import build, formation_at
from game.teaching.exploring.finds import start_at
from systems.rendering.palette import CYAN, DIM, GOOD, INK, PANEL

ROWS = 14
REST = ticks(0.9)  # between showings
BROWSING_SECONDS = 0.15  # on an element before it is set up, so that scrolling past is not held up


def string_path(element: Element) -> str:
    return "  ›  ".join(step.landed or step.at or "open" for step in element.pattern if step.event is None)


def pages_of(content: Content) -> list[tuple[str, list[str]]]:
    """Each division's tricks by name, and then its nameless moves by where they start."""
    chapters: dict[tuple[str, bool, str], list[str]] = {}
    is_long = Counter(each.division for each in content.elements.values() if not each.named)
    for name, each in sorted(content.elements.items(), key=lambda item: (item[1].clicks == 0, item[1].name)):
        start = formation_at(content, each.start, each.plane or "side")
        place = f"from {start.name if start else each.start}" if is_long[each.division] > 2 * ROWS else "moves"
        chapters.setdefault((each.division, not each.named, "tricks" if each.named else place), []).append(name)
    return [
        (f"{division} {heading}" + f" {at // ROWS + 1}" * (len(names) > ROWS), names[at : at + ROWS])
        for (division, _, heading), names in sorted(chapters.items())
        for at in range(0, len(names), ROWS)
    ]


class TrickBook(Screen):
    title = "Trick book"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.pages = pages_of(app.content)
        self.leaf, self.focus, self._lingered = 0, 1, 0.0
        self.showing = Showing(app.canvas, app.view, app.look_for())
        self._show(self.pages[0][1][0])

    def _show(self, name: str) -> None:
        """The way to its start is really played too, but out of sight."""
        content = self.app.content
        setup = setup_to_perform(content, [name], Choices(left_handed=self.app.settings.left_handed))
        pilot = Pilot(build(content, setup))
        pilot.follow(itinerary(pilot.routes, content, [name]))
        for _ in range(len(pilot.planner.queue) * LONGEST_ELEMENT):
            if len(pilot.planner.queue) <= 1 and (pilot.planner.current == name or not pilot.planner.queue):
                break
            pilot.simulation.step(pilot.command())
        self.name, self.pilot, self._idle, self.map = name, pilot, 0.0, FormationMap(content, content.elements[name])
        self.session = Session(pilot.simulation, setup, pilot, recorded=False)

    def widgets(self) -> list[Widget]:
        row, elements = column(*self.at(60, 92, 300, 35), gap=3), self.app.content.elements
        pages = choice(
            row(), "", list(enumerate(label for label, _ in self.pages)), self.leaf, partial(setattr, self, "leaf")
        )
        listed = self.pages[self.leaf][1]
        return [
            pages,
            *(
                Widget(row(), elements[name].name, partial(self._show, name), f"+{elements[name].clicks}")
                for name in listed
            ),
            Widget(self.at(380, 626, 236, 42), "Explore from its end", self._explore),
            Widget(
                self.at(624, 626, 236, 42), "Edit its script", lambda: self.app.push(ScriptEditor(self.app, self.name))
            ),
        ]

    def _explore(self) -> None:
        element = self.app.content.elements[self.name]
        try:
            self.app.push(Exploring(self.app, start_at(self.app.content, element.end or "open", element.plane)))
        except Unusable as error:
            self.app.notify(f"Nothing can be explored from there: {error}.")

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)
        listed = self.pages[self.leaf][1]
        wanted = listed[max(0, self.focus - 1)] if self.focus <= len(listed) else self.name
        self._lingered = self._lingered + seconds if wanted != self.name else 0.0
        self._idle += ticks(seconds) * (self.pilot.planner.current is None)
        if self._lingered > BROWSING_SECONDS or self._idle > REST:
            self._show(wanted)
        self.session.advance(seconds)
        self.showing.follow(self.session.trail[-2], self.session.trail[-1], seconds)

    def draw(self) -> None:
        self.showing.draw_within(self.at(370, 40, 500, 580), self.session.scene()._replace(energy=0.0))
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, element, rect = self.canvas, self.app.content.elements[self.name], self.at(880, 24, 376, 290)
        landed, missed = self.app.profile.records.elements.get(self.name, (0, 0))
        canvas.box(rect, PANEL, 12)
        canvas.text(element.name, rect.x + 16, rect.y + 28, 26, INK, "display", room=rect.width - 32)
        window = f"catch within {element.catch_window * 500:.0f} ms" if element.catch_window else "no catch to time"
        canvas.text(
            f"{element.clicks} click{'s' * (element.clicks != 1)}  ·  {window}",
            rect.x + 16,
            rect.y + 58,
            16,
            GOOD,
            "bold",
        )
        y = canvas.paragraph(element.description, rect.x + 16, rect.y + 88, rect.width - 32, 16, INK, most=4)
        canvas.paragraph(string_path(element), rect.x + 16, y + 6, rect.width - 32, 14, CYAN, most=4)
        record = f"You have landed {landed} and missed {missed}." if landed or missed else "You have not tried it yet."
        canvas.text(record, rect.x + 16, rect.bottom - 20, 15, DIM)
        self.map.draw(canvas, self.at(880, 322, 376, 346), self.pilot.string.path)
