"""The base pack's combos really land, and the kit that a new player is given is worth carrying."""

from collections import Counter
from typing import get_args

import pytest

from components.definitions.combos import KIT_SIZE
from components.definitions.elements import Division
from components.string import IN_HAND
from game.performer.kit import kit_of
from game.routines.combos.trying import USUAL_BAR, bars_of
from tests.support import THOROUGH
from tools.base_pack import CONTENT
from tools.checks.combos import TRACKS, try_combo


@pytest.mark.parametrize("division", get_args(Division))
def test_each_division_has_a_full_kit_and_combos_with_names_of_their_own(division):
    combos = [each for each in CONTENT.combos.values() if each.division == division]
    assert len(combos) >= (40 if division == "1A" else KIT_SIZE)
    assert None not in kit_of(CONTENT.combos, division)
    tricks = {each.name: name for name, each in CONTENT.elements.items()}
    for combo in combos:
        assert combo.description
        assert combo.name not in tricks or combo.elements == (tricks[combo.name],)


def test_the_first_kit_has_openers_closers_and_no_scoring_element_twice():
    kit, elements = kit_of(CONTENT.combos, "1A"), CONTENT.elements
    names = [each for combo in kit for name in combo.elements for each in (name, *elements[name].parts)]
    scoring = Counter(name for name in names if elements[name].clicks)
    assert len(scoring) >= 55
    assert set(scoring.values()) == {1}
    assert any(elements[combo.elements[0]].start == IN_HAND for combo in kit)
    assert any(elements[combo.elements[-1]].end == IN_HAND for combo in kit)
    assert len({bars_of(CONTENT, combo) for combo in kit}) >= 3


@pytest.mark.parametrize("name", [name for name, combo in CONTENT.combos.items() if THOROUGH or combo.slot])
def test_a_combo_lands_with_perfect_presses_in_about_the_bars_that_it_is_listed_with(name):
    combo = CONTENT.combos[name]
    verdicts = [try_combo(combo, seed) for seed in range(len(TRACKS) if THOROUGH else 1)]
    assert [each.fault for each in verdicts] == [""] * len(verdicts)
    assert verdicts[0].clicks > 0
    assert abs(verdicts[0].seconds / USUAL_BAR - bars_of(CONTENT, combo)) < 1.5


@pytest.mark.parametrize("name", [combo_id for combo_id, combo in CONTENT.combos.items() if combo.division == "2A"])
def test_looping_combos_land_to_the_slowest_track_whose_passes_are_the_quickest(name):
    assert try_combo(CONTENT.combos[name], TRACKS.index("long-sleeper") + len(TRACKS)).fault == ""
