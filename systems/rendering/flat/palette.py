"""This module names the game's colours."""

Colour = tuple[float, float, float, float]


def from_hex(text: str, alpha: float = 1.0) -> Colour:
    return int(text[1:3], 16) / 255, int(text[3:5], 16) / 255, int(text[5:7], 16) / 255, alpha


def bytes_of(colour: Colour) -> tuple[int, ...]:
    """Return a colour as Pillow takes it, with each part from 0 to 255."""
    return tuple(round(255 * part) for part in colour)


def faded(colour: Colour, alpha: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * alpha


def blend(a: Colour, b: Colour, share: float) -> Colour:
    keep = 1 - share
    red, green = a[0] * keep + b[0] * share, a[1] * keep + b[1] * share
    return red, green, a[2] * keep + b[2] * share, a[3] * keep + b[3] * share


def is_pale(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.6 * colour[1] + 0.1 * colour[2] > 0.45


NIGHT = from_hex("#1b1433")  # every outline and shadow, and text on a pale ground
PANEL = from_hex("#32276e")
RAISED = from_hex("#473a99")
LINE = from_hex("#6c5fc4")
DIM = from_hex("#dad2ff")
INK = from_hex("#fff4dc")  # text on a dark ground
PAPER = INK  # a pale ground
PLUM = from_hex("#5a44b8")  # lesser text on paper
WALL, WALL_SHADE = from_hex("#1f58cc"), from_hex("#2b41ad")  # behind the menus
ZEST = from_hex("#e6ff4a")  # the string, and whatever can be chosen
PINK = from_hex("#ff4f7b")
CYAN = from_hex("#3fd8ff")
GOLD = from_hex("#ffc24b")
GOOD = from_hex("#57f0a4")
BAD = from_hex("#ff7570")
THROW_FINGER = from_hex("#ff8a4c")
FREE_FINGER = CYAN
