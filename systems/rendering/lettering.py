"""Glyphs drawn once by FreeType, at the size that they are shown, and kept in one texture.

Text then costs a lookup a frame, however often it changes, and no label objects exist.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from arcade.gl import Context
from arcade.resources import resolve
from PIL import Image, ImageDraw, ImageFont

Style = Literal["plain", "bold", "display"]
FACES = {"plain": "Regular", "bold": "Bold", "display": "BoldItalic"}
ATLAS_SIZE = 2048
LARGEST = 320  # pixels


class Glyph(NamedTuple):
    left: int
    top: int  # from the baseline
    width: int
    height: int
    atlas_x: int
    atlas_y: int


@lru_cache(maxsize=128)
def font(style: Style, pixels: int) -> ImageFont.FreeTypeFont:
    path = resolve(f":system:fonts/ttf/Liberation/Liberation_Sans_{FACES[style]}.ttf")
    return ImageFont.truetype(path, max(1, min(pixels, LARGEST)), layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def advance(character: str, style: Style) -> float:
    """At size 1. It is taken from a large size, so that layout is the same in every window."""
    return font(style, 256).getlength(character) / 256


@lru_cache(maxsize=4096)
def width_of(text: str, style: Style) -> float:
    return sum(advance(character, style) for character in text)


class Atlas:
    def __init__(self, context: Context) -> None:
        self.texture = context.texture(
            (ATLAS_SIZE, ATLAS_SIZE), components=1, filter=(context.NEAREST, context.NEAREST)
        )
        self.clear()

    def clear(self) -> None:
        self._glyphs: dict[tuple[str, Style, int], Glyph] = {}
        self._x = self._y = self._row_height = 0

    @property
    def is_crowded(self) -> bool:
        return self._y > ATLAS_SIZE * 0.7

    def glyph(self, character: str, style: Style, pixels: int) -> Glyph:
        key = (character, style, pixels)
        if key not in self._glyphs:
            self._glyphs[key] = self._draw(*key)
        return self._glyphs[key]

    def _draw(self, character: str, style: Style, pixels: int) -> Glyph:
        face = font(style, pixels)
        left, top, right, bottom = map(int, face.getbbox(character, anchor="ls"))
        width, height = right - left, bottom - top
        if self._x + width > ATLAS_SIZE:
            self._x, self._y, self._row_height = 0, self._y + self._row_height + 1, 0
        if not width or not height or self._y + height > ATLAS_SIZE:
            return Glyph(0, 0, 0, 0, 0, 0)
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-left, -top), character, 255, face, anchor="ls")
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        glyph = Glyph(left, top, width, height, self._x, self._y)
        self._x, self._row_height = self._x + width + 1, max(self._row_height, height)
        return glyph
