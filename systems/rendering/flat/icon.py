"""This module draws the game's icon, a yo-yo on its string, for the window and for the Windows program."""

from math import cos, pi, sin

from PIL import Image, ImageDraw

from systems.rendering.flat.palette import INK, NIGHT, PINK, WALL, ZEST, Colour, blend, bytes_of

OVERSAMPLING = 4  # Pillow does not smooth the edges of shapes.
PLAIN = 32  # pixels, under which the icon has no small details
# Places and lengths are in hundredths of the icon's side.
NEAR, FAR, RADIUS = (41, 62), (54, 60), 27  # of the two halves
STRING = ((52, 55), (67, 24))  # from the axle to the knot
LOOP, LOOP_RADIUS = (71, 16), 9  # for the finger


def icon(pixels: int) -> Image.Image:
    side = pixels * OVERSAMPLING
    image, unit = Image.new("RGBA", (side, side)), side / 100
    pen, outline = ImageDraw.Draw(image), max(3.5, 100 / pixels)

    def disc(centre: tuple[float, float], radius: float, colour: Colour) -> None:
        pen.circle((centre[0] * unit, centre[1] * unit), radius * unit, bytes_of(colour))

    pen.rounded_rectangle((0, 0, side - 1, side - 1), 20 * unit, bytes_of(WALL))
    disc(FAR, RADIUS + outline, NIGHT)
    disc(FAR, RADIUS, blend(PINK, NIGHT, 0.3))
    thickness = max(3.0, 110 / pixels)
    for colour, width in ((NIGHT, thickness + 4), (ZEST, thickness)):
        pen.line([(x * unit, y * unit) for x, y in STRING], bytes_of(colour), round(width * unit))
        pen.circle(
            [each * unit for each in LOOP],
            (LOOP_RADIUS + width / 2) * unit,
            None,
            bytes_of(colour),
            round(width * unit),
        )
    disc(NEAR, RADIUS + outline, NIGHT)
    disc(NEAR, RADIUS, PINK)
    disc(NEAR, 19 if pixels >= PLAIN else 12, INK)
    if pixels >= PLAIN:
        points = ((17 if corner % 2 else 7.5, pi * corner / 5 + 0.2) for corner in range(10))
        pen.polygon([((NEAR[0] + r * sin(a)) * unit, (NEAR[1] + r * cos(a)) * unit) for r, a in points], bytes_of(WALL))
    return image.reduce(OVERSAMPLING)
