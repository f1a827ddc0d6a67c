"""This module makes the widgets that change what the player plays with."""

from collections.abc import Callable

from game.audio.song_library import key_of
from game.choices import Setup, style_of
from game.routines.files import every_routine
from game.routines.fitting import suits
from game.screens.shell.app import App
from game.screens.widgets.widgets import Widget, choice, slider
from game.storage.paths import path_of
from systems.rendering.flat.canvas import Rect

CONTROLS = {
    "guided": "You choose the tricks and play their notes, and the performer moves the hands.",
    "assisted": "You move both hands. They help by adding pace, softening landings and limiting pops.",
    "free": "You move both hands, and they do exactly what you do.",
}


def control_widgets(app: App, row: Callable[[], Rect], setup: Setup | None = None) -> list[Widget]:
    control, styles = str(app.settings.control), [(key, key.capitalize()) for key in CONTROLS]
    return [
        choice(row(), "Control", styles, control, lambda key: app.set(control=key), CONTROLS[control]),
        routine_widget(app, row(), setup or app.profile.setup(app.content)),
    ]


def routine_widget(app: App, rect: Rect, setup: Setup) -> Widget:
    """Return a choice among the routines that were composed to this song, in this division."""
    options: list[tuple[str | None, str]] = [(None, "Improvise")]
    for key, each in every_routine(app.content).items():
        if each.plan and suits(each.plan, setup, app.settings.own_music):
            options.append((key, each.plan.name))
    hint = "A routine for this song makes the choices, and you do the timing. You can always depart from it."
    if (asked := app.profile.asked_routine) is not None:
        options.insert(0, (app.settings.routine, asked.name))
    return choice(rect, "Routine", options, app.settings.routine, lambda key: app.set(routine=key), hint)


def option_widgets(app: App, row: Callable[[], Rect], mode: str | None = None) -> list[Widget]:
    """Return the widgets for a round's options. With a `mode`, the rules cannot be chosen."""
    content, setup = app.content, app.profile.setup(app.content, mode=mode)
    length = setup.string_length
    rules, yoyo = content.rules[setup.rules], content.yoyos[setup.yoyo]
    rulebooks = [(key, each.name) for key, each in content.rules.items() if not each.mode or key == setup.rules]
    styles: list[tuple[str, str]] = [(key, f"{key}  {each.name}") for key, each in rules.divisions.items()]
    about_style = style_of(rules, setup.division).description
    song = key_of(app.settings.own_music, setup.own_music) if setup.own_music else setup.music
    own = app.settings.own_music | ({song: setup.own_music} if setup.own_music else {})
    songs = [(key, f"{each.name}, {each.bpm:.0f} bpm") for key, each in content.music.items()]
    songs += [(key, f"{path_of(each.file).stem}, {each.bpm:.0f} bpm") for key, each in own.items()]
    about_song = setup.own_music.file if setup.own_music else content.music[song].description
    yoyos = [(key, each.name) for key, each in content.yoyos.items()]
    about_string = "A longer string swings more slowly, and needs more spin to climb."

    def choose_song(key: str) -> None:
        app.set(music=key, own_music=own)

    def choose_length(metres: float) -> None:
        app.set(string_length=metres)

    def rulebook() -> Widget:
        return choice(row(), "Rules", rulebooks, setup.rules, lambda key: app.set(rules=key), rules.description)

    def choose_division(key: str) -> None:
        app.set(division=key, yoyo=None)

    def division() -> Widget:
        return choice(row(), "Division", styles, setup.division, choose_division, about_style)

    return [
        *([] if mode else [rulebook()]),
        *([] if all(each.division for each in rules.rounds.values()) else [division()]),
        choice(row(), "Music", songs, song, choose_song, about_song),
        choice(row(), "Yo-yo", yoyos, setup.yoyo, lambda key: app.set(yoyo=key), yoyo.description),
        slider(row(), "String", length, (0.82, 0.98, 0.01), f"{length * 100:.0f} cm", choose_length, about_string),
    ]
