"""A match's scoreboard shows each player's points or letters, who is ahead, and the tricks that were called."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from game.contest.matches import Match
from game.play.commentary import task_of
from game.scoring.scores import shown_score
from game.screens.widgets.screen import Screen
from systems.counting import RoundRecord, tricks_called, tricks_matched
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import BAD, DIM, GOLD, GOOD, INK, LINE, NIGHT, PAPER, RAISED, ZEST
from systems.rendering.frame import MARGIN, SIDE
from systems.rendering.scene import Look

WIDTH, PLAYERS_HEIGHT, TASK_HEIGHT, TRICK_HEIGHT = 730, 52, 26, 25
UPRIGHT_TOP = 106  # under the heading of the hands
MOST_PLAYERS, TRICKS_ACROSS = 4, 4


class Live(NamedTuple):
    """Live holds what the scoreboard shows about the turn that is being played."""

    tricks: tuple[tuple[str, bool], ...]  # the name of each trick of the call, and whether it has been landed
    points: float  # so far
    task: str = ""


def live_of(match: Match, record: RoundRecord, points: float) -> Live:
    """Return the call that is being answered, or else the one that is being made."""
    ids = record.call if match.call else tricks_called(record)
    landed = tricks_matched(record) if match.call else [True] * len(ids)
    names = (record.content.elements[each].name for each in ids)
    return Live(tuple(zip(names, landed, strict=True)), points, task_of(match, record.round))


def with_onlookers(screen: Screen, look: Look, match: Match) -> Look:
    """Return a look with the performer's opponents on the stage, starting with the one whose call this is."""
    others = [name for name in match.players if name != match.whose_turn and not match.is_out(name)]
    others.sort(key=lambda name: match.call is None or name != match.call.player)
    return look._replace(onlookers=tuple(screen.look_of(name).outfit for name in others[:2]))


def height_of(match: Match) -> float:
    return PLAYERS_HEIGHT + TASK_HEIGHT + TRICK_HEIGHT * ceil(match.rule.tricks / TRICKS_ACROSS) + 6


def draw_scoreboard(screen: Screen, match: Match, live: Live) -> None:
    """Draw the scoreboard along the top of the stage, between its corners if there is room."""
    canvas = screen.canvas
    rect = Rect((canvas.width - WIDTH) / 2 + 18, 8, WIDTH, height_of(match))
    if canvas.is_upright:
        rect = Rect(MARGIN, UPRIGHT_TOP, canvas.width - SIDE - 4 * MARGIN, rect.height)
    canvas.panel(rect)
    draw_players(screen, rect._replace(height=PLAYERS_HEIGHT), match, live.points)
    y = rect.y + PLAYERS_HEIGHT
    canvas.text(live.task, rect.centre_x, y + 11, 16, GOLD, "bold", "centre", rect.width - 24)
    across = min(TRICKS_ACROSS, max(2, match.rule.tricks))
    draw_tricks(canvas, rect._replace(y=y + TASK_HEIGHT), live.tricks, match.rule.in_order, across)


def draw_players(screen: Screen, rect: Rect, match: Match, playing: float = 0.0) -> None:
    """Draw each player's face, name and score. `playing` is what the turn that is under way has earned."""
    canvas, places = screen.canvas, match.places()
    points = {name: each + playing * (name == match.whose_turn) for name, each in match.points.items()}
    merits = {name: -match.failures[name] if match.rule.letters else round(points[name], 1) for name in points}
    leaders = [name for name in merits if merits[name] == max(merits.values())]
    chosen = sorted(places, key=lambda name: name != match.whose_turn)[:MOST_PLAYERS]
    width = (rect.width - 8) / len(chosen)
    for seat, name in enumerate(name for name in match.players if name in chosen):
        cell = Rect(rect.x + 6 + width * seat, rect.y + 5, width - 4, rect.height - 8)
        is_playing, is_ahead, left = name == match.whose_turn, leaders == [name], cell.x + 50
        canvas.box(cell, RAISED if is_playing else NIGHT, 8)
        screen.portrait(name, (cell.x + 23, cell.centre_y), 21, ZEST if is_playing else PAPER)
        canvas.text(name, left, cell.y + 11, 14, DIM if match.is_out(name) else INK, "bold", room=cell.right - left - 4)
        for number, letter in enumerate(match.rule.letters):
            pitch = min(20.0, (cell.right - left) / len(match.rule.letters))
            colour = BAD if number < match.failures[name] else LINE
            canvas.text(letter, left + pitch * (number + 0.4), cell.y + 31, pitch + 1, colour, "display", "centre")
        if not match.rule.letters:
            taken = canvas.text(shown_score(points[name]), left, cell.y + 31, 22, ZEST if is_ahead else INK, "display")
            if is_playing and playing and match.points[name] and len(chosen) == 2:
                canvas.text(f"{shown_score(playing)} this turn", left + taken + 10, cell.y + 32, 14, GOLD, "bold")
        if is_ahead and len(chosen) > 1:
            canvas.box(cell, ZEST, 8, 2)
            if len(chosen) == 2:
                canvas.text("AHEAD", cell.right - 12, cell.y + 30, 16, ZEST, "display", "right")


def draw_tricks(canvas: Canvas, rect: Rect, tricks: Sequence[tuple[str, bool]], is_in_order: bool, across: int) -> None:
    width = (rect.width - 8) / across
    left = rect.centre_x - width * min(across, len(tricks)) / 2
    for number, (name, is_landed) in enumerate(tricks):
        row, column = divmod(number, across)
        chip = Rect(left + width * column + 2, rect.y + TRICK_HEIGHT * row, width - 4, TRICK_HEIGHT - 3)
        canvas.box(chip, GOOD if is_landed else RAISED, 6)
        words, ink = f"{number + 1}. " * is_in_order + name, NIGHT if is_landed else INK
        canvas.text(words, chip.centre_x, chip.centre_y, 14, ink, "bold", "centre", chip.width - 8)
