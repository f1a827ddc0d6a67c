import pytest

from game.bench.rig import rig_for


@pytest.fixture
def rig(content):
    return rig_for(content.physics, content.yoyos["abyss"], {})


@pytest.fixture
def ideal(rig):
    return rig.lossless()
