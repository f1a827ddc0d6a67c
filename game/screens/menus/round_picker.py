"""This screen lets the player choose a round, and what to play it with."""

from functools import partial

from msgspec.structs import replace

from components.definitions.players import Level
from game.choices import Setup
from game.performer.styles import control_for
from game.play.performance import Performance, style_name
from game.play.practice import PracticeRun
from game.replay.model import SIMULATION_VERSION
from game.scoring.scores import shown_score
from game.screens.menus.own_music import OwnMusicScreen
from game.screens.menus.rulebooks import Rulebooks
from game.screens.settings.options import control_widgets, option_widgets
from game.screens.shell.app import App
from game.screens.stage.freestyle import Freestyle
from game.screens.stage.practice import Practice
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice, column, options_of
from game.storage.records import ASSISTED, level_of
from systems.rendering.hud.gauges import clock

ABOUT_LEVELS = "How many notes Guided control asks for. Each level has its own bests."


def best_in_words(app: App, setup: Setup) -> str:
    control = control_for(app.content.rules[setup.rules], setup.division, app.settings.control)
    style = style_name(control, app.settings)
    # A best from a release that had no levels is shown until there is a new one.
    before_levels = control + ASSISTED * style.endswith(ASSISTED)
    best = app.profile.best(setup, style) or app.profile.best(setup, before_levels)
    if best is None:
        return "not yet played"
    if best.version != SIMULATION_VERSION:
        return f"best {shown_score(best.final)}, in version {best.version}"
    return f"best {shown_score(best.final)}" + f" on {level_of(style).capitalize()}" * bool(level_of(style))


def play_screen_for(app: App, round_: str | None = None, mode: str | None = None) -> Screen:
    """Return the screen that plays a round with the player's settings, or the practice screen if `round_` is None."""
    setup = app.profile.setup(app.content, round_, mode)
    played_with = (app.profile, app.content, setup, app.settings.control)
    if round_ is None:
        return Practice(app, PracticeRun(*played_with))
    return Freestyle(app, Performance(*played_with, plan=app.profile.routine(app.content, setup)), Viewer)


class RoundPicker(Screen):
    fold = 600
    title = "Play a round"

    def widgets(self) -> list[Widget]:
        app, setup = self.app, self.app.profile.setup(self.app.content)
        rounds = app.content.rules[setup.rules].rounds
        row, widgets = column(*self.at(60, 140, 540, min(80, 510 // (len(rounds) + 1) - 8))), []
        for name, round_ in rounds.items():
            value = best_in_words(app, replace(setup, round=name))
            evaluation = f", and up to {round_.evaluation:g} for performance (Freestyle Evaluation)"
            hint = round_.description or (
                "Set tricks in order, one throw for each try."
                if round_.ladder
                else f"The judges give up to {round_.technical:g} for tricks (Technical Execution)"
                f"{evaluation if round_.evaluation else ''}."
            )
            label = f"{round_.name}   {clock(round_.seconds)}"
            widgets.append(Widget(row(), label, partial(self._start, name), value, hint=hint))
        widgets.append(Widget(row(), "Practice", partial(self._start, None), "no clock"))
        return [
            *widgets,
            *option_widgets(app, row := column(*self.at(660, 140, 560, 42), gap=6)),
            *control_widgets(app, row),
            choice(row(), "Level", options_of(Level), app.settings.level, lambda to: app.set(level=to), ABOUT_LEVELS),
            Widget(self.at(660, 528, 276, 46), "Compare the rules", lambda: app.push(Rulebooks(app))),
            Widget(self.at(944, 528, 276, 46), "Your own music", lambda: app.push(OwnMusicScreen(app))),
        ]

    def _start(self, round_: str | None) -> None:
        self.app.push(play_screen_for(self.app, round_))

    def draw_content(self) -> None:
        self.heading("Round", 60, 120)
        self.heading("Play it with", 660, 120)
