"""Choose a round, and what to play it with."""

from functools import partial
from secrets import randbits

from msgspec.structs import replace

from game.screens.app import App
from game.screens.play import Play
from game.screens.screen import Screen
from game.screens.widgets import Widget, choice, column, slider
from game.staging import Setup, complete
from game.storage.records import best_key
from systems.rendering.gauges import clock
from systems.rendering.palette import DIM


def chosen_setup(app: App, round_: str | None = None) -> Setup:
    """A saved choice whose pack has gone falls back to the default."""
    content, settings = app.content, app.settings
    saved = Setup(
        round=round_,
        rules=settings.rules,
        division=settings.division,
        yoyo=None if "division" in app.asked_for else settings.yoyo,
        music=settings.music,
        seed=randbits(31),
        string_length=settings.string_length,
        left_handed=settings.left_handed,
    )
    setup = replace(saved, **app.asked_for)
    has_round = setup.rules in content.rules and round_ in (None, *content.rules[str(setup.rules)].rounds)
    rules = str(setup.rules) if has_round else content.feel.defaults.rules
    divisions: list[str] = list(content.rules[rules].divisions)
    known = replace(
        setup,
        rules=rules,
        division=setup.division if setup.division in divisions else divisions[0],
        yoyo=setup.yoyo if setup.yoyo in content.yoyos else None,
        music=setup.music if setup.music in content.music else None,
    )
    return complete(content, known)


def practice(app: App) -> Play:
    return Play(app, chosen_setup(app))


def option_widgets(screen: Screen, x: float, y: float) -> list[Widget]:
    app, content = screen.app, screen.app.content
    setup = chosen_setup(app)
    row, length = column(*screen.at(x, y, 560, 46)), float(setup.string_length or 0)
    rules, yoyo, music = (
        content.rules[str(setup.rules)],
        content.yoyos[str(setup.yoyo)],
        content.music[str(setup.music)],
    )
    return [
        choice(
            row(),
            "Rules",
            [(key, each.name) for key, each in content.rules.items()],
            setup.rules,
            lambda key: app.set(rules=key),
            rules.description,
        ),
        choice(
            row(),
            "Music",
            [(key, f"{each.name}, {each.bpm:.0f} bpm") for key, each in content.music.items()],
            setup.music,
            lambda key: app.set(music=key),
            music.description,
        ),
        choice(
            row(),
            "Yo-yo",
            [(key, each.name) for key, each in content.yoyos.items()],
            setup.yoyo,
            lambda key: app.set(yoyo=key),
            yoyo.description,
        ),
        slider(
            row(),
            "String",
            length,
            (0.8, 1.0, 0.01),
            f"{length * 100:.0f} cm",
            lambda to: app.set(string_length=to),
            "A longer string swings more slowly, and needs more spin to climb.",
        ),
    ]


class RoundPicker(Screen):
    title = "Play a round"

    def widgets(self) -> list[Widget]:
        app = self.app
        setup = chosen_setup(app)
        rounds = app.content.rules[str(setup.rules)].rounds
        row, widgets = column(*self.at(60, 140, 540, min(72, 500 // len(rounds) - 8))), []
        for name, round_ in rounds.items():
            best = app.records.value.best.get(best_key(str(setup.rules), name, setup.division, app.settings.control))
            value = f"best {best.final:.1f}" if best else "not yet played"
            hint = f"Technical Execution {round_.technical:g}" + (
                f", Freestyle Evaluation {round_.evaluation:g}." if round_.evaluation else " only."
            )
            widgets.append(
                Widget(
                    row(),
                    f"{round_.name}   {clock(round_.seconds)}",
                    partial(self._start, replace(setup, round=name)),
                    value,
                    hint=hint,
                )
            )
        return widgets + option_widgets(self, 660, 140)

    def _start(self, setup: Setup) -> None:
        self.app.push(Play(self.app, setup))

    def draw_content(self) -> None:
        self.canvas.text("ROUND", self.page.x + 62, self.page.y + 120, 14, DIM, "bold")
        self.canvas.text("PLAY IT WITH", self.page.x + 662, self.page.y + 120, 14, DIM, "bold")
