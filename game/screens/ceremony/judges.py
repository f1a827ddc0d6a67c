"""This module draws a judge who sits at a desk and holds up a card."""

from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import NIGHT, PAPER, PINK, Colour, from_hex

SKINS = tuple(map(from_hex, ("#f4c39a", "#a8683f", "#ffd9b8", "#d8965f", "#86502f")))
HAIRS = tuple(map(from_hex, ("#5a3324", "#2c2150", "#e8e2f4", "#d9622b")))
SHIRTS = tuple(map(from_hex, ("#ff8a4c", "#35b36b", "#b48cff", "#ff4f7b", "#fff4dc", "#2fc4c9")))
DESK = 26  # The height of the desk.


def draw_judge(canvas: Canvas, rect: Rect, seat: int, raised: float, colour: Colour, is_stern: bool) -> Rect:
    """Draw the judge of this seat, with a card that is `raised` from 0 to 1. Return the card's rectangle."""
    skin, hair, shirt = (each[seat % len(each)] for each in (SKINS, HAIRS, SHIRTS))
    desk, width = rect.bottom - DESK, min(96.0, 0.6 * rect.width)
    x = rect.centre_x - width / 2 - 2
    card = Rect(x + 27, desk - 48 - 56 * raised, width, 60)
    hand = (card.centre_x, min(desk, card.bottom + 6))
    canvas.panel(Rect(x - 28, desk - 34, 56, 52), shirt, 20, 0)
    for thickness, tone in ((16, NIGHT), (11, shirt)):
        canvas.polyline([(x + 17, desk - 21), (x + 42, desk - 6), hand], thickness, tone)
    canvas.inked_disc(hand, 10, skin)
    _draw_head(canvas, x, desk - 52, seat, skin, hair, is_stern)
    canvas.panel(card, colour if raised else PAPER, 8, 3)
    canvas.panel(Rect(rect.x - 4, desk, rect.width + 8, DESK), corner=4)
    return card


def _draw_head(canvas: Canvas, x: float, y: float, seat: int, skin: Colour, hair: Colour, is_stern: bool) -> None:
    for across, up in ((), ((0, 28),), ((-21, 2), (21, 2)))[seat % 3]:
        canvas.inked_disc((x + across, y - up), 10, hair)
    canvas.inked_disc((x, y - 5), 24, hair)
    canvas.inked_disc((x, y + 2), 21, skin)
    canvas.limb((x - 11, y - 12), (x + 9, y - 17), 7, 5, hair)
    for side in (-1, 1):
        canvas.line((x + 2 + 7 * side, y), (x + 2 + 7 * side, y + 3), 4, NIGHT)
        if seat % 4 == 1:
            canvas.arc((x + 2 + 7 * side, y + 1), 6.5, 1.6, NIGHT)
    if is_stern:
        for side in (-1, 1):
            canvas.line((x + 2 + 3 * side, y - 4), (x + 2 + 12 * side, y - 7), 2.2, NIGHT)
        canvas.arc((x + 2, y + 19), 7, 2, NIGHT, 3.85, 1.7)
    else:
        canvas.disc((x - 11, y + 9), 3, PINK)
        canvas.arc((x + 2, y + 8), 7, 2, NIGHT, 0.6, 1.9)
