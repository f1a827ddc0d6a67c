"""Screen is the base class of every screen. It has a list of widgets, and a focus that keys, pad or mouse move."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from game.screens.shell.app import App
from game.screens.widgets.widgets import Widget, draw_key, draw_widget, page_of
from systems.rendering.flat.canvas import DESIGN_HEIGHT, DESIGN_WIDTH, Rect
from systems.rendering.flat.layout import Point
from systems.rendering.flat.lettering import width_of
from systems.rendering.flat.palette import DIM, INK, NIGHT, PAPER, PINK, WALL, WALL_SHADE, Colour
from systems.rendering.scene import Look

T = TypeVar("T")
Area = tuple[float, float, float, float]  # x, y, width and height on the page
DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
UPRIGHT_HEIGHT, CENTRED_HEIGHT = 1330, 900  # of the page in an upright window, when it is folded or cropped
FOLD_DROP = 580  # How far down the right-hand column moves in a fold.
SIDES_UNDER_THE_STAGE = ((0, -20, 574), (900, -500, 574))  # the `column_moves` of a stage with a list on each side
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.07  # s, for a held direction


class Screen:
    context = "menu"
    title = ""
    leave_label = "Leave"  # The label of the pause menu's button that closes the screen.
    theme: str | None = None  # Its music. An empty name is silence, and None keeps that of the screen below.
    lies_on_a_stage = False  # If so, ink fills the gaps between its rows, where slivers of scenery would show.
    page_number = 0  # The page that is shown, on a screen that has a long list.
    fold = 0  # How far the right-hand column moves left in an upright window, or 0 if the screen does not fold.
    # A screen that folds in another way lists its columns from the left: the least x, and the move across and down.
    column_moves: tuple[tuple[float, float, float], ...] = ()
    centred_width = 0  # If everything is in a central column this wide, an upright window crops the page to it.
    footer_words = ("Choose", "Back")  # beside the keys that confirm and go back

    def __init__(self, app: App) -> None:
        self.app, self.canvas = app, app.canvas
        self.focus = 0
        self._repeat: tuple[str, float] | None = None
        self._sliding = False
        self._looks: dict[str, Look] = {}

    def upright_size(self) -> Point | None:
        """Return the size of the screen's layout for an upright window, or None if it has only the wide one."""
        if self.centred_width:
            return self.centred_width, CENTRED_HEIGHT
        return (max(600, self.fold) + 80, UPRIGHT_HEIGHT) if self.fold else None

    @property
    def is_folded(self) -> bool:
        return bool(self.fold) and self.canvas.is_upright

    @property
    def page(self) -> Rect:
        """Return the area that menus are laid out in, in the middle of the window. It is 1280 by 720 unless folded."""
        width, height = (self.is_folded and self.upright_size()) or (DESIGN_WIDTH, DESIGN_HEIGHT)
        return Rect((self.canvas.width - width) / 2, (self.canvas.height - height) / 2, width, height)

    def at(self, x: float, y: float, width: float, height: float) -> Rect:
        """Return a rectangle on the page. If the page is folded, its right-hand column comes under the left."""
        page, across, down = self.page, 0.0, 0.0
        if self.is_folded:
            moves = self.column_moves or ((self.fold + 40, -self.fold, FOLD_DROP),)
            across, down = next((move[1:] for move in reversed(moves) if x >= move[0]), (0.0, 0.0))
        return Rect(page.x + x + across, page.y + y + down, width, height)

    def either(self, wide: Area, upright: Area) -> Rect:
        """Return the rectangle of something that has another shape when the page is folded."""
        page, (x, y, width, height) = self.page, upright if self.is_folded else wide
        return Rect(page.x + x, page.y + y, width, height)

    def heading(self, words: str, x: float, y: float) -> None:
        self.canvas.text(words.upper(), *self.at(x + 2, y, 0, 0)[:2], 15, INK, "display")

    def heading_on_a_plate(self, words: str, x: float, y: float, width: float) -> None:
        """Draw the heading of a column on a dark plate, since the stage's lights would hide it."""
        self.canvas.panel(self.at(x - 4, y - 12, width + 8, 24), corner=6, shadow=2)
        self.heading(words, x, y)

    def key_rect(self, number: int) -> Rect:
        """Return the place in the footer of the key that confirms (0) or that goes back (1)."""
        canvas, page = self.canvas, self.page
        right, bottom = (canvas.width + 30, canvas.height + 8) if canvas.is_upright else (page.right, canvas.height)
        return Rect(right - 290 + 130 * number, bottom - 45, 110, 34)

    def look_of(self, player: str) -> Look:
        if player not in self._looks:  # Another person's look is read from their files.
            self._looks[player] = self.app.look_for(player=player)
        return self._looks[player]

    def portrait(self, player: str, at: Point, radius: float, rim: Colour = PAPER) -> None:
        """Draw the portrait of a rival, a bot or a person, by name."""
        is_own = player == self.app.profile.name
        self.app.portraits.draw(self.app.backdrop.look if is_own else self.look_of(player), at, radius, rim)

    def pager(self, rect: Rect, count: int, per_page: int) -> Widget:
        """Return the widget that turns the pages of a list of `count` items."""
        return page_of(rect, count, per_page, self.page_number, partial(setattr, self, "page_number"))

    def on_page(self, items: Sequence[T], per_page: int) -> Sequence[T]:
        return items[self.page_number * per_page :][:per_page]

    # ---- For each screen to fill in ----

    def minds_stalls(self) -> bool:
        """Return whether a slow frame now could cost the player something."""
        return False

    def widgets(self) -> list[Widget]:
        return []

    def draw_content(self) -> None:
        """Draw whatever is not a widget."""

    def back(self) -> None:
        self.app.pop()

    def resume(self) -> None:
        """React to the closing of the screen that was over this one."""

    def leave(self) -> None:
        """Clean up, since the screen is being closed for good."""

    def unsaved(self) -> str:
        """Return a sentence that says what closing the screen would lose, or an empty string."""
        return ""

    def interrupt(self) -> None:
        """React to the window losing the focus, or to the pad being unplugged."""

    # ---- Time ----

    def update(self, seconds: float) -> None:
        self.app.backdrop.update(seconds)
        self.repeat_held(seconds)

    def repeat_held(self, seconds: float) -> None:
        if self._repeat is not None and self.app.router.is_held(self._repeat[0]):
            way, wait = self._repeat
            self._repeat = (way, wait - seconds if wait > 0 else REPEAT_EVERY)
            if wait <= 0:
                self._go(way)

    def draw(self) -> None:
        self.canvas.wallpaper(WALL, WALL_SHADE, 0, self.canvas.height)
        self.draw_menu()

    def draw_menu(self) -> None:
        canvas, page = self.canvas, self.page
        if self.title:
            left, room = max(0.0, page.x), min(760, page.width - 120)
            width = min(room, 36 * width_of(self.title, "display"))
            canvas.panel(Rect(-20, page.y + 22, left + width + 108, 58), PINK, 16, 5)
            canvas.text(self.title, left + 60, page.y + 50, 36, INK, "display", room=room)
        self.draw_content()
        widgets = [*self.widgets()]
        for rect in (widget.rect for widget in widgets if self.lies_on_a_stage):
            canvas.box(rect._replace(width=rect.width + 3, height=rect.height + 7), NIGHT, 8)
        self.focus = max(0, min(self.focus, len(widgets) - 1))
        for index, widget in enumerate(widgets):
            self.draw_widget(widget, index == self.focus)
        self.draw_footer(widgets[self.focus].hint if widgets else "")

    def draw_widget(self, widget: Widget, is_focused: bool) -> None:
        draw_widget(self.canvas, widget, is_focused)
        if widget.face:
            radius = widget.rect.height / 2 + 1
            self.portrait(widget.face, (widget.rect.x + radius + 6, widget.rect.centre_y), radius)

    def draw_footer(self, hint: str) -> None:
        canvas, page = self.canvas, self.page
        if canvas.is_upright:
            canvas.panel(Rect(-8, canvas.height - 72, canvas.width + 16, 80), corner=0)
            canvas.paragraph(hint, 24, canvas.height - 56, canvas.width - 300, 15, most=3)
        else:
            canvas.panel(Rect(-8, canvas.height - 46, canvas.width + 16, 54), corner=0)
            size, rise = (16, 28) if 16 * width_of(hint, "plain") < 920 else (14, 34)
            canvas.paragraph(hint, page.x + 60, canvas.height - rise, 920, size, most=1 + (size < 16))
        self.draw_keys()

    def draw_keys(self) -> None:
        for number, (action, word) in enumerate(zip(("confirm", "back"), self.footer_words, strict=True)):
            rect = self.key_rect(number)
            width = draw_key(self.canvas, self.app.router.prompt("menu", action), rect.x + 10, rect.centre_y)
            self.canvas.text(word, rect.x + width + 17, rect.centre_y, 15, DIM)

    # ---- Keys and pads ----

    def on_input(self, name: str) -> bool:
        return False

    def on_text(self, text: str) -> None:
        """Take text that was typed, in whatever layout or script."""

    def on_press(self, action: str) -> None:
        widgets = self.widgets()
        if action == "back":
            self.back()
        elif action in DIRECTIONS:
            self._repeat = (action, REPEAT_AFTER)
            self._go(action)
        elif action == "confirm" and widgets:
            self._activate(widgets[min(self.focus, len(widgets) - 1)])

    def on_release(self, action: str) -> None:
        """React to the release of an action. Most screens act on presses alone."""

    def _activate(self, widget: Widget) -> None:
        if widget.press is None:
            return
        with self.app.showing_errors():
            widget.press()
        if not widget.is_quiet:
            self.app.speakers.play("choose")

    def _go(self, way: str) -> None:
        widgets = self.widgets()
        if not widgets:
            return
        here, (dx, dy) = widgets[min(self.focus, len(widgets) - 1)], DIRECTIONS[way]
        self.app.speakers.play("move")
        if dx and here.adjust is not None:
            with self.app.showing_errors():
                here.adjust(dx)
        else:
            self.focus = _neighbour([widget.rect for widget in widgets], min(self.focus, len(widgets) - 1), dx, dy)

    # ---- The mouse ----

    def on_point(self, x: float, y: float) -> None:
        widgets = self.widgets()
        if self._sliding and self.focus < len(widgets):
            self._slide(widgets[self.focus], x)
        else:
            self.focus = next((index for index, widget in enumerate(widgets) if widget.rect.contains(x, y)), self.focus)

    def on_click(self, x: float, y: float) -> bool:
        """Act on a click, and return whether it hit anything."""
        self._sliding = False
        self.on_point(x, y)
        widget = next((widget for widget in self.widgets() if widget.rect.contains(x, y)), None)
        if widget is None:
            if self.context == "menu" and self.key_rect(1).contains(x, y):
                self.back()
            return False
        if widget.action:
            self.app.router.hold("mouse:left", widget.action, self)
        elif widget.slide is not None and x >= widget.track.x - 10:
            self._sliding = True
            self._slide(widget, x)
        elif widget.adjust is not None and widget.share is None and widget.value_rect.contains(x, y):
            with self.app.showing_errors():
                widget.adjust(-1 if x < widget.value_rect.centre_x else 1)
        else:
            self._activate(widget)
        return True

    def on_unclick(self) -> None:
        self._sliding = False

    def on_scroll(self, steps: int) -> None:
        if self.context == "menu" and steps:
            self._go("up" if steps > 0 else "down")

    def _slide(self, widget: Widget, x: float) -> None:
        if widget.slide is not None:
            with self.app.showing_errors():
                widget.slide((x - widget.track.x) / widget.track.width)


def _neighbour(rects: list[Rect], index: int, dx: int, dy: int) -> int:
    """Return the index of the nearest rectangle that way. A column ends at the next in the list, so all are reached."""
    here = rects[index]
    if dx:
        ahead = [other for other, rect in enumerate(rects) if (rect.x - here.x) * dx > 1]
        distances = [abs(rect.x - here.x) + 4 * abs(rect.y - here.y) for rect in rects]
    else:
        in_column = (other for other, rect in enumerate(rects) if rect.x < here.right and here.x < rect.right)
        ahead = [other for other in in_column if (rects[other].y - here.y) * dy > 1]
        distances = [abs(rect.y - here.y) + abs(rect.x - here.x) / 99 for rect in rects]
    return min(ahead, key=lambda other: distances[other], default=(index + dy) % len(rects))
