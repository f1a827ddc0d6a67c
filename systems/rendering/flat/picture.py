"""This module draws charts with Pillow, for commands that run without OpenGL."""

from PIL import Image, ImageDraw, ImageFont

from systems.rendering.flat.fonts import FACES, Style, own_font
from systems.rendering.flat.layout import Align, Rect
from systems.rendering.flat.palette import INK, NIGHT, Colour, bytes_of

OVERSAMPLING = 2  # Pillow does not smooth the edges of shapes.
ANCHORS = {"left": "ls", "centre": "ms", "right": "rs"}


class Picture:
    """A picture has the methods of the canvas that charts use. It measures in canvas units, with y downwards."""

    def __init__(self, width: float, height: float, pixels_per_unit: float) -> None:
        self._scale = pixels_per_unit * OVERSAMPLING
        self._image = Image.new("RGB", (round(width * self._scale), round(height * self._scale)), bytes_of(NIGHT)[:3])
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLING)

    def _pixels(self, point: tuple[float, float]) -> tuple[float, float]:
        return point[0] * self._scale, point[1] * self._scale

    def box(self, rect: Rect, colour: Colour, corner: float) -> None:
        corners = (self._pixels((rect.x, rect.y)), self._pixels((rect.right, rect.bottom)))
        self._pen.rounded_rectangle(corners, corner * self._scale, bytes_of(colour))

    def polyline(self, points: list[tuple[float, float]], width: float, colour: Colour) -> None:
        self._pen.line([*map(self._pixels, points)], bytes_of(colour), round(width * self._scale), "curve")

    def disc(self, at: tuple[float, float], radius: float, colour: Colour) -> None:
        self._pen.circle(self._pixels(at), radius * self._scale, bytes_of(colour))

    def text(
        self, text: str, x: float, y: float, size: float, colour: Colour = INK, style: Style = "plain",
        align: Align = "left", room: float | None = None,
    ) -> float:  # fmt: skip
        """Write text that is centred on y, smaller if it would not fit in `room`, and return its width."""
        font = ImageFont.truetype(own_font(FACES[style]), size * self._scale)
        if room is not None and (width := font.getlength(text) / self._scale) > room:
            font = font.font_variant(size=font.size * room / width)
        self._pen.text(self._pixels((x, y + 0.35 * size)), text, bytes_of(colour), font, ANCHORS[align])
        return font.getlength(text) / self._scale
