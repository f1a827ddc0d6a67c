"""This module makes spectators and judges, as flat cartoons that face the camera."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from systems.chance import uniform
from systems.rendering.flat.palette import from_hex
from systems.rendering.sculpting.cutouts import fan, oval, polygon, swollen
from systems.rendering.sculpting.loft import Floats

FIELDS = 13  # in a vertex, as scenery.py lists them
LINE = 0.018  # m, the width of the line round somebody who is near
LAYER = 0.004  # m from each layer of a drawing to the next, which the depth test can tell apart anywhere on a stage
INK, COAT, SKIN, HAIR, HAT, LIGHT = range(6)  # These are the rows of a person's colours.


def colours_of(*names: str) -> Floats:
    return np.array([from_hex(name)[:3] for name in names])


INK_COLOUR, PAPER, BLAZER = colours_of("#1b1433", "#fff4dc", "#4c48a8")
SKINS = colours_of("#ffd2ac", "#b87650", "#f0b088", "#8a5438", "#dc9868")
HAIRS = colours_of("#35224a", "#6c3a2c", "#d86a38", "#2a2440", "#ece4f0", "#4a2c34", "#d8a860")
CLOTHES = colours_of("#ff5c7a", "#2cc0c8", "#ff9848", "#7a5ce0", "#fff4dc", "#3a86f0", "#4cc878", "#e858b8")
PANEL = ((0, 0, 4), (1, 3, 3), (3, 2, 2), (6, 1, 0), (2, 4, 5))  # each judge's hairdo, skin and hair
UNMOVED = 2.0  # Somebody whose threshold for cheering is this high never cheers.


class Part(NamedTuple):
    outline: Floats
    paint: int
    layer: int
    is_inked: bool = False
    cheering: Floats | None = None  # the outline, if cheering changes it


HEAD = 0.67  # m from the seat to the middle of the head
BODY = polygon(-0.19, -0.3, 0.19, -0.3, 0.22, 0.3, 0.19, 0.45, 0.09, 0.53, -0.09, 0.53, -0.19, 0.45, -0.22, 0.3)
ARM = polygon(0.1, 0.44, 0.2, 0.36, 0.35, 0.8, 0.36, 0.92, 0.27, 0.94, 0.24, 0.83)
FRINGE = oval(0, HEAD + 0.05, 0.158, 0.125, 6, 0, 0.5)
CROWN = oval(0, HEAD + 0.06, 0.16, 0.14, 6, 0, 0.5)
QUIFF = polygon(0, 0.75, 0.15, 0.71, 0.16, 0.8, 0.21, 0.92, 0.04, 0.88, 0.02, 0.93, -0.13, 0.83, -0.16, 0.7)
HAIRDOS: tuple[tuple[Part, ...], ...] = (
    (Part(FRINGE, HAIR, 6, True),),
    (Part(oval(0, HEAD + 0.07, 0.225, 0.2, 14), HAIR, 1, True),),
    (Part(oval(0, HEAD - 0.15, 0.2, 0.33, 7, 0, 0.5), HAIR, 3, True), Part(FRINGE, HAIR, 6)),
    (Part(oval(0, HEAD + 0.22, 0.075, 0.07, 6), HAIR, 1, True), Part(FRINGE, HAIR, 6)),
    (Part(CROWN, HAT, 6, True), Part(polygon(0, 0.73, 0.27, 0.73, 0.25, 0.77, 0, 0.79), HAT, 6, True)),
    (Part(polygon(-0.155, 0.73, 0.155, 0.73, 0.1, 0.87, 0, 0.96, -0.1, 0.87), HAT, 6, True),),
    (Part(QUIFF, HAIR, 6, True),),
    (*(Part(oval(x, HEAD + 0.1, 0.075, 0.075, 6), HAIR, 1, True) for x in (-0.18, 0.18)), Part(FRINGE, HAIR, 6)),
)


def _other_side(outline: Floats) -> Floats:
    return np.asarray((outline * (-1, 1))[::-1])


def _figure(hairdo: int, is_near: bool, looking: float = 0.0, is_stern: bool = False) -> Iterator[Part]:
    """Yield a person without arms. The face is moved `looking` metres to the right, as if the head were turned."""
    yield Part(BODY, COAT, 2, True)
    yield Part(oval(0, HEAD, 0.15, 0.155, 16 if is_near else 7), SKIN, 5, True)
    yield from HAIRDOS[hairdo]
    for x in (-0.055, 0.055):
        yield Part(oval(x + looking, HEAD, 0.018, 0.03, 6 if is_near else 4), INK, 7)
    if is_stern:
        brow = polygon(0.015, HEAD + 0.018, 0.1, HEAD + 0.045, 0.095, HEAD + 0.066, 0.012, HEAD + 0.04)
        for outline in (brow, _other_side(brow), oval(0, HEAD - 0.095, 0.048, 0.032, 4, 0, 0.5)):
            yield Part(outline + (looking, 0), INK, 7)
        return
    smile, shout = (oval(looking, HEAD - 0.06, wide, deep, 4, 0.5, 1) for wide, deep in ((0.04, 0.024), (0.052, 0.075)))
    yield Part(smile, INK, 7, cheering=shout)


def _arms(has_light: bool) -> Iterator[Part]:
    """Yield two arms. One that is down has no area, and so costs nothing to paint."""
    for arm, is_up in ((ARM, has_light), (_other_side(ARM), False)):
        yield Part(arm if is_up else 0 * arm + (0, 0.3), SKIN, 1, True, arm)
    if has_light:
        yield Part(polygon(0.29, 0.9, 0.34, 0.89, 0.4, 1.17, 0.34, 1.18), LIGHT, 2, True)


def _drawn(parts: list[Part], is_near: bool) -> Floats:
    """Return vertices as rows of the offset at rest, the offset when cheering, the layer and the paint."""
    rows = []
    for outline, paint, layer, is_inked, cheering in parts:
        poses = (outline, outline if cheering is None else cheering)
        for width, depth, colour in ((0, layer, paint), (LINE, layer - 1.5, INK))[: 1 + (is_inked and is_near)]:
            offsets = np.hstack([swollen(pose, width) for pose in poses])[fan(len(outline))]
            rows.append(np.column_stack([offsets, np.tile((depth, colour), (len(offsets), 1))]))
    return np.vstack(rows[::-1])


@cache
def _spectator(hairdo: int, is_near: bool, has_light: bool, looking: float) -> Floats:
    return _drawn([*_arms(has_light), *_figure(hairdo, is_near, looking)], is_near)


def _placed(drawing: Floats, at: Floats, paints: Floats, size: tuple[float, float], threshold: float) -> Floats:
    """Return a drawing's vertices. Its layers are stacked towards the stage, so from behind there is no face."""
    rows = np.zeros((len(drawing), FIELDS))
    rows[:, :3] = at - np.outer(drawing[:, 4], (0, 0, np.copysign(LAYER, at[2])))
    rows[:, 3:7], rows[:, 7:10], rows[:, 12] = drawing[:, :4] * (size * 2), paints[drawing[:, 5].astype(int)], threshold
    return rows


