"""This screen holds the settings for sound, picture and controls."""

from collections.abc import Callable

from components.definitions.players import Level
from game.play.looks import first_camera
from game.screens.settings.latency import Latency
from game.screens.settings.rebinding import Rebinding
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice, column, options_of, slider, switch
from game.storage.settings import DELAYS_MS
from systems.rendering.flat.canvas import Rect

ABOUT_DELAY = "The music is played this much earlier, so that it is heard on the beat."
ABOUT_PICTURE_DELAY = "The notes are drawn this much earlier, so that they are seen on the beat. Televisions need it."
ABOUT_MEASURING = "Tap along by ear, and then by eye. It takes about twenty seconds."
ABOUT_LEVELS = {
    "easy": "Press only for the catches, with any note button. A change applies from the next round.",
    "normal": "Press for catches and launches, with a button for each hand. A change applies from the next round.",
    "hard": "Press for every move of each hand. A change applies from the next round.",
}
ABOUT_DEAD_ZONE = "Raise it if a hand drifts by itself."
ABOUT_STILLNESS = "A calmer camera with no cuts, and no trails, sparks, flashing light or bouncing."
ABOUT_QUALITY = "Medium smooths edges, and High adds shadows. Automatic uses the best that your computer keeps up with."
ABOUT_LIST = "Lists single elements to choose from. While it is shown, the right stick chooses from it and not the kit."
ABOUT_HELP = "Makes the game easier from the next round. Scores are marked as assisted, and have separate bests."
CAMERAS = (("play", "Play"), ("close", "Close"), ("wide", "Wide"), ("first-person", "First person"))
# The corner of each group's first row.
GROUPS = {
    "SOUND": (60, 124),
    "DELAYS": (60, 246),
    "PICTURE": (60, 410),
    "DIFFICULTY": (660, 124),
    "CONTROLS": (660, 288),
}
QUALITIES = ((None, "Automatic"), ("low", "Low"), ("medium", "Medium"), ("high", "High"))


class SettingsScreen(Screen):
    fold = 600
    title = "Settings"

    def widgets(self) -> list[Widget]:
        app, now = self.app, self.app.settings
        left, delays, lower, level, right = (column(*self.at(x, y, 560, 38), gap=4) for x, y in GROUPS.values())

        def setter(key: str) -> Callable[[object], None]:
            return lambda to: app.set(**{key: to})

        def volume(label: str, key: str) -> Widget:
            share = getattr(now, key)
            return slider(left(), label, share, (0, 1, 0.1), f"{share:.0%}", setter(key))

        def toggle(rect: Rect, label: str, key: str, hint: str = "") -> Widget:
            return switch(rect, label, getattr(now, key), setter(key), hint)

        def delay(label: str, key: str, hint: str) -> Widget:
            ms = getattr(now, key)
            return slider(delays(), label, ms, (*DELAYS_MS, 5), f"{ms} ms", lambda to: setter(key)(round(to)), hint)

        zone, wide, pace, set_zone = now.dead_zone, now.leniency, now.game_speed, setter("dead_zone")
        stages = [(None, "Each round's own"), *((name, each.name) for name, each in app.content.stages.items())]
        return [
            volume("Music", "music_volume"),
            volume("Effects", "effects_volume"),
            Widget(delays(), "Measure the delays by tapping", lambda: app.push(Latency(app)), hint=ABOUT_MEASURING),
            delay("Sound delay", "latency_ms", ABOUT_DELAY),
            delay("Picture delay", "picture_delay_ms", ABOUT_PICTURE_DELAY),
            toggle(lower(), "Fullscreen", "fullscreen", "F11 does this anywhere."),
            toggle(lower(), "Reduced motion", "reduced_motion", ABOUT_STILLNESS),
            choice(lower(), "Camera", CAMERAS, first_camera(now), lambda to: app.set(camera=to)),
            choice(lower(), "Quality", QUALITIES, now.quality, lambda to: app.set(quality=to), ABOUT_QUALITY),
            toggle(lower(), "Ceremonies", "ceremonies", "Introductions, marks, standings, podiums and highlights."),
            choice(lower(), "Stage", stages, now.stage, lambda to: app.set(stage=to)),
            choice(level(), "Level", options_of(Level), now.level, setter("level"), ABOUT_LEVELS[now.level]),
            slider(level(), "Timing windows", wide, (1, 3, 0.25), f"{wide:g}×", setter("leniency"), ABOUT_HELP),
            slider(level(), "Game speed", pace, (0.4, 1, 0.1), f"{pace:.0%}", setter("game_speed"), ABOUT_HELP),
            Widget(right(), "Keys and buttons", lambda: app.push(Rebinding(app))),
            toggle(right(), "Left-handed", "left_handed", "Mirrors every trick, from the next round."),
            slider(right(), "Stick dead zone", zone, (0, 0.6, 0.05), f"{zone:.0%}", set_zone, ABOUT_DEAD_ZONE),
            toggle(right(), "Invert the sticks", "invert_y", "Swaps up and down when you move the hands yourself."),
            toggle(right(), "Rumble", "rumble"),
            Widget(right(), "Show the key hints again", lambda: app.set(uses={})),
            toggle(right(), "Numbered list", "shows_list", ABOUT_LIST),
        ]

    def draw_content(self) -> None:
        for words, (x, y) in GROUPS.items():
            self.heading(words, x, y - 16)
