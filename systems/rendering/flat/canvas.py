"""The canvas draws shapes and text in immediate mode, with two draw calls for each layer.

Units are those of a 1280 by 720 screen, with y downwards; a window of another shape is wider or taller.
"""

from array import array
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import pi
from struct import pack
from typing import NamedTuple

from arcade.gl import BufferDescription, Context, Geometry, Texture2D

from systems.rendering.flat.fonts import Style
from systems.rendering.flat.layout import Align, Point
from systems.rendering.flat.layout import Rect as Rect  # Screens import it with the canvas.
from systems.rendering.flat.lettering import Atlas, advance, pieces_of, width_of
from systems.rendering.flat.palette import INK, NIGHT, PANEL, Colour, faded, is_pale
from systems.rendering.programs import load_program

DESIGN_WIDTH, DESIGN_HEIGHT = 1280, 720
CAPSULE, BOX, ARC, INKED_BOX = 0, 1, 2, 3  # the kinds of shape that the shader draws
MOST_CACHED_LINES = 2000
OUTLINE, SHADOW = 2.5, 4.0  # the width of the line round a shape, and the offset of a panel's shadow
HEADING = 22  # Text in the display style is outlined from this size, even on a panel.
NOWHERE = (0.0, 0.0, 0.0, 0.0)


class Drawing(NamedTuple):
    """A drawing holds the records that some calls added to a layer, so that they can be added again."""

    made_for: object
    shapes: bytes
    text: bytes
    ground: tuple[float, float, float, float]


