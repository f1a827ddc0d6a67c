"""The rollouts that searches use do what the real simulation does."""

import re
from collections import ChainMap
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.packs.loading import load
from game.performer.hands import arms, feedback, script
from game.teaching.judging import takes
from game.teaching.judging.openings import openings
from game.teaching.judging.rollouts import Rollouts, opening_code
from game.teaching.judging.takes import grade
from game.teaching.knobs import turned
from game.teaching.search import Variants, script_of
from systems.chance import scatter
from systems.recognition import watching

SINGLE = {name: element for name, element in load().content.elements.items() if not element.parts}
# Every named element, and one nameless move of each kind in each division.
ROLLED = list({name if each.named else (each.division, each.tags): name for name, each in SINGLE.items()}.values())


@pytest.mark.parametrize("name", ROLLED)
def test_a_rollout_lands_when_the_real_thing_does_and_at_the_same_cost(content, name):
    script, (opening,) = content.elements[name].script, openings(content, name, 0, 1)
    real = grade(content, name, script, opening)
    rolled = Rollouts(content, name, script, opening.hands.grip).grade(opening_code(opening))
    if content.elements[name].together:  # the second string is the one that lands it, and is not watched
        assert rolled.landed == real.landed
    elif not real.note.startswith("the judges saw"):  # which a rollout is blind to
        assert (rolled.landed, rolled.lands_after) == (real.landed, pytest.approx(real.lands_after, abs=0.02))
        assert rolled.cost == pytest.approx(real.cost, abs=0.02) or not real.landed


def test_turning_a_knob_in_place_is_the_same_as_writing_it(library):
    content, steps = library.content, library.merged["elements", "trapeze"].data["script"]
    starts = list(openings(content, "trapeze", 0, 1))
    variants = Variants(content, "trapeze", steps, starts)
    turns = [0.3 * scatter(1, number) for number in range(len(variants.knobs))]
    written = grade(content, "trapeze", script_of(content, "trapeze", turned(steps, variants.knobs, turns)), starts[0])
    assert variants.cost(turns, 0) == pytest.approx(written.cost, abs=1e-6) != variants.cost([0] * len(turns), 0)


def test_a_script_that_does_not_name_its_fingers_keeps_those_that_it_was_left(library):
    content, (first, *rest) = library.content, library.merged["elements", "eli-hop"].data["script"]
    steps = [{key: value for key, value in first.items() if key != "fingers"}, *rest]
    starts = list(openings(content, "eli-hop", 0, 1))
    real = grade(content, "eli-hop", script_of(content, "eli-hop", steps), starts[0])
    variants = Variants(content, "eli-hop", steps, starts)
    assert real.landed
    assert variants.cost([0] * len(variants.knobs), 0) == pytest.approx(real.cost, abs=1e-6)


@pytest.mark.parametrize(
    "asked", [{"hands": pose} for pose in ("crossed", "stacked", "together", "apart")] + [{"mounted": True}]
)
def test_a_rollout_reads_the_hands_as_the_judges_do(content, asked):
    def lands(name):
        element = content.elements[name]
        pattern = tuple(replace(step, **asked) if step.event else step for step in element.pattern)
        fussy = replace(content, elements=content.elements | {name: replace(element, pattern=pattern)})
        (opening,) = openings(fussy, name, 0, 1)
        rolled = Rollouts(fussy, name, element.script, opening.hands.grip).grade(opening_code(opening))
        return grade(fussy, name, element.script, opening).landed, rolled.landed

    assert all(real == rolled for real, rolled in map(lands, ("eli-hop", "mach-5", "boingy-boing", "brain-twister")))


def test_a_constant_that_both_languages_have_is_the_same_in_each():
    root = Path(__file__).parents[2]
    in_c = "".join(file.read_text() for file in (root / "csrc" / "rollout").glob("*.c"))
    in_python = ChainMap(*map(vars, (arms, feedback, script, watching, takes)))
    shared = [(name, float(value)) for name, value in re.findall(r"#define (\w+) (\S+)", in_c) if name in in_python]
    assert len(shared) >= 20
    assert shared == [(name, in_python[name]) for name, _ in shared]
