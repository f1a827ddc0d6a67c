import numpy as np
import pytest

from systems.chance import normal, scatter, split, uniform


def test_the_generator_gives_splitmix64s_known_answers():
    known = [6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821]
    assert [split(1234567, n) for n in range(5)] == known


@pytest.mark.parametrize(("draw", "mean", "variance"), [(uniform, 0.5, 1 / 12), (scatter, 0, 1 / 3), (normal, 0, 1)])
def test_draws_have_their_distributions(draw, mean, variance):
    values = [draw(3, n) for n in range(5000)]
    assert np.mean(values) == pytest.approx(mean, abs=0.04)
    assert np.var(values) == pytest.approx(variance, rel=0.06)