class Quads:
    """A Quads draws one instanced quad for each record of floats, with one shader program."""

    def __init__(self, context: Context, name: str, layout: str, fields: list[str], floats_each: int) -> None:
        self._stride = 4 * floats_each
        self.program = load_program(context, name)
        self._records = context.buffer(reserve=256 * self._stride, usage="stream")
        corners = context.buffer(data=array("f", (-1, -1, 1, -1, -1, 1, 1, 1)))
        records = BufferDescription(self._records, layout, fields, instanced=True)
        buffers = [BufferDescription(corners, "2f", ["corner"]), records]
        self._geometry: Geometry = context.geometry(buffers, mode=context.TRIANGLE_STRIP)

    def draw(self, data: bytes) -> None:
        self._records.orphan(size=max(len(data), self._records.size))
        self._records.write(data)
        self._geometry.render(self.program, vertices=4, instances=len(data) // self._stride)


class Canvas:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._shapes = Quads(context, "shape", "4f 3f 4f", ["ends", "form", "colour"], 11)
        self._shapes.program["outline"] = (*NIGHT[:3], OUTLINE)
        self._glyphs = Quads(context, "glyph", "4f 2f 4f", ["box", "source", "colour"], 10)
        self._wallpaper = Quads(context, "wallpaper", "2f 4f 4f", ["band", "colour", "second_colour"], 10)
        self._portrait = Quads(context, "portrait", "3f", ["circle"], 3)
        self._pictures: list[tuple[Texture2D, bytes]] = []
        self._atlas = Atlas(context)
        self._ground = NOWHERE  # the left, top, right and bottom of the latest panel in this layer
        self._shape_data: list[float] = []
        self._packed_shapes: list[bytes] = []  # those of the layer that come before `_shape_data`
        self._text_data: list[bytes] = []
        self._drawings: dict[Hashable, Drawing] = {}
        self._lines: dict[tuple[object, ...], tuple[bytes, float]] = {}  # glyph records and width, by `text` arguments
        self.view = (0.0, 0.0, 0.0)
        self.begin(DESIGN_WIDTH, DESIGN_HEIGHT)

    def begin(self, pixels_across: int, pixels_down: int, upright: Point | None = None) -> None:
        """Begin a frame. `upright` is the size of another layout, which is used if the window shows it larger."""
        self._has_wallpaper = False
        across, down = max(pixels_across, 16), max(pixels_down, 16)
        self.scale = min(across / DESIGN_WIDTH, down / DESIGN_HEIGHT)
        other = min(across / upright[0], down / upright[1]) if upright else 0.0
        self.is_upright, self.scale = other > self.scale, max(other, self.scale)
        self.width, self.height = across / self.scale, down / self.scale
        resized = self.view != (across, down, self.scale)
        if resized:
            self.view = self._shapes.program["view"] = self._glyphs.program["view"] = (across, down, self.scale)
        if resized or self._atlas.is_crowded:
            self._atlas.clear()
            self._drawings.clear()
            self._lines.clear()
        elif len(self._lines) > MOST_CACHED_LINES:
            self._lines.clear()
        self._atlas.draw_ahead()

    def flush(self) -> None:
        """Draw the present layer and begin another. Within a layer, shapes come first, then pictures, then text."""
        if not (self._shape_data or self._packed_shapes or self._pictures or self._text_data):
            return
        self.context.enable_only(self.context.BLEND)
        if shapes := b"".join([*self._packed_shapes, _packed(self._shape_data)]):
            self._shapes.draw(shapes)
        for texture, circle in self._pictures:
            texture.use(0)
            self._portrait.program["view"] = (*self.view[:2], self.scale)
            self._portrait.draw(circle)
        if text := b"".join(self._text_data):
            self._atlas.texture.use(0)
            self._glyphs.draw(text)
        self._shape_data, self._text_data, self._pictures, self._ground = [], [], [], NOWHERE
        self._packed_shapes = []

    def keep(self, slot: Hashable, made_for: object, draw: Callable[[], None]) -> None:
        """Draw what `draw` does, but call it only if `made_for` has changed since this slot was last drawn.

        `made_for` must hold all that the drawing depends on. `draw` may add only shapes and text to the present layer.
        """
        if self._shape_data:
            self._packed_shapes.append(_packed(self._shape_data))
            self._shape_data = []
        made_for, drawing = (made_for, self.scale, self._ground, self._has_wallpaper), self._drawings.get(slot)
        if drawing is None or drawing.made_for != made_for:
            earlier = self._packed_shapes, self._text_data
            self._packed_shapes, self._text_data = [], []
            draw()
            shapes = b"".join([*self._packed_shapes, _packed(self._shape_data)])
            drawing = self._drawings[slot] = Drawing(made_for, shapes, b"".join(self._text_data), self._ground)
            (self._packed_shapes, self._text_data), self._shape_data = earlier, []
        self._packed_shapes.append(drawing.shapes)
        self._text_data.append(drawing.text)
        self._ground = drawing.ground

    @contextmanager
    def magnified(self, zoom: float) -> Iterator[None]:
        """Draw a layer of its own, in units that are `zoom` times as large."""
        usual = self.scale
        self._begin_layer(usual * zoom)
        try:
            yield
        finally:
            self._begin_layer(usual)

    def _begin_layer(self, scale: float) -> None:
        self.flush()
        if scale != self.scale:
            self.scale, self._shapes.program["view"] = scale, (*self.view[:2], scale)

    # ---- Shapes ----

    def wallpaper(self, colour: Colour, shade: Colour, top: float, bottom: float) -> None:
        """Cover a band of the screen at once, under everything in the present layer."""
        self._wallpaper.program["view"], self._has_wallpaper = self.view, True
        self.context.enable_only()
        self._wallpaper.draw(_packed([top, bottom, *colour, *shade]))

    def panel(self, rect: Rect, colour: Colour = PANEL, corner: float = 10, shadow: float = SHADOW) -> None:
        """Draw a solid box with an outline just inside `rect`, and a hard shadow below it and to the right."""
        x, y, width, height = rect
        right, bottom, corner = x + width, y + height, min(corner, width / 2, height / 2)
        self._shape_data += (x, y, right + shadow, bottom + shadow, INKED_BOX, corner, shadow, *colour)
        self._ground = NOWHERE if is_pale(colour) else (x, y, right, bottom)

    def inked_disc(self, at: Point, radius: float, colour: Colour, shadow: float = 0) -> None:
        self.panel(Rect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius), colour, radius, shadow)

    def round_picture(self, texture: Texture2D, at: Point, radius: float) -> None:
        self._pictures.append((texture, _packed([*at, radius])))

    def limb(self, a: Point, b: Point, radius: float, end_radius: float, colour: Colour) -> None:
        self._shape_data += (*a, *b, CAPSULE, radius, end_radius, *colour)

    def line(self, a: Point, b: Point, width: float, colour: Colour) -> None:
        self._shape_data += (*a, *b, CAPSULE, width / 2, width / 2, *colour)

    def polyline(self, points: list[Point], width: float, colour: Colour) -> None:
        tail = (CAPSULE, width / 2, width / 2, *colour)
        for index in range(len(points) - 1):
            self._shape_data += points[index] + points[index + 1] + tail

    def disc(self, at: Point, radius: float, colour: Colour) -> None:
        self._shape_data += (*at, *at, CAPSULE, radius, radius, *colour)

    def box(self, rect: Rect, colour: Colour, corner: float = 8, stroke: float = 0) -> None:
        """Draw a rounded box, or only its edge if `stroke` gives that a width."""
        x, y, width, height = rect
        corner = min(corner, width / 2, height / 2)
        self._shape_data += (x, y, x + width, y + height, BOX, corner, stroke, *colour)

    def arc(
        self, at: Point, radius: float, width: float, colour: Colour, start: float = 0, sweep: float = 2 * pi
    ) -> None:
        """Draw an arc, which is a whole ring by default. Angles run clockwise from three o'clock."""
        middle, half_sweep = start + sweep / 2, min(pi - 1e-3, abs(sweep) / 2)
        self._shape_data += (*at, middle, half_sweep, ARC, radius, width / 2, *colour)

    # ---- Text ----

    def text(
        self, text: str, x: float, y: float, size: float, colour: Colour = INK, style: Style = "plain",
        align: Align = "left", room: float | None = None,
    ) -> float:  # fmt: skip
        """Draw text centred on y and return its width. Text wider than `room` is shrunk a little, and then cut.

        Pale text is outlined, so that it can be read over any stage. Small text on a panel or wallpaper is not.
        """
        if not text:
            return 0.0
        left, top, right, bottom = self._ground
        is_backed = self._has_wallpaper or (left < x < right and top < y < bottom)
        stands_out = not is_backed or (size >= HEADING and style == "display")
        key = (text, x, y, size, colour, style, align, room, stands_out, self.scale)
        if (line := self._lines.get(key)) is None:
            line = self._lines[key] = self._lay_out(*key[:-1])
        self._text_data.append(line[0])
        return line[1]

    def _lay_out(
        self, text: str, x: float, y: float, size: float, colour: Colour, style: Style, align: Align,
        room: float | None, stands_out: bool,
    ) -> tuple[bytes, float]:  # fmt: skip
        if room is not None and width_of(text, style) * size > room:
            text, size = _fit_to_room(text, size, style, room)
        width = width_of(text, style) * size
        left = x if align == "left" else x - width if align == "right" else x - width / 2
        baseline = round((y + 0.35 * size) * self.scale)
        line = (text, round(left * self.scale), baseline, size, style)
        outline = self._glyph_records(*line, faded(NIGHT, colour[3]), True) if stands_out and is_pale(colour) else b""
        return outline + self._glyph_records(*line, colour, False), width

    def paragraph(
        self, text: str, x: float, y: float, width: float, size: float, colour: Colour = INK, most: int = 99
    ) -> float:
        """Draw wrapped text in at most `most` lines, and return the y of the line after the last."""
        lines = wrap(text, width / size)
        if len(lines) > most:
            lines[most - 1 :] = [" ".join(lines[most - 1 :])]  # `text` cuts this line short.
        for line in lines:
            self.text(line, x, y, size, colour, room=width + 1)
            y += 1.35 * size
        return y

    def _glyph_records(
        self, text: str, left: int, baseline: int, size: float, style: Style, colour: Colour, is_outline: bool
    ) -> bytes:
        data: list[float] = []
        pen, pixels = float(left), size * self.scale
        for piece in pieces_of(text):
            glyph = self._atlas.glyph(piece, style, round(pixels), is_outline)
            if glyph.width:
                data += (round(pen) + glyph.left, baseline + glyph.top, *glyph[2:], *colour)
            pen += advance(piece, style) * pixels
        return _packed(data)


