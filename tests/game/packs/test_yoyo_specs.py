"""A pack can make a yo-yo from the figures that a shop lists."""

from itertools import product
from typing import get_args

import pytest

from components.definitions.gear import Shape, Weighting
from game.bench.experiments import prepare
from game.packs.loading import load
from game.packs.merging import entry_of
from systems.physics.gear import gear_of

MINE = 'name = "Mine"\n[specs]\ndiameter_mm = 56\nwidth_mm = 44\nmass_g = 66\n'


def test_a_yoyo_given_by_three_figures_has_them_and_plays(yoyo, pack):
    folder = pack({"yoyos/mine.toml": MINE})
    listed = yoyo("list", "yoyos", "--pack", folder)["items"][-1]
    assert [listed[key] for key in ("mass", "diameter", "width")] == pytest.approx([0.066, 0.056, 0.044])
    assert 0.5 < listed["inertia"] / (0.066 * 0.028**2) < 0.75  # between a disc and a hoop
    assert yoyo("perform", "eli-hop", "--pack", folder, "--yoyo", "mine")["landed"] == 1


@pytest.mark.parametrize(("shape", "size"), list(product(get_args(Shape), [(45, 30, 50), (56, 44, 66), (76, 58, 80)])))
def test_every_shape_has_its_mass_and_weight_at_the_rim_gives_inertia(content, shape, size):
    specs = dict(zip(("diameter_mm", "width_mm", "mass_g"), size, strict=True)) | {"shape": shape}
    models = [entry_of("yoyos", {"name": "x", "specs": specs | {"weighting": way}})[0] for way in get_args(Weighting)]
    gears = [gear_of(model, content.physics, 0.9) for model in models]
    assert [gear.mass for gear in gears] == pytest.approx([size[2] / 1000] * 3)
    assert gears[0].inertia < gears[1].inertia < gears[2].inertia


def test_an_impossible_mass_is_refused_with_the_range_that_is_possible(pack):
    [[fault]] = load([pack({"yoyos/mine.toml": MINE.replace("66", "250") + 'material = "plastic"'})]).left_out.values()
    assert (fault.key, fault.line, "can weigh from" in fault.message) == ("specs.mass_g", 5, True)


def test_a_yoyo_that_extends_another_is_shaped_from_its_own_specs(pack):
    content = load([pack({"yoyos/mine.toml": 'extends = "meridian"\nspecs.mass_g = 70'})]).content
    assert gear_of(content.yoyos["mine"], content.physics, 0.9).mass == pytest.approx(0.07)


def test_the_shipped_yoyos_all_differ_in_sleep_spin_or_mass(content):
    names = [name for name, model in content.yoyos.items() if model.specs]
    figures = [[each.measured for each in prepare(content, "sleep", name, {})().figures] for name in names]
    figures = [[*each, content.yoyos[name].specs.mass_g] for each, name in zip(figures, names, strict=True)]
    assert len(names) == 10
    for one, other in product(figures, repeat=2):
        assert one is other or one != pytest.approx(other, rel=0.04)
