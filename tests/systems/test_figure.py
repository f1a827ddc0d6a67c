"""The performer's mesh is sound in any clothes, and rivals differ in outline."""

from itertools import combinations, cycle
from typing import get_args

import numpy as np
from msgspec.structs import replace
from PIL import Image, ImageDraw

from components.definitions.looks import Build, Hair, Hat, Legs, Top
from systems.rendering.rig.expression import expression_of
from systems.rendering.rig.mood import mood_of
from systems.rendering.rig.skeleton import REST
from systems.rendering.sculpting.performer import sculpted
from tests.systems.test_rig import held

HEADS = np.array(list(REST.values()))
HEAD_ROWS = 45  # of a silhouette, from the top down to the chin


def at_rest(outfit):
    (vertices, triangles), _ = sculpted(outfit, 0.7)
    return (vertices[:, :3] + HEADS[vertices[:, -2].astype(int)])[triangles]


def silhouette(outfit):
    """Return the performer's outline from the front, at one pixel for each centimetre."""
    image = Image.new("1", (70, 206))
    draw, corners = ImageDraw.Draw(image), at_rest(outfit)[..., :2] * (100, -100) + (35, 73)
    for triangle in corners.reshape(-1, 6).tolist():
        draw.polygon(triangle, fill=1)
    return np.array(image)


def test_any_two_rivals_heads_differ_in_outline_by_a_sixth(content):
    heads = {rival.name: silhouette(content.outfits[rival.outfit])[:HEAD_ROWS] for rival in content.rivals.values()}
    for (one, first), (other, second) in combinations(heads.items(), 2):
        assert (first ^ second).sum() / (first | second).sum() > 1 / 6, (one, other)


def test_every_style_can_be_worn_and_stays_under_the_height_that_the_camera_leaves(content):
    others = (cycle(get_args(kind)) for kind in (Hat, Top, Legs, Build))
    for hair, hat, top, legs, build in zip(get_args(Hair), *others, strict=False):
        corners = at_rest(replace(content.outfits["midnight"], hair=hair, hat=hat, top=top, legs=legs, build=build))
        assert np.isfinite(corners).all()
        assert 0.55 < corners[..., 1].max() < 0.68


def test_the_performer_concentrates_in_a_mount_until_a_grin_takes_over(content):
    scene, _ = held(content, "triple-or-nothing")
    calm = mood_of(scene, False)._replace(delight=0.0, dismay=0.0)
    wound = scene.pose._replace(yoyos=(scene.pose.yoyos[0]._replace(wound=1.0, contacts=()),))
    assert expression_of(scene, calm).focus > 0.9
    assert expression_of(scene, calm._replace(delight=1.0))[:3] == (1, 0, 0)
    assert expression_of(scene._replace(pose=wound), calm).focus == 0