def _packed(numbers: list[float]) -> bytes:
    return pack(f"{len(numbers)}f", *numbers)  # twice as fast as an array


def _fit_to_room(text: str, size: float, style: Style, room: float) -> tuple[str, float]:
    size = max(round(size * 0.85), int(room / width_of(text, style)))
    while len(text) > 1 and width_of(text, style) * size > room:
        kept = min(len(text) - 2, int(4 * room / size))  # At most four characters to an em are worth trying.
        text = text[: max(0, kept)].rstrip() + "…"
    return text, size


def _split_word(word: str, width: float) -> list[str]:
    """Split a word that is wider than a line, for scripts that have no spaces. An ASCII word is left whole."""
    if word.isascii() or width_of(word, "plain") <= width:
        return [word]
    parts, used = [""], 0.0
    for piece in pieces_of(word):
        if parts[-1] and used + advance(piece, "plain") > width:
            parts, used = [*parts, ""], 0.0
        parts[-1] += piece
        used += advance(piece, "plain")
    return parts


def wrap(text: str, width: float) -> list[str]:
    """Break text into lines. `width` is in multiples of the text's size."""
    lines, used = [""], 0.0
    for word in (part for whole in text.split() for part in _split_word(whole, width)):
        needed = width_of(word, "plain")
        if lines[-1] and used + needed > width:
            lines.append("")
            used = 0.0
        lines[-1] += f" {word}" if lines[-1] else word
        used += needed + advance(" ", "plain")
    return lines
