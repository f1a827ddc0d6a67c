"""This module draws what the viewer shows over the stage: the scrubber, the headings, the inputs and the graphs."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np

from components.command import PER_METRE, TICK_RATE
from components.events import Credited, Deducted, Missed
from components.music import BEATS_PER_BAR
from components.yoyo import plane_of
from game.replay.model import BOT
from game.replay.playback import Playback
from game.screens.stage.layout import UNDER_THE_CORNERS
from game.screens.widgets.widgets import draw_key
from game.staging import formation_at
from game.storage.records import level_of
from systems.music import beat_at, tick_of
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import (
    BAD,
    CYAN,
    DIM,
    FREE_FINGER,
    GOLD,
    GOOD,
    INK,
    LINE,
    THROW_FINGER,
    ZEST,
    faded,
)
from systems.rendering.frame import MARGIN, Standing
from systems.rendering.scene import Scene

GRAPH_TICKS, GRAPH_POINTS = 4 * TICK_RATE, 48
MOST_BEAT_MARKS = 130


class Scrubber:
    def __init__(self, playback: Playback) -> None:
        self.first, self.span = playback.first, max(1, playback.last - playback.first)
        self.events = [
            moment
            for moment in playback.moments
            if moment.tick >= self.first and isinstance(moment.event, Credited | Missed | Deducted)
        ]
        music = playback.music
        beats = range(max(0, ceil(beat_at(music, self.first))), floor(beat_at(music, playback.last)) + 1)
        bars_apart = ceil(len(beats) / BEATS_PER_BAR / MOST_BEAT_MARKS)
        every = 1 if len(beats) <= MOST_BEAT_MARKS else BEATS_PER_BAR * bars_apart
        self.beats = [(tick_of(music, beat), beat % BEATS_PER_BAR == 0) for beat in beats if beat % every == 0]

    def tick_at(self, rect: Rect, x: float) -> float:
        return self.first + self.span * (x - rect.x - 12) / (rect.width - 24)

    def draw(self, canvas: Canvas, rect: Rect, now: float, marks: Sequence[int]) -> None:
        """Draw the scrubber, with a dot for each element, a cross for each miss and a bar for each deduction."""

        def place(tick: float) -> float:
            return rect.x + 12 + (rect.width - 24) * (tick - self.first) / self.span

        y = rect.centre_y - 3
        canvas.panel(rect)
        if marks:
            left, right = place(marks[0]), place(marks[-1])
            canvas.box(Rect(left - 1, rect.y, right - left + 2, rect.height), faded(CYAN, 0.4), 2)
        for tick, is_bar in self.beats:
            x, top = place(tick), rect.bottom - (8 if is_bar else 5)
            canvas.line((x, top), (x, rect.bottom - 2), 1, DIM if is_bar else LINE)
        for tick, _, _, event in self.events:
            x = place(tick)
            if isinstance(event, Credited):
                canvas.disc((x, y), 2 + min(3.0, event.worth), GOOD if event.worth else LINE)
            elif isinstance(event, Missed):
                for way in (-1, 1):
                    canvas.line((x - 4, y - 4 * way), (x + 4, y + 4 * way), 2.5, BAD)
            else:
                canvas.line((x, y - 8), (x, y + 8), 4, GOLD)
        canvas.line((place(now), rect.y - 3), (place(now), rect.bottom + 1), 3, INK)


def standing_at(playback: Playback, tick: float) -> Standing:
    """Return what the gauges show at a tick of a replay, apart from the score and the footnote."""
    round_, (clickers, deducted) = playback.round, playback.tally(tick)
    return Standing(
        title=round_.name if round_ else "Practice",
        seconds_left=min(round_.seconds, round_.seconds - tick / TICK_RATE) if round_ else None,
        seconds=round_.seconds if round_ else 0.0,
        clickers=clickers,
        deducted=deducted,
        climb_spin=playback.climb_spin,
        rubbing_lean=playback.physics.kernel.lean_clearance,
        board=playback.board(tick),
        minds_lean=not playback.replay.header.control.startswith(("guided", BOT)),
    )


def draw_heading(canvas: Canvas, rect: Rect, playback: Playback, scene: Scene, tick: float) -> None:
    yoyo, header = scene.pose.yoyos[0], playback.replay.header
    path = yoyo.path
    formation = formation_at(playback.content, path, plane_of(yoyo.front, yoyo.tilt))
    canvas.panel(Rect(rect.x - 10, rect.y - 6, rect.width + 20, 86))
    canvas.text(header.player, rect.x, rect.y + 14, 22, ZEST, "display", room=rect.width - 80)
    canvas.text(f"{tick / TICK_RATE:.2f} s", rect.right, rect.y + 15, 13, DIM, align="right")
    level = level_of(header.control).capitalize()
    room = rect.width - canvas.text(level, rect.right, rect.y + 44, 13, DIM, "bold", "right", 60) - 6
    canvas.text(formation.name if formation else "", rect.x, rect.y + 44, 17, INK, "display", room=room)
    canvas.text(path if yoyo.contacts else "", rect.x, rect.y + 66, 13, CYAN, "bold", room=rect.width)


def _top_of_notices(canvas: Canvas) -> float:
    return UNDER_THE_CORNERS if canvas.is_upright else MARGIN


def draw_other_version(canvas: Canvas, version: int) -> None:
    """Draw a notice in place of the modded mark, so that a replay that cannot be checked does not pass as fair."""
    rect = Rect(canvas.width / 2 - 190, _top_of_notices(canvas), 380, 34)
    canvas.panel(rect)
    words = f"From version {version}: not checked for mods"
    canvas.text(words, rect.centre_x, rect.centre_y, 15, INK, align="centre", room=rect.width - 24)


def draw_modded(canvas: Canvas, entries: Sequence[str], checked: float | None) -> None:
    """Name the modded entries. `checked` is the share done of a search for more, while one is under way."""
    if checked is not None:
        rect = Rect(canvas.width / 2 - 140, _top_of_notices(canvas) + 40 * bool(entries), 280, 34)
        canvas.panel(rect)
        canvas.text(f"Checking for mods… {checked:.0%}", rect.centre_x, rect.centre_y, 15, INK, align="centre")
    if entries:
        rect = Rect(canvas.width / 2 - 250, _top_of_notices(canvas), 500, 34)
        named = ", ".join(entries[:2]) + f" and {len(entries) - 2} more" * (len(entries) > 2)
        canvas.panel(rect)
        canvas.box(rect, GOLD, 12, 1.5)
        width = canvas.text("MODDED", rect.x + 16, rect.centre_y, 16, GOLD, "bold")
        canvas.text(named, rect.x + width + 28, rect.centre_y, 15, INK, room=rect.width - width - 44)


def draw_inputs(canvas: Canvas, rect: Rect, playback: Playback, tick: int) -> None:
    """Draw where each hand was told to be, and light the other inputs of the last tenth of a second."""
    canvas.panel(rect)
    canvas.text("INPUTS", rect.x + 14, rect.y + 16, 12, DIM, "bold")
    recent = [command for earlier in range(tick - 11, tick + 1) if (command := playback.command(earlier))]
    centre = (rect.centre_x, rect.y + 72)
    canvas.line((centre[0] - 90, centre[1]), (centre[0] + 90, centre[1]), 1, LINE)
    canvas.line((centre[0], centre[1] - 50), (centre[0], centre[1] + 50), 1, LINE)
    for side, hand in enumerate(recent[-1].hands if recent else ()):
        x, y = (max(-limit, min(limit, 130 * place / PER_METRE)) for place, limit in ((hand.x, 110), (hand.y, 52)))
        colour = THROW_FINGER if side == playback.setup.left_handed else FREE_FINGER
        at = (centre[0] + x, centre[1] - y)
        if hand.finger:
            canvas.disc(at, 7, colour)
        else:
            canvas.arc(at, 6, 2, colour)
    rows = (
        {"throw": "throw_speed", "catch": "catch_run", "bind": "bind", "tug": "tug"},
        {"pinch": "pinch", "twist": "twist", "lean": "lean"},
    )
    for row, fields in enumerate(rows):
        x = rect.x + 14
        for word, field in fields.items():
            is_lit = any(getattr(hand, field) for each in recent for hand in each.hands)
            x += 6 + draw_key(canvas, word, x, rect.y + 143 + 27 * row, is_lit)


def draw_graphs(canvas: Canvas, rect: Rect, playback: Playback, tick: int) -> None:
    canvas.panel(rect)
    ticks = np.linspace(tick - GRAPH_TICKS, tick, GRAPH_POINTS).astype(int)
    rows = ticks.clip(playback.first, playback.last) - playback.first
    for number, (name, unit, top, colour) in enumerate((("spin", "rad/s", 700.0, GOOD), ("tension", "N", 12.0, GOLD))):
        area = Rect(rect.x + 14, rect.y + 32 + number * rect.height / 2, rect.width - 28, rect.height / 2 - 44)
        values = np.abs(playback.channel(f"yoyo0.{name}")[rows])
        canvas.text(name.upper(), area.x, area.y - 16, 12, DIM, "bold")
        canvas.text(f"{values[-1]:.{number}f} {unit}", area.right, area.y - 16, 14, colour, "bold", "right")
        canvas.line((area.x, area.bottom), (area.right, area.bottom), 1, LINE)
        xs, ys = np.linspace(area.x, area.right, GRAPH_POINTS), area.bottom - area.height * np.minimum(1, values / top)
        canvas.polyline(list(zip(xs.tolist(), ys.tolist(), strict=True)), 2, colour)