def spectator(at: Floats, tint: Floats, light: Floats | None, is_near: bool, seed: int) -> Floats:
    """Return one spectator's vertices. `tint` is mixed into every colour, and more so if it is dark."""
    aside, depth, wide, tall, threshold, *picks = (uniform(seed, draw) for draw in range(10))
    choices = zip((CLOTHES, SKINS, HAIRS, CLOTHES), picks[:4], strict=True)
    paints = np.array([INK_COLOUR, *(each[int(pick * len(each))] for each, pick in choices), tint])
    paints[COAT:] += (tint - paints[COAT:]) * (0.85 - 0.7 * tint.max())
    paints[LIGHT] = tint if light is None else light
    drawing = _spectator(int(picks[4] * len(HAIRDOS)), is_near, light is not None, -0.025 * float(np.sign(at[0])))
    place = at + (0.14 * aside - 0.07, 0.16 * tall - 0.08, 0.25 * depth)
    return _placed(drawing, place, paints, (0.88 + 0.3 * wide, 0.92 + 0.16 * tall), threshold)


def judge(at: Floats, seat: int, click: int) -> Floats:
    """Return a judge's vertices. A `click` of 1 or -1 lifts the green or the red clicker, and 0 rests both."""
    hairdo, skin, hair = PANEL[seat]
    parts = [*_figure(hairdo, True, -0.03 * float(np.sign(at[0])), click < 0)]
    parts.append(Part(polygon(0, 0.33, 0.075, 0.51, -0.075, 0.51), HAT, 3))
    rows = []
    for way, colour in zip((1, -1), colours_of("#3ee08a", "#ff4d5e"), strict=True):
        hand = [Part(oval(0.12 * way, 0.31, 0.045, 0.045, 6), LIGHT, 9)]
        if click == way:
            sleeve = polygon(-0.04, 0.3, 0.04, 0.3, 0.035 + 0.05 * way, 0.8, 0.05 * way - 0.035, 0.8) + (0.2 * way, 0)
            hand = [Part(sleeve, COAT, 9, True), Part(oval(0.25 * way, 0.8, 0.052, 0.052, 6), SKIN, 11, True)]
            hand.append(Part(oval(0.25 * way, 0.93, 0.11, 0.11, 14), LIGHT, 13, True))
        paints = np.array([INK_COLOUR, BLAZER, SKINS[skin], HAIRS[hair], PAPER, colour])
        rows.append(_placed(_drawn(hand + parts * (way == 1), True), at, paints, (0.92, 0.92), UNMOVED + seat / 7))
    return np.vstack(rows)
