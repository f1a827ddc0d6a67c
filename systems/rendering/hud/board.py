"""This module draws a mode's scoreboard and the player's goals in the bottom left corner."""

from components.board import BoardRow, Tone
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, GOOD, INK, LINE, PINK, Colour, blend
from systems.rendering.frame import COLUMN, MARGIN, Frame

TONES: dict[Tone, Colour] = {"plain": INK, "good": GOOD, "bad": BAD}
ROW, POT_HEIGHT, MOST_ROWS = 28, 76, 9
HOTTEST = 8.0  # the multiplier that is drawn in the fiercest colour


def top_of_board(frame: Frame) -> float:
    """Return the y of the top of the board's rows, which end at the bottom of the camera's picture."""
    rows = min(MOST_ROWS, len(frame.standing.board.tallies)) if frame.standing else 0
    return frame.camera.bottom - MARGIN - (ROW * rows + 10) * bool(rows)


def draw_board(frame: Frame) -> None:
    assert frame.standing is not None
    canvas, (_, pot, tallies) = frame.canvas, frame.standing.board
    tallies, top = tallies[-MOST_ROWS:], top_of_board(frame) + 10
    if tallies:
        canvas.panel(Rect(MARGIN, top - 4, COLUMN, ROW * len(tallies) + 8))
    for row, tally in enumerate(tallies):
        draw_tally(canvas, Rect(MARGIN + 12, top + ROW * row, COLUMN - 24, ROW), tally)
    if pot is not None and not (frame.cues and frame.cues.advice):  # Advice takes the pot's place.
        _draw_pot(canvas, Rect(MARGIN, top - POT_HEIGHT - 10, COLUMN, POT_HEIGHT), *pot)


def draw_tally(canvas: Canvas, rect: Rect, tally: BoardRow) -> None:
    colour, y = TONES[tally.tone], rect.centre_y - 3 * (tally.share is not None)
    taken = canvas.text(tally.figure, rect.right, y, 16, colour, "bold", "right", rect.width / 2)
    if tally.lives is not None:
        left, whole = tally.lives
        taken = 20 * whole
        for life in range(whole):
            at = (rect.right - taken + 20 * life + 12, y)
            if life < left:
                canvas.disc(at, 7, PINK)
            else:
                canvas.arc(at, 6, 1.5, DIM)
    canvas.text(tally.label, rect.x, y, 15, DIM if colour == INK else colour, room=rect.width - taken - 10)
    if tally.share is not None:
        bar = Rect(rect.x, rect.bottom - 5, rect.width, 3)
        canvas.box(bar, LINE)
        canvas.box(bar._replace(width=max(3.0, bar.width * min(1.0, tally.share))), CYAN if colour == INK else colour)


def _draw_pot(canvas: Canvas, rect: Rect, points: float, multiplier: float) -> None:
    heat = blend(GOLD, PINK, min(1.0, (multiplier - 1) / (HOTTEST - 1))) if points else DIM
    canvas.panel(rect)
    canvas.box(Rect(rect.x + 2, rect.y + 2, rect.width - 4, rect.height - 4), heat if points else LINE, 8, 2)
    words = f"COME HOME TO BANK {points * multiplier:,.0f}" if points else "NOTHING AT STAKE"
    canvas.text(words, rect.x + 12, rect.y + 16, 12, DIM, "bold", room=rect.width - 24)
    canvas.text(f"{points:,.0f}", rect.x + 12, rect.y + 48, 36, INK if points else DIM, "display", room=130)
    canvas.text(f"×{multiplier:.3g}", rect.right - 12, rect.y + 48, 36, heat, "display", "right", 104)
