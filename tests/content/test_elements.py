import pytest
from msgspec.structs import replace

from game.packs.loading import load
from game.performer.trials import try_elements
from game.staging import Setup

ELEMENTS = list(load().content.elements)
TRIALS = 6  # tools/repertoire.py runs the full hundred


@pytest.mark.parametrize("name", ELEMENTS)
def test_each_element_lands_from_a_wound_yoyo_with_either_hand(content, name):
    trials = [try_elements(content, [name], Setup(left_handed=seed % 2 == 1), 0.15, seed) for seed in range(TRIALS)]
    assert sum(name in trial.recognised for trial in trials) >= TRIALS - 1


@pytest.mark.parametrize("name", ELEMENTS)
def test_with_its_script_emptied_it_is_not_recognised(content, name):
    emptied = replace(content, elements={**content.elements, name: replace(content.elements[name], script=())})
    assert name not in try_elements(emptied, [name], Setup()).recognised
