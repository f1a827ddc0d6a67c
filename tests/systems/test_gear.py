import numpy as np
import pytest

from systems.physics.gear import gear_of, mass_and_inertia
from systems.rendering.sculpting.lathe import turn_outline
from tests.oracles.mechanics import enclosed_volume, monte_carlo_mass

MODELS = ["abyss", "loop-classic", "imperial"]


@pytest.mark.parametrize("model", MODELS)
def test_mass_properties_agree_with_monte_carlo(content, model):
    parts = content.yoyos[model].parts
    darts = np.sum([monte_carlo_mass(np.array(part.outline_mm) / 1000, part.density) for part in parts], axis=0)
    gear = gear_of(content.yoyos[model], content.physics, 0.9)
    assert (gear.mass, gear.inertia) == pytest.approx(2 * darts, rel=0.01)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("way", [1, -1])
def test_the_mesh_faces_outwards_and_encloses_the_mass(content, model, way):
    for part in content.yoyos[model].parts:
        mesh = turn_outline(np.array(part.outline_mm[::way]) / 1000, 48).reshape(-1, 3, 6)
        corners, normals = mesh[..., :3], mesh[..., 3:]
        assert enclosed_volume(corners) * part.density == pytest.approx(mass_and_inertia(part)[0], rel=0.01)
        assert np.linalg.norm(normals, axis=2) == pytest.approx(1)
        faces = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        real = np.linalg.norm(faces, axis=1) > 1e-12
        assert np.all(np.einsum("ij,ikj->ik", faces[real], normals[real]) > 0)


def test_a_longer_string_makes_a_fatter_coil(content):
    usual, longer = (gear_of(content.yoyos["abyss"], content.physics, length) for length in (0.9, 1.0))
    assert usual.coil_radius / usual.axle_radius == pytest.approx(1.545, abs=1e-4)
    assert longer.coil_radius**2 - 0.00635**2 == pytest.approx((usual.coil_radius**2 - 0.00635**2) / 0.9)
