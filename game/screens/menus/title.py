"""The title is the first screen, and leads to all the others."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.screens.career.event import daily_screen
from game.screens.career.tiers import CareerScreen
from game.screens.career.trophies import Trophies
from game.screens.contests.entry import ContestEntry
from game.screens.menus.about import About
from game.screens.menus.bench import Bench
from game.screens.menus.book.trick_book import TrickBook
from game.screens.menus.dropping import take_drop
from game.screens.menus.lessons import Lessons
from game.screens.menus.masthead import MOTTO, draw_backdrop, draw_masthead, menu_rows
from game.screens.menus.modes import Modes
from game.screens.menus.packs import Packs
from game.screens.menus.quitting import Quitting
from game.screens.menus.replays import Replays
from game.screens.menus.round_picker import RoundPicker, play_screen_for
from game.screens.menus.routines import Routines
from game.screens.menus.songs import SongSelect
from game.screens.menus.workshop import Workshop
from game.screens.routines.combos.kit import KitScreen
from game.screens.settings.people import Players
from game.screens.settings.settings import SettingsScreen
from game.screens.settings.wardrobe import Wardrobe
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget


class Place(NamedTuple):
    """A place is an entry of the title's menu. It leads to a screen, or to a further list of places."""

    label: str
    leads_to: "Callable[[App], Screen] | tuple[Place, ...]"
    hint: str = ""  # A list of places needs no hint, since its labels are shown instead.


WAYS_TO_PLAY = (
    Place("Daily challenge", daily_screen, "A new event every day, at your tier of the career, with three medals."),
    Place("Play a round", RoundPicker, "A timed freestyle to music, before the judges."),
    Place("Modes", Modes, "Other games to play with a yo-yo."),
    Place("Contest", ContestEntry, "Round by round against a field of rivals, alone or taking turns with friends."),
    Place("Replays", Replays, "Watch a round again, or play against it."),
)
WAYS_TO_LEARN = (
    Place("Practice", play_screen_for, "No clock, with slow motion, ghost hands and retries."),
    Place("Lessons", Lessons, "Each teaches one thing, in about a minute."),
    Place("Trick book", TrickBook, "Watch any trick, and try it."),
    Place("Physics bench", Bench, "Experiments that compare the simulation with real yo-yos."),
)
BELONGINGS = (
    Place("Combos", KitScreen, "Choose the eight that you carry, and build your own."),
    Place("Routines", Routines, "Compose a whole freestyle to a song."),
    Place("Your look", Wardrobe, "Clothes, hair and colours."),
    Place("Workshop", Workshop, "Make a yo-yo from its specs."),
    Place("Trophies", Trophies, "Your cups, your medals and every score that you have had."),
)
OPTIONS = (
    Place("Settings", SettingsScreen, "Sound, picture, keys and assistance."),
    Place("Players", Players, "Change who is playing, or add somebody."),
    Place("Packs", Packs, "Add tricks, music and rules."),
    Place("About", About, "What is simulated, what is guessed, and where each number came from."),
)
PLACES = (
    Place("Career", CareerScreen, "From a club night to a world final."),
    Place("Play a song", SongSelect, "Choose a track and a level, and play its notes."),
    Place("More to play", WAYS_TO_PLAY),
    Place("Learn", WAYS_TO_LEARN),
    Place("Your locker", BELONGINGS),
    Place("Options", OPTIONS),
)


class Title(Screen):
    fold = 600

    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.take_drop, app.make_quit_warning = partial(take_drop, app), partial(Quitting, app, Title)
        self.group: Place | None = None  # The open submenu, or None for the main menu.

    def widgets(self) -> list[Widget]:
        row, inner = menu_rows(self), self.group.leads_to if self.group else PLACES
        assert isinstance(inner, tuple)
        widgets = [Widget(row(), each.label, partial(self._open, each), hint=_hint(each)) for each in inner]
        return [*widgets, Widget(row(), "Back", self.back) if self.group else Widget(row(), "Quit", self.app.quit)]

    def _open(self, place: Place) -> None:
        if isinstance(place.leads_to, tuple):
            self.group, self.focus = place, 0
        else:
            self.app.push(place.leads_to(self.app))

    def back(self) -> None:
        self.focus, self.group = PLACES.index(self.group) if self.group else len(PLACES), None

    def draw(self) -> None:
        draw_backdrop(self)
        self.draw_menu()

    def draw_content(self) -> None:
        profile = self.app.profile
        words = f"Player: {profile.name}" if len(profile.everyone) > 1 else MOTTO
        draw_masthead(self, self.group.label if self.group else words)


def _hint(place: Place) -> str:
    return "  ·  ".join(each.label for each in place.leads_to) if isinstance(place.leads_to, tuple) else place.hint
