"""A new player is welcomed, and led through the first event's lesson and straight on to its stage."""

from functools import partial

from game.career.events import enter_event, event_key
from game.screens.career.event import EventScreen
from game.screens.career.tiers import CareerScreen
from game.screens.contests.hall import ContestScreen
from game.screens.menus.masthead import MOTTO, draw_backdrop, draw_masthead, menu_rows
from game.screens.shell.app import App
from game.screens.stage.lesson import LessonPlay
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from game.storage.files import home
from systems.rendering.flat.palette import INK

INVITATION = "Learn a throw, a catch and a combo, and then take the stage. It takes about a minute."


def welcome_if_new(app: App) -> None:
    """Show the welcome if nothing has ever been stored, or if the game was closed before it was answered."""
    if not any(home().glob("[!.]*")):
        app.set(is_welcome_due=True)
    if app.settings.is_welcome_due:
        app.push(Welcome(app))


class Welcome(Screen):
    fold = 600
    footer_words = ("Choose", "Skip")

    def widgets(self) -> list[Widget]:
        row, hint = menu_rows(self), "Press Enter, or A on a gamepad."
        return [
            Widget(row(), "Start", self._start, hint=hint),
            Widget(row(), "Skip to the menu", self.back, hint="The career offers the same lesson."),
        ]

    def back(self) -> None:
        self.app.set(is_welcome_due=False)
        self.app.pop()

    def _start(self) -> None:
        app = self.app
        self.back()
        name, career = next(iter(app.content.careers.items()))
        event_id, event = next(iter(career.events.items()))
        compete = partial(_take_the_stage, app, name, event_id)
        if event.lesson is None:
            compete()
        else:
            app.push(LessonPlay(app, event.lesson, then=compete))

    def draw(self) -> None:
        draw_backdrop(self)
        self.draw_menu()

    def draw_content(self) -> None:
        draw_masthead(self, MOTTO)
        self.canvas.panel(rect := self.either((60, 384, 404, 112), (60, 940, 560, 112)))
        self.canvas.paragraph(INVITATION, rect.x + 20, rect.y + 29, rect.width - 40, 20, INK)


def _take_the_stage(app: App, career: str, event_id: str) -> None:
    """Begin the player's turn in an event, over the screens that lead back from it to the career."""
    key, event = event_key(career, event_id), app.content.careers[career].events[event_id]
    app.push(CareerScreen(app))
    app.push(EventScreen(app, key, event))
    app.push(hall := ContestScreen(app, enter_event(app.content, key, event, {app.profile.name: app.profile.key})))
    if hall.run.is_players_turn:
        hall.take_turn()
